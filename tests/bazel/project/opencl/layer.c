// Renames every device.

#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl_layer.h>
#include <string.h>

static cl_icd_dispatch table;

static cl_int CL_API_CALL GetDeviceInfo(cl_device_id device, cl_device_info query, size_t size,
                                        void* value, size_t* size_ret) {
  strncpy(value, "from the layer", size);
  return CL_SUCCESS;
}

cl_int CL_API_CALL clGetLayerInfo(cl_layer_info query, size_t size, void* value, size_t* size_ret) {
  if (query != CL_LAYER_API_VERSION) return CL_INVALID_VALUE;
  if (value != NULL) *(cl_layer_api_version*)value = CL_LAYER_API_VERSION_100;
  if (size_ret != NULL) *size_ret = sizeof(cl_layer_api_version);
  return CL_SUCCESS;
}

cl_int CL_API_CALL clInitLayer(cl_uint count, const cl_icd_dispatch* next, cl_uint* count_ret,
                               const cl_icd_dispatch** table_ret) {
  table.clGetDeviceInfo = GetDeviceInfo;
  *count_ret = sizeof(table) / sizeof(void*);
  *table_ret = &table;
  return CL_SUCCESS;
}
