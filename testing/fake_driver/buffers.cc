// Creating buffers, and the queries that every memory object answers.

#include <cstring>

#include "testing/fake_driver/call.h"
#include "testing/fake_driver/callbacks.h"
#include "testing/fake_driver/memory.h"
#include "testing/fake_driver/platforms.h"
#include "testing/fake_driver/reply.h"

namespace switchyard::fake {
namespace {

cl_mem CL_API_CALL CreateBuffer(cl_context context, cl_mem_flags flags, size_t size,
                                void* host_pointer, cl_int* errcode_ret) {
  const auto fail = [&](cl_int error) { return Fail<cl_mem>(error, errcode_ret); };
  if (cl_int error = CheckMemoryFlags(flags, host_pointer)) return fail(error);
  const Ref<_cl_mem> buffer = CreateIn<_cl_mem>(context);
  if (!buffer) return fail(CL_OUT_OF_HOST_MEMORY);
  buffer->type = CL_MEM_OBJECT_BUFFER;
  buffer->flags = flags != 0 ? flags : CL_MEM_READ_WRITE;
  buffer->size = size;
  if ((flags & CL_MEM_USE_HOST_PTR) != 0) buffer->host_pointer = host_pointer;
  if (cl_int error = buffer->storage.Allocate(context, size, buffer->host_pointer))
    return fail(error);
  buffer->bytes = buffer->storage.bytes();
  if ((flags & CL_MEM_COPY_HOST_PTR) != 0) std::memcpy(buffer->bytes, host_pointer, size);
  return buffer.Share();
}

cl_mem CL_API_CALL CreateBufferWithProperties(cl_context context,
                                              const cl_mem_properties* properties,
                                              cl_mem_flags flags, size_t size, void* host_pointer,
                                              cl_int* errcode_ret) {
  return CreateWithProperties(properties, errcode_ret, [&] {
    return CreateBuffer(context, flags, size, host_pointer, errcode_ret);
  });
}

cl_mem CL_API_CALL CreateSubBuffer(cl_mem parent, cl_mem_flags flags, cl_buffer_create_type type,
                                   const void* info, cl_int* errcode_ret) {
  const auto fail = [&](cl_int error) { return Fail<cl_mem>(error, errcode_ret); };
  if (parent->type != CL_MEM_OBJECT_BUFFER || parent->parent) return fail(CL_INVALID_MEM_OBJECT);
  if (CheckMemoryFlags(flags, nullptr) != CL_SUCCESS || type != CL_BUFFER_CREATE_TYPE_REGION ||
      info == nullptr) {
    return fail(CL_INVALID_VALUE);
  }
  const auto& region = *static_cast<const cl_buffer_region*>(info);
  if (region.size == 0) return fail(CL_INVALID_BUFFER_SIZE);
  if (!Contains(parent, region.origin, region.size)) return fail(CL_INVALID_VALUE);
  const auto suits = [&](cl_device_id device) { return IsAlignedFor(device, region.origin); };
  if (std::ranges::none_of(parent->context->devices, suits))
    return fail(CL_MISALIGNED_SUB_BUFFER_OFFSET);
  const Ref<_cl_mem> buffer = CreateIn<_cl_mem>(parent->context.get());
  if (!buffer) return fail(CL_OUT_OF_HOST_MEMORY);
  buffer->type = CL_MEM_OBJECT_BUFFER;
  buffer->flags = flags;
  buffer->size = region.size;
  if (cl_int error = AttachToParent(*buffer, parent, region.origin)) return fail(error);
  return buffer.Share();
}

bool UsesSvmPointer(cl_mem memory) {
  const auto address = reinterpret_cast<uintptr_t>(memory->host_pointer);
  return std::ranges::any_of(memory->context->svm_allocations, [&](const Storage& storage) {
    return address - reinterpret_cast<uintptr_t>(storage.bytes()) < storage.size();
  });
}

cl_int CL_API_CALL GetMemoryInfo(cl_mem memory, cl_mem_info name, size_t size, void* value,
                                 size_t* size_ret) {
  const Reply reply = {size, value, size_ret};
  switch (name) {
    case CL_MEM_TYPE:
      return reply.Value<cl_mem_object_type>(memory->type);
    case CL_MEM_FLAGS:
      return reply.Value<cl_mem_flags>(memory->flags);
    case CL_MEM_SIZE:
      return reply.Value<size_t>(memory->size);
    case CL_MEM_HOST_PTR:
      return reply.Value<void*>(memory->host_pointer);
    case CL_MEM_MAP_COUNT:
      return reply.Value<cl_uint>(memory->mappings.size());
    case CL_MEM_REFERENCE_COUNT:
      return reply.Value<cl_uint>(memory->ReferenceCount());
    case CL_MEM_CONTEXT:
      return reply.Value<cl_context>(memory->context.get());
    case CL_MEM_ASSOCIATED_MEMOBJECT:
      return reply.Value<cl_mem>(static_cast<cl_mem>(memory->parent.get()));
    case CL_MEM_OFFSET:
      return reply.Value<size_t>(memory->offset);
    case CL_MEM_USES_SVM_POINTER:
      return reply.Value<cl_bool>(UsesSvmPointer(memory));
    case CL_MEM_PROPERTIES:
      return memory->has_property_list ? reply.Value<cl_mem_properties>(0)
                                       : reply.Bytes(nullptr, 0);
    default:
      return CL_INVALID_VALUE;
  }
}

}  // namespace

void AddBuffers(DispatchTable& table) {
  table.clCreateBuffer = CreateBuffer;
  table.clCreateBufferWithProperties = CreateBufferWithProperties;
  table.clCreateSubBuffer = CreateSubBuffer;
  table.clRetainMemObject = RetainObject;
  table.clReleaseMemObject = ReleaseObject;
  table.clGetMemObjectInfo = GetMemoryInfo;
  table.clSetMemObjectDestructorCallback = SetDestructorCallback;
}

}  // namespace switchyard::fake
