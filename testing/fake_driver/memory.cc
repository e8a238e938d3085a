#include "testing/fake_driver/memory.h"

#include <bit>

namespace switchyard::fake {
namespace {

constexpr cl_mem_flags kKernelAccess = CL_MEM_READ_WRITE | CL_MEM_WRITE_ONLY | CL_MEM_READ_ONLY;
constexpr cl_mem_flags kHostAccess =
    CL_MEM_HOST_WRITE_ONLY | CL_MEM_HOST_READ_ONLY | CL_MEM_HOST_NO_ACCESS;
constexpr cl_mem_flags kOrigin = CL_MEM_USE_HOST_PTR | CL_MEM_ALLOC_HOST_PTR | CL_MEM_COPY_HOST_PTR;

}  // namespace

cl_int CheckMemoryFlags(cl_mem_flags flags, const void* host_pointer) {
  const bool uses_pointer = (flags & CL_MEM_USE_HOST_PTR) != 0;
  if ((flags & ~(kKernelAccess | kHostAccess | kOrigin)) != 0 ||
      std::popcount(flags & kKernelAccess) > 1 || std::popcount(flags & kHostAccess) > 1 ||
      (uses_pointer && (flags & kOrigin) != CL_MEM_USE_HOST_PTR)) {
    return CL_INVALID_VALUE;
  }
  const bool needs_pointer = uses_pointer || (flags & CL_MEM_COPY_HOST_PTR) != 0;
  return needs_pointer == (host_pointer != nullptr) ? CL_SUCCESS : CL_INVALID_HOST_PTR;
}

cl_int AttachToParent(Memory& memory, cl_mem parent, size_t offset) {
  if ((memory.flags & kOrigin) != 0) return CL_INVALID_VALUE;
  memory.flags |= parent->flags & kOrigin;
  for (const cl_mem_flags group : {kKernelAccess, kHostAccess}) {
    const cl_mem_flags own = memory.flags & group;
    const cl_mem_flags inherited = parent->flags & group;
    if (own == 0) memory.flags |= inherited;
    const bool parent_allows_all = inherited == 0 || inherited == CL_MEM_READ_WRITE;
    if (own != 0 && own != inherited && own != CL_MEM_HOST_NO_ACCESS && !parent_allows_all)
      return CL_INVALID_VALUE;
  }
  memory.parent = Ref<Memory>(parent);
  memory.offset = offset;
  memory.bytes = parent->bytes + offset;
  if (parent->host_pointer != nullptr) memory.host_pointer = memory.bytes;
  return CL_SUCCESS;
}

}  // namespace switchyard::fake
