// What the layer knows about one OpenCL object.

#ifndef SWITCHYARD_TOOLS_CHECK_STATE_OBJECT_H_
#define SWITCHYARD_TOOLS_CHECK_STATE_OBJECT_H_

#include <atomic>

#include "tools/check/state/stacks.h"
#include "tools/trace/names/functions.h"

namespace switchyard::check {

using trace::ObjectKind;

struct Object;

// A reference that does not keep its object. The layer reuses an Object some time after its
// release.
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
  const Stack* failed_at = nullptr;  // The last try to set it, if that failed.
};

// A part of a memory object that the host has mapped.
struct Mapping {
  Mapping* next;
  const void* pointer;
  bool is_for_writing;
  size_t offset;  // These two are for a buffer.
  size_t size;
  const Stack* place;
};

struct Command {
  uint64_t number;  // From 1, in its queue.
  uint32_t slot;
  const char* kernel;  // Null unless it is a launch.
  const Stack* place;
};

struct ContextState {
  bool has_argument_info;         // Its devices have OpenCL 1.2.
  const Stack* device_failed_at;  // Where a command was first seen to have failed.
};

struct QueueState {
  static constexpr size_t kRecentCount = 3;

  cl_device_id device;
  bool is_in_order;
  uint64_t enqueued;
  uint64_t known_finished;       // The program has waited for the commands up to this number.
  Command recent[kRecentCount];  // The newest first, and each from a different place.
  WeakReference user_event;      // One that its commands wait for.
};

struct MemoryState {
  bool is_buffer;
  cl_mem_flags flags;
  size_t size;     // Of a buffer, as the program knows it. Zero if the layer does not.
  size_t origin;   // Of a sub-buffer, in its owner.
  size_t padding;  // The bytes that --bounds has added.
  Mapping* mappings;
  size_t mapping_count;
  WeakReference last_mapped_part;  // A sub-buffer.
};

struct ProgramState {
  bool is_from_source;
  bool has_added_option;
  const Stack* build_failed_at;
};

// The specification lets only one thread at a time set a kernel's arguments, so no lock guards
// them.
struct KernelState {
  const char* name;
  Argument* arguments;  // Null until the driver has described the kernel.
  cl_uint argument_count;
  bool has_unseen_arguments;  // Some were set before that.
};

struct EventState {
  Command command;
  bool is_user_event;
  bool is_unset;
  const Stack* set_at;
  WeakReference user_event;  // One that its command waits for.
};

// Its key is the handle. The fields that can change are guarded by objects_lock, unless atomic.
struct Object : trace::TableEntry {
  std::atomic<ObjectKind> kind = ObjectKind::kNone;
  std::atomic<uint64_t> serial = 0;

  // The program's own. Platforms and root devices always have one.
  std::atomic<uint32_t> references = 0;
  bool is_counted = true;

  // The objects that keep this one alive in the driver, such as a program's kernels, and the
  // callbacks about it that are running.
  uint32_t holders = 0;
  // The driver has given the program this handle again, by a query or to a callback. The program
  // may then use it with no reference of its own, for as long as it has holders.
  bool was_handed_back = false;
  bool is_destroyed = false;

  const char* noun = "";
  Object* owner = nullptr;  // This is one of its holders.
  Object* context = nullptr;
  const void* dispatch_table = nullptr;
  uint32_t process = 0;
  uint32_t creating_slot = 0;
  const Stack* created_at = nullptr;
  const Stack* released_at = nullptr;
  Object* next_destroyed = nullptr;

  // By its kind. It starts as zeros.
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
