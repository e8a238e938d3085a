// Implements the slow paths of the generated OpenCL wrappers: looking a function up for the first
// time, and answering clGetPlatformIDs when there is no OpenCL.

#include "loader/optional/wrapper.h"

#include "loader/optional/search.h"

uintptr_t SwitchyardFillCache(uintptr_t* cache, const char* name) {
  uintptr_t address = 0;
  if (SwitchyardAtomicLoad(cache) != kMissing && SwitchyardFindFunction(name, &address)) {
    SwitchyardAtomicStore(cache, address != 0 ? address : (uintptr_t)kMissing);
  }
  return address;
}

cl_int SwitchyardNoPlatforms(cl_uint num_entries, cl_platform_id* platforms,
                             cl_uint* num_platforms) {
  for (cl_uint index = 0; platforms != NULL && index < num_entries; ++index) {
    platforms[index] = NULL;
  }
  if (num_platforms != NULL) *num_platforms = 0;
  return CL_PLATFORM_NOT_FOUND_KHR;
}
