// This header includes the Khronos headers with the options that the loader needs. It also adds the
// definitions that their 2025.06.13 release lacks.

#ifndef SWITCHYARD_LOADER_ABI_OPENCL_H_
#define SWITCHYARD_LOADER_ABI_OPENCL_H_

// A project that builds the loader may define its own target version, but the loader always routes
// every OpenCL version. The value is 300 because older headers complain about 310. registry.txt
// supplies the functions that are newer than OpenCL 3.0.
#undef CL_TARGET_OPENCL_VERSION
#define CL_TARGET_OPENCL_VERSION 300

#define CL_USE_DEPRECATED_OPENCL_1_0_APIS
#define CL_USE_DEPRECATED_OPENCL_1_1_APIS
#define CL_USE_DEPRECATED_OPENCL_1_2_APIS
#define CL_USE_DEPRECATED_OPENCL_2_0_APIS
#define CL_USE_DEPRECATED_OPENCL_2_1_APIS
#define CL_USE_DEPRECATED_OPENCL_2_2_APIS
#define CL_NO_NON_ICD_DISPATCH_EXTENSION_PROTOTYPES

#include <CL/cl_icd.h>
#include <CL/cl_layer.h>

#include "loader/base/compiler.h"

#ifndef CL_PLATFORM_UNLOADABLE_KHR
#define CL_PLATFORM_UNLOADABLE_KHR 0x0921
#endif

namespace switchyard {

struct DispatchTable;

using ContextCallback = void CL_CALLBACK(const char* error, const void* details, size_t size,
                                         void* user_data);

// These are the function types of cl_loader_layers 1.0.1. They use our DispatchTable, because the
// table in the Khronos headers may be one entry shorter.
using InitLayerFunction = cl_int CL_API_CALL(cl_uint entries, const DispatchTable* target,
                                             cl_uint* layer_entries, const DispatchTable** layer);
using InitLayerWithPropertiesFunction = cl_int CL_API_CALL(cl_uint entries,
                                                           const DispatchTable* target,
                                                           cl_uint* layer_entries,
                                                           const DispatchTable** layer,
                                                           const cl_properties* properties);
using DeinitLayerFunction = cl_int CL_API_CALL();

}  // namespace switchyard

#endif  // SWITCHYARD_LOADER_ABI_OPENCL_H_
