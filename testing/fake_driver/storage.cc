#include "testing/fake_driver/storage.h"

#include <cstdint>
#include <cstdlib>

#include "testing/fake_driver/contexts.h"
#include "testing/fake_driver/platforms.h"

namespace switchyard::fake {

Storage::~Storage() {
  if (state_.device != nullptr) state_.device->bytes_in_use -= state_.size;
  std::free(state_.block);
}

cl_int Storage::Allocate(cl_context context, size_t size, void* host_bytes, size_t alignment) {
  cl_int error = CL_INVALID_BUFFER_SIZE;
  for (cl_device_id device : context->devices) {
    if (size == 0 || size > ValueOf<cl_ulong>(device, CL_DEVICE_MAX_MEM_ALLOC_SIZE)) continue;
    error = CL_MEM_OBJECT_ALLOCATION_FAILURE;
    if (size > ValueOf<cl_ulong>(device, CL_DEVICE_GLOBAL_MEM_SIZE) - device->bytes_in_use)
      continue;
    void* block = nullptr;
    auto* bytes = static_cast<char*>(host_bytes);
    if (bytes == nullptr) {
      // The system backs a large block from calloc only where it is written.
      block = size <= SIZE_MAX - alignment ? std::calloc(size + alignment, 1) : nullptr;
      if (block == nullptr) break;
      bytes = static_cast<char*>(block) + (0 - reinterpret_cast<uintptr_t>(block)) % alignment;
    }
    state_ = {device, block, bytes, size};
    device->bytes_in_use += size;
    return CL_SUCCESS;
  }
  return error;
}

}  // namespace switchyard::fake
