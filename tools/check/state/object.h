// Defines Object, which holds what the check layer knows about one OpenCL object, and the state
// that is particular to each type of object.

#ifndef SWITCHYARD_TOOLS_CHECK_STATE_OBJECT_H_
#define SWITCHYARD_TOOLS_CHECK_STATE_OBJECT_H_

#include <atomic>

#include "tools/check/state/stacks.h"
#include "tools/trace/names/functions.h"

namespace switchyard::check {

using trace::ObjectKind;

struct Object;

// A reference that does not keep its Object alive. The layer reuses an Object some time after its
// release, and the serial number shows whether that has happened.
struct WeakReference {
  Object* object;
  uint64_t serial;

  static WeakReference To(Object* object);
  // Null if the layer has forgotten the object.
  Object* Get() const;
};

// One parameter of a kernel, and the value that it has been given.
struct Argument {
  enum class Kind : uint8_t { kUnknown, kValue, kBuffer, kImage, kPipe, kLocal, kSampler, kQueue };

  // These are from the driver, if it gives them.
  Kind kind = Kind::kUnknown;
  bool is_read_only = false;
  const char* type = "";  // Such as "float*".
  const char* name = "";
  size_t value_size = 0;  // For a value of a built-in type.

  bool is_set = false;
  bool is_svm = false;
  size_t local_bytes = 0;
  WeakReference object = {};
  const Stack* set_at = nullptr;
  const Stack* failed_at = nullptr;  // The last call that set the argument, if that call failed.
};

// A part of a memory object that the host has mapped.
struct Mapping {
  Mapping* next;
  const void* pointer;
  bool is_for_writing;
  size_t offset;  // `offset` and `size` apply only to a buffer.
  size_t size;
  const Stack* call_site;
};

struct Command {
  uint64_t number;     // Each queue numbers its commands from 1.
  uint32_t slot;       // The index in the dispatch table of the function that enqueued it.
  const char* kernel;  // The kernel's name. Null unless the command is a launch.
  const Stack* call_site;
};

struct ContextState {
  bool has_argument_info;         // All its devices have OpenCL 1.2 or later.
  const Stack* device_failed_at;  // Where a command was first seen to have failed.
};

struct QueueState {
  static constexpr size_t kRecentCount = 3;

  cl_device_id device;
  bool is_in_order;
  uint64_t enqueued;
  uint64_t known_finished;       // The program has waited for the commands up to this number.
  Command recent[kRecentCount];  // The newest first, and one for each call site and kernel.
  WeakReference user_event;      // A user event that the queue's commands wait for.
};

struct MemoryState {
  bool is_buffer;
  cl_mem_flags flags;
  size_t size;     // A buffer's size, without padding. Zero if it is unknown.
  size_t origin;   // A sub-buffer's offset in its parent buffer.
  size_t padding;  // The bytes that --bounds has added.
  Mapping* mappings;
  size_t mapping_count;
  WeakReference last_mapped_part;  // The sub-buffer that was mapped most recently.
};

struct ProgramState {
  bool is_from_source;
  bool has_added_option;
  const Stack* build_failed_at;
};

// The specification lets only one thread at a time set a kernel's arguments, so no lock guards the
// arguments.
struct KernelState {
  const char* name;
  Argument* arguments;  // Null until the driver has described the kernel.
  cl_uint argument_count;
  bool has_unseen_arguments;  // Some arguments were set before the driver described the kernel.
};

struct EventState {
  Command command;
  bool is_user_event;
  bool is_unset;
  const Stack* set_at;
  WeakReference user_event;  // A user event that the command waits for.
};

// One OpenCL object. The key is its handle. objects_lock guards the fields that can change, except
// the atomic ones.
struct Object : trace::TableEntry {
  std::atomic<ObjectKind> kind = ObjectKind::kNone;
  std::atomic<uint64_t> serial = 0;

  // The references that the program itself holds. Platforms and root devices are not reference
  // counted: they always have one reference, and `is_counted` is false.
  std::atomic<uint32_t> references = 0;
  bool is_counted = true;

  // The number of objects that keep this object alive in the driver, such as a program's kernels,
  // plus the number of running callbacks that were given its handle.
  uint32_t holders = 0;
  // The driver has given the program this handle without a reference, in the answer to a query or
  // as a callback's argument. The program may then use the handle with no reference of its own, for
  // as long as the object has holders.
  bool is_borrowed = false;
  bool is_destroyed = false;

  const char* noun = "";    // What messages call the object, such as "buffer".
  Object* owner = nullptr;  // This object counts as one of its owner's holders.
  Object* context = nullptr;
  const void* dispatch_table = nullptr;
  uint32_t process = 0;
  uint32_t creating_slot = 0;
  const Stack* created_at = nullptr;
  const Stack* released_at = nullptr;
  Object* next_destroyed = nullptr;

  // `kind` says which member is in use. The state starts as all zeros.
  union State {
    QueueState queue;
    ContextState context;
    MemoryState memory;
    ProgramState program;
    KernelState kernel;
    EventState event;
  } state = {};

  template <typename Handle>
  Handle As() const {
    return reinterpret_cast<Handle>(static_cast<uintptr_t>(key.load()));
  }
};

static_assert(sizeof(Object::State) == sizeof(QueueState), "`= {}` zeroes only the first member");

inline WeakReference WeakReference::To(Object* object) {
  return {object, object != nullptr ? object->serial.load() : 0};
}

inline Object* WeakReference::Get() const {
  return object != nullptr && object->serial == serial ? object : nullptr;
}

}  // namespace switchyard::check

#endif  // SWITCHYARD_TOOLS_CHECK_STATE_OBJECT_H_
