// The smallest driver that every loader accepts, so that a measurement is of the loader.

#include "loader/abi/answer.h"
#include "loader/abi/slots.h"

namespace switchyard::bench {

// In driver_objects.cc.
void AddObjects(DispatchTable& table);

namespace {

cl_int CL_API_CALL SetKernelArg(cl_kernel, cl_uint, size_t, const void*) { return CL_SUCCESS; }

cl_int CL_API_CALL EnqueueKernel(cl_command_queue, cl_kernel, cl_uint, const size_t*, const size_t*,
                                 const size_t*, cl_uint, const cl_event*, cl_event*) {
  return CL_SUCCESS;
}

cl_int CL_API_CALL GetPlatformInfo(cl_platform_id id, cl_platform_info name, size_t size,
                                   void* value, size_t* size_ret) {
  // This query lets the workload get the driver's own platform handle when the loader has given it
  // a stand-in.
  if (name == CL_DEVICE_PLATFORM)
    return Answer(static_cast<void*>(&id), sizeof(void*), size, value, size_ret);
  const char* text = name == CL_PLATFORM_EXTENSIONS ? "cl_khr_icd" : "BENCH";
  return Answer(text, std::strlen(text) + 1, size, value, size_ret);
}

cl_int CL_API_CALL GetDeviceIds(cl_platform_id, cl_device_type, cl_uint, cl_device_id*, cl_uint*) {
  return CL_DEVICE_NOT_FOUND;
}

constinit DispatchTable table = {.clGetPlatformInfo = GetPlatformInfo,
                                 .clGetDeviceIDs = GetDeviceIds,
                                 .clSetKernelArg = SetKernelArg,
                                 .clEnqueueNDRangeKernel = EnqueueKernel};

constinit struct {
  const DispatchTable* table;
  void* dispatch_data;
} platform = {&table, nullptr};

cl_int CL_API_CALL ListPlatforms(cl_uint entries, cl_platform_id* ids, cl_uint* count_ret) {
#ifdef BENCH_ICD2
  SlotsOf(table)[0] = SlotsOf(table)[31] = reinterpret_cast<void*>(CL_ICD2_TAG_KHR);
#endif
#ifdef BENCH_OBJECTS
  AddObjects(table);
#endif
  if (entries != 0) ids[0] = reinterpret_cast<cl_platform_id>(&platform);
  if (count_ret != nullptr) *count_ret = 1;
  return CL_SUCCESS;
}

cl_int CL_API_CALL SetDispatchData(cl_platform_id, void* data) {
  platform.dispatch_data = data;
  return CL_SUCCESS;
}

void* CL_API_CALL FunctionByName(cl_platform_id, const char* name) {
  const auto is = [&](const char* known) { return std::strcmp(name, known) == 0; };
  if (is("clIcdGetPlatformIDsKHR")) return reinterpret_cast<void*>(&ListPlatforms);
  if (is("clGetPlatformInfo")) return reinterpret_cast<void*>(&GetPlatformInfo);
  if (is("clIcdGetFunctionAddressForPlatformKHR")) return reinterpret_cast<void*>(&FunctionByName);
  if (is("clIcdSetPlatformDispatchDataKHR")) return reinterpret_cast<void*>(&SetDispatchData);
  if (is("clGetDeviceIDs")) return reinterpret_cast<void*>(&GetDeviceIds);
  if (is("clSetKernelArg")) return reinterpret_cast<void*>(&SetKernelArg);
  return is("clEnqueueNDRangeKernel") ? reinterpret_cast<void*>(&EnqueueKernel) : nullptr;
}

}  // namespace

extern "C" SWITCHYARD_EXPORT void* CL_API_CALL clGetExtensionFunctionAddress(const char* name) {
  return FunctionByName(nullptr, name);
}

}  // namespace switchyard::bench
