#include "testing/fake_driver/memory_commands.h"

#include "testing/fake_driver/platforms.h"

namespace switchyard::fake {
namespace {

cl_int CheckHostAccess(cl_mem memory, cl_map_flags access) {
  cl_mem_flags denying = 0;
  if ((access & CL_MAP_READ) != 0) denying |= CL_MEM_HOST_WRITE_ONLY | CL_MEM_HOST_NO_ACCESS;
  if ((access & (CL_MAP_WRITE | CL_MAP_WRITE_INVALIDATE_REGION)) != 0)
    denying |= CL_MEM_HOST_READ_ONLY | CL_MEM_HOST_NO_ACCESS;
  return (memory->flags & denying) != 0 ? CL_INVALID_OPERATION : CL_SUCCESS;
}

}  // namespace

cl_int CheckBuffer(cl_command_queue queue, cl_mem buffer) {
  if (cl_int error = CheckIn(queue->context, buffer)) return error;
  if (buffer->type != CL_MEM_OBJECT_BUFFER) return CL_INVALID_MEM_OBJECT;
  return IsAlignedFor(queue->device, buffer->offset) ? CL_SUCCESS : CL_MISALIGNED_SUB_BUFFER_OFFSET;
}

cl_int CheckImage(cl_command_queue queue, cl_mem image) {
  if (cl_int error = CheckIn(queue->context, image)) return error;
  if (image->type == CL_MEM_OBJECT_BUFFER) return CL_INVALID_MEM_OBJECT;
  return Supports(queue->device, CL_DEVICE_IMAGE_SUPPORT) ? CL_SUCCESS : CL_INVALID_OPERATION;
}

bool AreMigrationFlags(cl_mem_migration_flags flags) {
  return (flags & ~cl_mem_migration_flags{CL_MIGRATE_MEM_OBJECT_HOST |
                                          CL_MIGRATE_MEM_OBJECT_CONTENT_UNDEFINED}) == 0;
}

bool AreMapFlags(cl_map_flags flags) {
  return flags == CL_MAP_WRITE_INVALIDATE_REGION ||
         (flags & ~cl_map_flags{CL_MAP_READ | CL_MAP_WRITE}) == 0;
}

void* EnqueueMap(cl_command_queue queue, cl_mem memory, cl_bool blocks, cl_map_flags flags,
                 void* pointer, const Events& events, cl_int* errcode_ret) {
  const auto fail = [&](cl_int error) { return Fail<void*>(error, errcode_ret); };
  if (!AreMapFlags(flags)) return fail(CL_INVALID_VALUE);
  if (cl_int error = CheckHostAccess(memory, flags)) return fail(error);
  const Ref<_cl_mem> held(memory);
  const bool is_buffer = memory->type == CL_MEM_OBJECT_BUFFER;
  const cl_command_type type = is_buffer ? CL_COMMAND_MAP_BUFFER : CL_COMMAND_MAP_IMAGE;
  if (cl_int error =
          Enqueue(queue, {.type = type, .memory = {memory}, .blocks = blocks != CL_FALSE}, events))
    return fail(error);
  return memory->mappings.Append(pointer) != nullptr ? pointer : fail(CL_OUT_OF_HOST_MEMORY);
}

cl_int EnqueueHostTransfer(cl_command_queue queue, cl_command_type type, cl_mem memory,
                           cl_bool blocks, Transfer read, const Events& events) {
  const bool writes = type == CL_COMMAND_WRITE_BUFFER || type == CL_COMMAND_WRITE_BUFFER_RECT ||
                      type == CL_COMMAND_WRITE_IMAGE;
  if (cl_int error = CheckHostAccess(memory, writes ? CL_MAP_WRITE : CL_MAP_READ)) return error;
  if (writes) std::swap(read.to, read.from);
  return Enqueue(queue,
                 {.type = type, .transfer = read, .memory = {memory}, .blocks = blocks != CL_FALSE},
                 events);
}

}  // namespace switchyard::fake
