// Declares what the optional library's generated wrappers use. Each wrapper defines one OpenCL
// function, and forwards it to the library that the search found.

#ifndef SWITCHYARD_LOADER_OPTIONAL_WRAPPER_H_
#define SWITCHYARD_LOADER_OPTIONAL_WRAPPER_H_

// The consumer's CL_TARGET_OPENCL_VERSION may reach this file, but the wrappers need the
// declarations of every version. The value is 300 because older headers complain about 310, and the
// newer functions need no newer type.
#undef CL_TARGET_OPENCL_VERSION
#define CL_TARGET_OPENCL_VERSION 300

#include <CL/cl.h>
#include <CL/cl_egl.h>
#include <CL/cl_ext.h>
#include <CL/cl_gl.h>
#include <stddef.h>
#include <stdint.h>

#include "loader/base/compiler.h"

// A wrapper's cache holds 0 until the function is looked up, and then kMissing or the function's
// address.
enum { kMissing = 1 };

SWITCHYARD_BEGIN_HIDDEN

uintptr_t SwitchyardFillCache(uintptr_t* cache, const char* name);

// Answers clGetPlatformIDs as a loader with no drivers does.
cl_int SwitchyardNoPlatforms(cl_uint num_entries, cl_platform_id* platforms,
                             cl_uint* num_platforms);

SWITCHYARD_END_HIDDEN

// Returns the function's address, or 0 if there is no library or the library lacks the function.
static inline uintptr_t SwitchyardCachedFunction(uintptr_t* cache, const char* name) {
  const uintptr_t address = SwitchyardAtomicLoad(cache);
  return address > kMissing ? address : SwitchyardFillCache(cache, name);
}

#endif  // SWITCHYARD_LOADER_OPTIONAL_WRAPPER_H_
