#include "testing/bridge/forward.h"
#include "testing/bridge/table_parts.h"

namespace switchyard::bridge {
namespace {

template <typename Handle>
cl_int CL_API_CALL RetainObject(Handle handle) {
  return RetainHandle(kTypeOf<Handle>, handle);
}

template <typename Handle>
cl_int CL_API_CALL ReleaseObject(Handle handle) {
  return ReleaseHandle(kTypeOf<Handle>, handle);
}

// In the two functions that use this, the events are the main argument and not a wait list, so an
// invalid event has a different error code.
cl_int AsEventError(cl_int status) {
  return status == CL_INVALID_EVENT_WAIT_LIST ? CL_INVALID_EVENT : status;
}

cl_int CL_API_CALL WaitForEvents(cl_uint count, const cl_event* events) {
  return AsEventError(SWITCHYARD_FORWARD(clWaitForEvents)(count, events));
}

cl_int CL_API_CALL EnqueueWaitForEvents(cl_command_queue queue, cl_uint count,
                                        const cl_event* events) {
  return AsEventError(SWITCHYARD_FORWARD(clEnqueueWaitForEvents)(queue, count, events));
}

// Wine has neither this function nor clCompileProgram, so no device reports a linker.
cl_program CL_API_CALL LinkProgram(cl_context /*context*/, cl_uint /*device_count*/,
                                   const cl_device_id* /*devices*/, const char* /*options*/,
                                   cl_uint /*program_count*/, const cl_program* /*programs*/,
                                   void(CL_CALLBACK* /*notify*/)(cl_program, void*),
                                   void* /*user_data*/, cl_int* errcode_ret) {
  return Fail<cl_program>(CL_LINKER_NOT_AVAILABLE, errcode_ret);
}

}  // namespace

void AddPlainCalls(DispatchTable& table) {
#define FORWARD(name) table.name = SWITCHYARD_FORWARD(name)
  FORWARD(clCreateBuffer);
  FORWARD(clCreateCommandQueue);
  FORWARD(clCreateImage);
  FORWARD(clCreateImage2D);
  FORWARD(clCreateImage3D);
  FORWARD(clCreateKernel);
  FORWARD(clCreateKernelsInProgram);
  FORWARD(clCreateProgramWithBinary);
  FORWARD(clCreateProgramWithBuiltInKernels);
  FORWARD(clCreateProgramWithSource);
  FORWARD(clCreateSampler);
  FORWARD(clCreateSubBuffer);
  FORWARD(clCreateSubDevices);
  FORWARD(clCreateUserEvent);
  FORWARD(clEnqueueBarrier);
  FORWARD(clEnqueueBarrierWithWaitList);
  FORWARD(clEnqueueCopyBuffer);
  FORWARD(clEnqueueCopyBufferRect);
  FORWARD(clEnqueueCopyBufferToImage);
  FORWARD(clEnqueueCopyImage);
  FORWARD(clEnqueueCopyImageToBuffer);
  FORWARD(clEnqueueFillBuffer);
  FORWARD(clEnqueueFillImage);
  FORWARD(clEnqueueMapBuffer);
  FORWARD(clEnqueueMapImage);
  FORWARD(clEnqueueMarker);
  FORWARD(clEnqueueMarkerWithWaitList);
  FORWARD(clEnqueueMigrateMemObjects);
  FORWARD(clEnqueueNDRangeKernel);
  FORWARD(clEnqueueReadBuffer);
  FORWARD(clEnqueueReadBufferRect);
  FORWARD(clEnqueueReadImage);
  FORWARD(clEnqueueTask);
  FORWARD(clEnqueueUnmapMemObject);
  FORWARD(clEnqueueWriteBuffer);
  FORWARD(clEnqueueWriteBufferRect);
  FORWARD(clEnqueueWriteImage);
  FORWARD(clFinish);
  FORWARD(clFlush);
  FORWARD(clGetDeviceIDs);
  FORWARD(clGetEventProfilingInfo);
  FORWARD(clGetKernelArgInfo);
  FORWARD(clGetKernelWorkGroupInfo);
  FORWARD(clGetProgramBuildInfo);
  FORWARD(clGetSupportedImageFormats);
  FORWARD(clSetCommandQueueProperty);
  FORWARD(clSetUserEventStatus);
  FORWARD(clUnloadPlatformCompiler);
#undef FORWARD

  table.clRetainCommandQueue = RetainObject;
  table.clReleaseCommandQueue = ReleaseObject;
  table.clRetainContext = RetainObject;
  table.clReleaseContext = ReleaseObject;
  table.clRetainDevice = RetainObject;
  table.clReleaseDevice = ReleaseObject;
  table.clRetainEvent = RetainObject;
  table.clReleaseEvent = ReleaseObject;
  table.clRetainKernel = RetainObject;
  table.clReleaseKernel = ReleaseObject;
  table.clRetainMemObject = RetainObject;
  table.clReleaseMemObject = ReleaseObject;
  table.clRetainProgram = RetainObject;
  table.clReleaseProgram = ReleaseObject;
  table.clRetainSampler = RetainObject;
  table.clReleaseSampler = ReleaseObject;

  table.clWaitForEvents = WaitForEvents;
  table.clEnqueueWaitForEvents = EnqueueWaitForEvents;
  table.clLinkProgram = LinkProgram;
  table.clUnloadCompiler = Wine().clUnloadCompiler;
}

}  // namespace switchyard::bridge
