// Passes a call to Wine's opencl.dll, and translates between the bridge's handles and those of the
// Linux host. A function's parameter types say which arguments are handles, so one template serves
// nearly every function.

#ifndef SWITCHYARD_TESTING_BRIDGE_FORWARD_H_
#define SWITCHYARD_TESTING_BRIDGE_FORWARD_H_

#include <tuple>
#include <type_traits>

#include "loader/abi/fail.h"
#include "testing/bridge/wrapper.h"

namespace switchyard::bridge {

// Translates the arguments of one call, from left to right, and then wraps the objects that the
// call has created.
class Translation {
 public:
  // The first error that the translation has found.
  cl_int error() const { return error_; }

  template <typename Value>
  Value ToHost(Value value) {
    return value;
  }

  // The length of a list of handles comes just before the list.
  cl_uint ToHost(cl_uint value) { return list_length_ = value; }

  // A null handle stays null, so that the host driver validates it.
  template <IsHandle Handle>
  Handle ToHost(Handle handle) {
    if (handle == nullptr) return nullptr;
    return static_cast<Handle>(UnwrapParent(kTypeOf<Handle>, handle));
  }

  const cl_device_id* ToHost(const cl_device_id* devices);
  const cl_mem* ToHost(const cl_mem* memory_objects);
  const cl_event* ToHost(const cl_event* events);
  const cl_image_desc* ToHost(const cl_image_desc* description);

  // The output parameter for a command's event.
  cl_event* ToHost(cl_event* event);

  // The output parameters for a list of new objects, and then for the number of those objects.
  cl_device_id* ToHost(cl_device_id* devices) { return NoteOutput(devices); }
  cl_kernel* ToHost(cl_kernel* kernels) { return NoteOutput(kernels); }
  cl_uint* ToHost(cl_uint* count);

  // Wraps the event or the list that the host has written.
  void WrapOutputs();

  // Wraps the object that the host has returned.
  template <IsHandle Handle>
  Handle WrapResult(Handle host) {
    return host != nullptr ? static_cast<Handle>(Wrap(kTypeOf<Handle>, host)) : nullptr;
  }

 private:
  template <typename Handle>
  Handle* NoteOutput(Handle* list) {
    output_ = {&kTypeOf<Handle>, reinterpret_cast<void**>(list), list_length_};
    return list;
  }

  template <typename Handle>
  const Handle* UnwrapList(const Handle* list, cl_int error, Vector<Handle>& host_list);

  void* UnwrapParent(const HandleType& type, const void* handle);
  void* Wrap(const HandleType& type, void* host);
  void WrapOutputList();
  void NoteError(cl_int error);

  cl_int error_ = CL_SUCCESS;
  cl_uint list_length_ = 0;

  // The objects that the call names, outside its lists of events and memory objects.
  Vector<Wrapper*> parents_;

  Vector<cl_device_id> host_devices_;
  Vector<cl_mem> host_memory_objects_;
  Vector<cl_event> host_events_;
  cl_image_desc host_description_ = {};

  cl_event* program_event_ = nullptr;
  cl_event host_event_ = nullptr;

  struct {
    const HandleType* type;
    void** list;
    cl_uint capacity;
    cl_uint* count;
    cl_uint own_count;  // For a program that does not ask for the count.
  } output_ = {};
};

// errcode_ret is the last parameter of each function that returns a pointer.
template <typename Result, typename... Parameters>
Result FailWith(cl_int error, Parameters... arguments) {
  if constexpr (std::is_pointer_v<Result>) {
    return Fail<Result>(error, std::get<sizeof...(Parameters) - 1>(std::tuple(arguments...)));
  } else {
    return error;
  }
}

template <auto kSlot, typename Slot = decltype(kSlot)>
struct Forwarder;

template <auto kSlot, typename Result, typename... Parameters>
struct Forwarder<kSlot, Result (CL_API_CALL* DispatchTable::*)(Parameters...)> {
  static Result CL_API_CALL Call(Parameters... arguments) {
    Translation translation;
    // The braces fix the order of evaluation.
    const std::tuple<Parameters...> host_arguments{translation.ToHost(arguments)...};
    if (translation.error() == CL_SUCCESS) {
      Result result = std::apply(Wine().*kSlot, host_arguments);
      if constexpr (IsHandle<Result>) result = translation.WrapResult(result);
      if (HasSucceeded(result)) translation.WrapOutputs();
      if (translation.error() == CL_SUCCESS) return result;
    }
    return FailWith<Result>(translation.error(), arguments...);
  }

 private:
  static bool HasSucceeded(cl_int status) { return status == CL_SUCCESS; }
  static bool HasSucceeded(const void* result) { return result != nullptr; }
};

// The bridge's function for one entry of the dispatch table, with that entry's own signature.
#define SWITCHYARD_FORWARD(name) Forwarder<&DispatchTable::name>::Call

}  // namespace switchyard::bridge

#endif  // SWITCHYARD_TESTING_BRIDGE_FORWARD_H_
