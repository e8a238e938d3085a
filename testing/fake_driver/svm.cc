// Shared virtual memory, for the devices whose description has it.

#include <bit>

#include "testing/fake_driver/call.h"
#include "testing/fake_driver/kernels.h"
#include "testing/fake_driver/lock.h"
#include "testing/fake_driver/memory_commands.h"
#include "testing/fake_driver/platforms.h"

namespace switchyard::fake {
namespace {

using FreeFunction = void CL_CALLBACK(cl_command_queue, cl_uint, void**, void*);

cl_device_svm_capabilities CapabilitiesOf(cl_device_id device) {
  return ValueOf<cl_device_svm_capabilities>(device, CL_DEVICE_SVM_CAPABILITIES);
}

// The union of the SVM capabilities of the context's devices.
cl_device_svm_capabilities CapabilitiesOf(cl_context context) {
  cl_device_svm_capabilities all = 0;
  for (cl_device_id device : context->devices) all |= CapabilitiesOf(device);
  return all;
}

void* CL_API_CALL Allocate(cl_context context, cl_svm_mem_flags flags, size_t size,
                           cl_uint alignment) {
  cl_device_svm_capabilities needed = CL_DEVICE_SVM_COARSE_GRAIN_BUFFER;
  if ((flags & CL_MEM_SVM_FINE_GRAIN_BUFFER) != 0) needed |= CL_DEVICE_SVM_FINE_GRAIN_BUFFER;
  if ((flags & CL_MEM_SVM_ATOMICS) != 0) {
    if ((flags & CL_MEM_SVM_FINE_GRAIN_BUFFER) == 0) return nullptr;
    needed |= CL_DEVICE_SVM_ATOMICS;
  }
  const cl_svm_mem_flags access =
      flags & ~cl_svm_mem_flags{CL_MEM_SVM_FINE_GRAIN_BUFFER | CL_MEM_SVM_ATOMICS};
  if ((needed & ~CapabilitiesOf(context)) != 0 || std::popcount(access) > 1 ||
      access > CL_MEM_READ_ONLY || std::popcount(alignment) > 1) {
    return nullptr;
  }
  Storage storage;
  if (storage.Allocate(context, size, nullptr, std::max<size_t>(alignment, Storage::kAlignment)) !=
      CL_SUCCESS) {
    return nullptr;
  }
  const Storage* kept = context->svm_allocations.Append(std::move(storage));
  return kept != nullptr ? kept->bytes() : nullptr;
}

void CL_API_CALL Free(cl_context context, void* pointer) {
  Vector<Storage>& allocations = context->svm_allocations;
  const Storage* found = std::ranges::find(allocations, BytesAt(pointer), &Storage::bytes);
  if (found != allocations.end()) allocations.Remove(found - allocations.begin());
}

cl_int EnqueueIf(bool is_valid, cl_command_queue queue, const Command& command,
                 const Events& events) {
  if (CapabilitiesOf(queue->device) == 0) return CL_INVALID_OPERATION;
  return is_valid ? Enqueue(queue, command, events) : CL_INVALID_VALUE;
}

// The pointers to free follow this struct in the same block of memory.
struct FreeCallback : Callback {
  cl_uint count;
};

void RunFreeCallback(const Callback& callback, Object* subject) {
  auto& request = const_cast<FreeCallback&>(static_cast<const FreeCallback&>(callback));
  auto** pointers = reinterpret_cast<void**>(&request + 1);
  cl_command_queue queue = static_cast<Event*>(subject)->queue.get();
  if (request.function != nullptr) {
    return reinterpret_cast<FreeFunction*>(request.function)(queue, request.count, pointers,
                                                             request.user_data);
  }
  Lock();
  for (void* pointer : std::span(pointers, request.count)) Free(queue->context.get(), pointer);
  Unlock();
}

cl_int CL_API_CALL EnqueueFree(cl_command_queue queue, cl_uint pointer_count, void** pointers,
                               FreeFunction* function, void* user_data, cl_uint count,
                               const cl_event* wait_list, cl_event* event) {
  if ((pointer_count == 0) != (pointers == nullptr)) return CL_INVALID_VALUE;
  void* block = std::malloc(sizeof(FreeCallback) + pointer_count * sizeof(void*));
  if (block == nullptr) return CL_OUT_OF_HOST_MEMORY;
  auto* callback = new (block) FreeCallback{
      {RunFreeCallback, reinterpret_cast<void (*)()>(function), user_data}, pointer_count};
  std::copy_n(pointers, pointer_count, reinterpret_cast<void**>(callback + 1));
  const cl_int error = EnqueueIf(true, queue, {.type = CL_COMMAND_SVM_FREE, .on_run = callback},
                                 {count, wait_list, event});
  if (error != CL_SUCCESS) std::free(block);
  return error;
}

cl_int CL_API_CALL Copy(cl_command_queue queue, cl_bool blocks, void* target, const void* source,
                        size_t size, cl_uint count, const cl_event* wait_list, cl_event* event) {
  const bool is_valid = target != nullptr && source != nullptr;
  const Transfer copy = {{size, 1, 1}, {BytesAt(target)}, {BytesAt(source)}};
  if (is_valid && copy.Overlaps()) return CL_MEM_COPY_OVERLAP;
  return EnqueueIf(is_valid, queue,
                   {.type = CL_COMMAND_SVM_MEMCPY, .transfer = copy, .blocks = blocks != CL_FALSE},
                   {count, wait_list, event});
}

cl_int CL_API_CALL Fill(cl_command_queue queue, void* target, const void* pattern,
                        size_t pattern_size, size_t size, cl_uint count, const cl_event* wait_list,
                        cl_event* event) {
  Transfer fill = {{size, 1, 1}, {BytesAt(target)}};
  const bool is_valid = target != nullptr && fill.SetPattern(pattern, pattern_size) &&
                        (reinterpret_cast<uintptr_t>(target) | size) % pattern_size == 0;
  return EnqueueIf(is_valid, queue, {CL_COMMAND_SVM_MEMFILL, fill}, {count, wait_list, event});
}

cl_int CL_API_CALL Map(cl_command_queue queue, cl_bool blocks, cl_map_flags flags, void* pointer,
                       size_t size, cl_uint count, const cl_event* wait_list, cl_event* event) {
  return EnqueueIf(pointer != nullptr && size != 0 && AreMapFlags(flags), queue,
                   {.type = CL_COMMAND_SVM_MAP, .blocks = blocks != CL_FALSE},
                   {count, wait_list, event});
}

cl_int CL_API_CALL Unmap(cl_command_queue queue, void* pointer, cl_uint count,
                         const cl_event* wait_list, cl_event* event) {
  return EnqueueIf(pointer != nullptr, queue, {CL_COMMAND_SVM_UNMAP}, {count, wait_list, event});
}

cl_int CL_API_CALL Migrate(cl_command_queue queue, cl_uint pointer_count, const void** pointers,
                           const size_t* /*sizes*/, cl_mem_migration_flags flags, cl_uint count,
                           const cl_event* wait_list, cl_event* event) {
  const bool is_valid = pointer_count != 0 && pointers != nullptr && AreMigrationFlags(flags) &&
                        std::count(pointers, pointers + pointer_count, nullptr) == 0;
  return EnqueueIf(is_valid, queue, {CL_COMMAND_SVM_MIGRATE_MEM}, {count, wait_list, event});
}

cl_int CL_API_CALL SetArgument(cl_kernel kernel, cl_uint index, const void* /*pointer*/) {
  if (CapabilitiesOf(kernel->context.get()) == 0) return CL_INVALID_OPERATION;
  if (!kernel->checks_arguments) return CL_SUCCESS;
  if (index >= kernel->arguments.size()) return CL_INVALID_ARG_INDEX;
  const Parameter::Kind kind = kernel->signature->parameters[index].kind;
  if (kind != Parameter::Kind::kBuffer && kind != Parameter::Kind::kUnknown)
    return CL_INVALID_ARG_VALUE;
  kernel->arguments[index] = {.is_set = true};
  return CL_SUCCESS;
}

cl_int CL_API_CALL SetExecInfo(cl_kernel kernel, cl_kernel_exec_info name, size_t size,
                               const void* value) {
  const cl_device_svm_capabilities capabilities = CapabilitiesOf(kernel->context.get());
  if (capabilities == 0) return CL_INVALID_OPERATION;
  if (value == nullptr) return CL_INVALID_VALUE;
  if (name == CL_KERNEL_EXEC_INFO_SVM_PTRS && size % sizeof(void*) == 0) return CL_SUCCESS;
  if (name != CL_KERNEL_EXEC_INFO_SVM_FINE_GRAIN_SYSTEM || size != sizeof(cl_bool))
    return CL_INVALID_VALUE;
  const bool is_possible = *static_cast<const cl_bool*>(value) == CL_FALSE ||
                           (capabilities & CL_DEVICE_SVM_FINE_GRAIN_SYSTEM) != 0;
  return is_possible ? CL_SUCCESS : CL_INVALID_OPERATION;
}

}  // namespace

void AddSvm(DispatchTable& table) {
  table.clSVMAlloc = Allocate;
  table.clSVMFree = Free;
  table.clEnqueueSVMFree = EnqueueFree;
  table.clEnqueueSVMMemcpy = Copy;
  table.clEnqueueSVMMemFill = Fill;
  table.clEnqueueSVMMap = Map;
  table.clEnqueueSVMUnmap = Unmap;
  table.clEnqueueSVMMigrateMem = Migrate;
  table.clSetKernelArgSVMPointer = SetArgument;
  table.clSetKernelExecInfo = SetExecInfo;
}

}  // namespace switchyard::fake
