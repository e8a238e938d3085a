// Describes each OpenCL function and its parameters, for the layers and for the readers of event
// files. The code generator writes the descriptions from the Khronos API registry.

#ifndef SWITCHYARD_TOOLS_TRACE_NAMES_FUNCTIONS_H_
#define SWITCHYARD_TOOLS_TRACE_NAMES_FUNCTIONS_H_

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <type_traits>

#include "loader/abi/dispatch_table.h"

// A function's slot, which is its index in the dispatch table, as a compile-time constant.
#define SLOT_OF(function) (offsetof(::switchyard::DispatchTable, function) / sizeof(void*))

namespace switchyard::trace {

// How the raw value of an argument or result is printed.
enum class Form : uint8_t { kNothing, kPointer, kSigned, kUnsigned, kString };

template <typename Type>
inline constexpr Form kFormOf = std::is_void_v<Type>      ? Form::kNothing
                                : std::is_pointer_v<Type> ? Form::kPointer
                                : std::is_signed_v<Type>  ? Form::kSigned
                                                          : Form::kUnsigned;

// How an argument is decoded for people to read, in addition to its raw value. Every meaning except
// kConstant needs a Detail (trace_events.h), which is a copy of the data to decode.
enum class Meaning : uint8_t {
  kNone,
  kConstant,
  kNumber,       // Points to one number, which the call returns.
  kWorkSize,     // Points to `work_dim` numbers.
  kCoordinates,  // Points to three numbers.
  kHandle,
  kHandles,
  kProperties,
  kImageFormat,
  kKernelName,
};

// What a parameter is for.
enum class Role : uint8_t {
  kOther,
  kObject,
  kObjectList,  // An array of handles. The parameter before it is its length.
  kObjectsOut,  // An output array of handles, between its capacity and the pointer to its count.
  kEventOut,
  kErrorOut,
  kBlocking,
  kCallback,  // Its user data is the next parameter.
};
inline constexpr size_t kRoleCount = static_cast<size_t>(Role::kCallback) + 1;

enum class ObjectKind : uint8_t {
  kNone,
  kPlatform,
  kDevice,
  kContext,
  kQueue,
  kMemory,
  kSampler,
  kProgram,
  kKernel,
  kEvent,
};
inline constexpr size_t kObjectKindCount = static_cast<size_t>(ObjectKind::kEvent) + 1;

template <typename Handle>
inline constexpr ObjectKind kKindOf =
    std::is_same_v<Handle, cl_platform_id>     ? ObjectKind::kPlatform
    : std::is_same_v<Handle, cl_device_id>     ? ObjectKind::kDevice
    : std::is_same_v<Handle, cl_context>       ? ObjectKind::kContext
    : std::is_same_v<Handle, cl_command_queue> ? ObjectKind::kQueue
    : std::is_same_v<Handle, cl_mem>           ? ObjectKind::kMemory
    : std::is_same_v<Handle, cl_sampler>       ? ObjectKind::kSampler
    : std::is_same_v<Handle, cl_program>       ? ObjectKind::kProgram
    : std::is_same_v<Handle, cl_kernel>        ? ObjectKind::kKernel
    : std::is_same_v<Handle, cl_event>         ? ObjectKind::kEvent
                                               : ObjectKind::kNone;

struct Parameter {
  std::string_view name;
  Form form = Form::kNothing;
  Role role = Role::kOther;
  Meaning meaning = Meaning::kNone;
  uint8_t item_size = 0;  // The size of each item pointed to, if `meaning` is set.
  // These two are for handles and arrays of them.
  ObjectKind kind = ObjectKind::kNone;
  cl_int invalid_error = CL_SUCCESS;
  std::string_view constant_type;
};

// What a function does to reference counts. It retains or releases its first argument.
enum class Effect : uint8_t { kNone, kCreates, kRetains, kReleases };

inline constexpr size_t kNoParameter = SIZE_MAX;

struct Function {
  std::string_view name;  // Empty for a slot that this system lacks.
  Form result = Form::kNothing;
  const Parameter* parameters = nullptr;
  size_t parameter_count = 0;
  bool enqueues_command = false;
  Effect effect = Effect::kNone;
  ObjectKind created_kind = ObjectKind::kNone;
  const char* created_noun = nullptr;

  // Indexed fills these two, so that no call has to search the parameters. A position counts from
  // 1, and 0 means that no parameter has the role.
  uint8_t first_position_of_role[kRoleCount] = {};
  bool points_to_details = false;  // Whether any parameter is a string, or needs a Detail.

  // Each returns the index of the first matching parameter, or kNoParameter.
  size_t Find(Role role) const {
    return size_t{first_position_of_role[static_cast<size_t>(role)]} - 1;
  }
  size_t Find(std::string_view parameter) const {
    for (size_t index = 0; index < parameter_count; ++index) {
      if (parameters[index].name == parameter) return index;
    }
    return kNoParameter;
  }
};

constexpr Function Indexed(Function function) {
  for (size_t position = function.parameter_count; position != 0; --position) {
    const Parameter& parameter = function.parameters[position - 1];
    function.first_position_of_role[static_cast<size_t>(parameter.role)] =
        static_cast<uint8_t>(position);
    function.points_to_details |=
        parameter.form == Form::kString ||
        (parameter.meaning != Meaning::kNone && parameter.meaning != Meaning::kConstant);
  }
  return function;
}

const Function& DescribeFunction(uint32_t slot);

// Returns the name of an enqueue function without its prefix, such as "ReadBuffer".
inline std::string_view NameOfCommand(const Function& function) {
  constexpr size_t kPrefixSize = std::string_view("clEnqueue").size();
  if (!function.enqueues_command) return function.name;
  return {function.name.data() + kPrefixSize, function.name.size() - kPrefixSize};
}

}  // namespace switchyard::trace

#endif  // SWITCHYARD_TOOLS_TRACE_NAMES_FUNCTIONS_H_
