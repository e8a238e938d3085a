// Explains why a buffer, a sub-buffer or shared virtual memory could not be created. The rules for
// flags also apply to images.

#include <bit>

#include "tools/check/rules/explanations.h"
#include "tools/check/rules/formatting.h"

namespace switchyard::check {
namespace {

constexpr cl_mem_flags kKernelAccess = CL_MEM_READ_WRITE | CL_MEM_WRITE_ONLY | CL_MEM_READ_ONLY;
constexpr cl_mem_flags kHostAccess =
    CL_MEM_HOST_WRITE_ONLY | CL_MEM_HOST_READ_ONLY | CL_MEM_HOST_NO_ACCESS;
constexpr cl_mem_flags kTakesPointer = CL_MEM_USE_HOST_PTR | CL_MEM_COPY_HOST_PTR;

Text Flags(cl_mem_flags flags) { return Constant("cl_mem_flags", flags); }

void ExplainFlags(cl_mem_flags flags, Explanations& found) {
  for (const cl_mem_flags choices : {kKernelAccess, kHostAccess, kTakesPointer,
                                     cl_mem_flags{CL_MEM_USE_HOST_PTR | CL_MEM_ALLOC_HOST_PTR}}) {
    if (std::popcount(flags & choices) < 2) continue;
    found.Add(Rule::kMemoryFlags, CL_INVALID_VALUE,
              Format("flags has {}, which exclude each other", {Flags(flags & choices)}));
  }
}

void ExplainHostPointer(const CheckedCall& call, cl_mem_flags flags, Explanations& found) {
  const bool is_given = call.Get<void*>("host_ptr") != nullptr;
  if (!call->Has("host_ptr") || is_given == ((flags & kTakesPointer) != 0)) return;
  found.Add(Rule::kHostPointer, CL_INVALID_HOST_PTR,
            is_given
                ? Text("host_ptr is given, and flags has neither CL_MEM_COPY_HOST_PTR nor "
                       "CL_MEM_USE_HOST_PTR")
                : Format("flags has {}, and host_ptr is NULL", {Flags(flags & kTakesPointer)}));
}

void ExplainSize(const CheckedCall& call, Explanations& found) {
  const auto size = call.Get<size_t>("size");
  const auto limit = GreatestLimit<cl_ulong>(call, CL_DEVICE_MAX_MEM_ALLOC_SIZE);
  if (size == 0) found.Add(Rule::kBufferSize, CL_INVALID_BUFFER_SIZE, Text("size is 0"));
  if (limit == 0 || size <= limit) return;
  found.Add(
      Rule::kBufferSize, CL_INVALID_BUFFER_SIZE,
      Format("size is {}, and the limit is {} (CL_DEVICE_MAX_MEM_ALLOC_SIZE)", {size, limit}));
}

void ExplainSubBuffer(const CheckedCall& call, cl_mem_flags flags, Explanations& found) {
  const Object* parent = call.ObjectAt(0);
  const auto* region = ReadArgument<cl_buffer_region>(call, "buffer_create_info");
  if (region == nullptr)
    found.Add(Rule::kMissingValue, CL_INVALID_VALUE,
              Text("buffer_create_info points to no region"));
  if (parent == nullptr || region == nullptr) return;
  if (std::string_view(parent->noun) != "buffer") {
    found
        .Add(Rule::kWrongObjectType, CL_INVALID_MEM_OBJECT,
             Format("a sub-buffer needs a buffer, and this is {}", {WithArticle(parent->noun)}))
        .notes.Add(parent->created_at, "it was created here");
  }
  if (region->size == 0)
    found.Add(Rule::kBufferSize, CL_INVALID_BUFFER_SIZE, Text("the region's size is 0"));
  if (const cl_mem_flags pointer_flags = flags & (kTakesPointer | CL_MEM_ALLOC_HOST_PTR)) {
    found.Add(Rule::kMemoryFlags, CL_INVALID_VALUE,
              Format("a sub-buffer cannot have {}", {Flags(pointer_flags)}));
  }
  for (const cl_mem_flags choices : {kKernelAccess, kHostAccess}) {
    const cl_mem_flags own = flags & choices & ~cl_mem_flags{CL_MEM_HOST_NO_ACCESS};
    const cl_mem_flags parents =
        parent->state.memory.flags & choices & ~cl_mem_flags{CL_MEM_READ_WRITE};
    if (own == 0 || parents == 0 || own == parents) continue;
    found
        .Add(Rule::kMemoryFlags, CL_INVALID_VALUE,
             Format("flags has {}, and the buffer is {}", {Flags(own), Flags(parents)}))
        .notes.Add(parent->created_at, "the buffer was created here");
  }
  const size_t alignment = GreatestLimit<cl_uint>(call, CL_DEVICE_MEM_BASE_ADDR_ALIGN) / 8;
  if (call->error() != CL_MISALIGNED_SUB_BUFFER_OFFSET || alignment == 0) return;
  found.Add(Rule::kMisaligned, CL_MISALIGNED_SUB_BUFFER_OFFSET,
            Format("the region's origin is {}, and must be a multiple of {} bytes "
                   "(CL_DEVICE_MEM_BASE_ADDR_ALIGN)",
                   {region->origin, alignment}));
}

// Most drivers allocate at a buffer's first use, so any command may fail for lack of memory.
void ExplainOutOfDeviceMemory(const CheckedCall& call, Explanations& found) {
  struct Total {
    const Object* context;
    uint64_t count = 0;
    uint64_t bytes = 0;
  } total = {call.ObjectAt(0) != nullptr ? call.ObjectAt(0)->context : nullptr};
  const auto capacity = GreatestLimit<cl_ulong>(call, CL_DEVICE_GLOBAL_MEM_SIZE);
  if (capacity == 0) return;
  const auto add = [](Object& object, void* context) {
    auto& sum = *static_cast<Total*>(context);
    if (object.context != sum.context || object.references == 0 ||
        std::string_view(object.noun) != "buffer")
      return;
    ++sum.count;
    sum.bytes += object.state.memory.size;
  };
  const Locked locked(objects_lock);
  ForEachObject(add, &total);
  found.Add(
      Rule::kBufferSize, CL_MEM_OBJECT_ALLOCATION_FAILURE,
      Format(
          "the device is out of memory. It has {} bytes, and the context holds {} in {} buffer{}",
          {capacity, total.bytes, total.count, total.count == 1 ? "" : "s"}));
}

}  // namespace

void ExplainAllocation(const CheckedCall& call, Explanations& found) {
  const bool is_svm = call->slot() == SLOT_OF(clSVMAlloc);
  if (call->function().created_kind == ObjectKind::kMemory || is_svm) {
    const auto flags = call.Get<cl_mem_flags>("flags");
    ExplainFlags(flags, found);
    ExplainHostPointer(call, flags, found);
    if (call->Has("size")) ExplainSize(call, found);
    if (call->slot() == SLOT_OF(clCreateSubBuffer)) ExplainSubBuffer(call, flags, found);
  }
  if (is_svm && !trace::IsInCallback() &&
      GreatestLimit<cl_device_svm_capabilities>(call, CL_DEVICE_SVM_CAPABILITIES) == 0)
    found.Add(Rule::kUnsupported, CL_INVALID_OPERATION,
              Text("the context's devices have no shared virtual memory"));
  if (call->error() == CL_MEM_OBJECT_ALLOCATION_FAILURE) ExplainOutOfDeviceMemory(call, found);
}

}  // namespace switchyard::check
