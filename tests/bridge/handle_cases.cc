// Each object has one handle, which lives as long as the object can be reached.

#include <windows.h>

#include "tests/bridge/cases.h"

namespace switchyard::test {
namespace {

struct ThreeProperties {
  cl_context_properties words[3];
};

struct TwoDevices {
  cl_device_id ids[2];
};

void Identity() {
  const Session session;
  const auto [platform, device, context, queue] = session;
  CHECK(Session().device == device);
  CHECK(Info<void*>(clGetDeviceInfo, device, CL_DEVICE_PLATFORM) == platform);
  CHECK(Info<void*>(clGetDeviceInfo, device, CL_DEVICE_PARENT_DEVICE) == nullptr);
  CHECK(Info<void*>(clGetContextInfo, context, CL_CONTEXT_DEVICES) == device);
  CHECK(Info<ThreeProperties>(clGetContextInfo, context, CL_CONTEXT_PROPERTIES).words[1] ==
        reinterpret_cast<cl_context_properties>(platform));
  CHECK(Info<void*>(clGetCommandQueueInfo, queue, CL_QUEUE_CONTEXT) == context);
  CHECK(Info<void*>(clGetCommandQueueInfo, queue, CL_QUEUE_DEVICE) == device);

  cl_mem buffer = session.NewBuffer(64);
  const cl_buffer_region region = {0, 16};
  cl_mem part = clCreateSubBuffer(buffer, 0, CL_BUFFER_CREATE_TYPE_REGION, &region, nullptr);
  CHECK(Info<void*>(clGetMemObjectInfo, part, CL_MEM_ASSOCIATED_MEMOBJECT) == buffer);
  CHECK(Info<void*>(clGetMemObjectInfo, part, CL_MEM_CONTEXT) == context);
  const cl_image_format format = {CL_RGBA, CL_FLOAT};
  cl_image_desc shape = {CL_MEM_OBJECT_IMAGE1D_BUFFER, 4};
  shape.buffer = buffer;
  cl_mem image = clCreateImage(context, 0, &format, &shape, nullptr, nullptr);
  CHECK(Info<void*>(clGetImageInfo, image, CL_IMAGE_BUFFER) == buffer);

  cl_sampler sampler = clCreateSampler(context, 0, CL_ADDRESS_NONE, CL_FILTER_NEAREST, nullptr);
  CHECK(Info<void*>(clGetSamplerInfo, sampler, CL_SAMPLER_CONTEXT) == context);

  cl_program program = session.NewProgram("kernel void a() {} kernel void b() {}");
  CHECK_OK(clBuildProgram(program, 0, nullptr, nullptr, nullptr, nullptr));
  CHECK(Info<void*>(clGetProgramInfo, program, CL_PROGRAM_CONTEXT) == context);
  CHECK(Info<void*>(clGetProgramInfo, program, CL_PROGRAM_DEVICES) == device);
  cl_kernel kernels[3] = {};
  CHECK_OK(clCreateKernelsInProgram(program, 3, kernels, nullptr));
  CHECK(kernels[2] == nullptr);
  CHECK(Info<void*>(clGetKernelInfo, kernels[0], CL_KERNEL_PROGRAM) == program);
  CHECK(Info<void*>(clGetKernelInfo, kernels[1], CL_KERNEL_CONTEXT) == context);
  CHECK(Info<size_t>(clGetKernelWorkGroupInfo, kernels[0], device, CL_KERNEL_WORK_GROUP_SIZE) > 0);

  cl_event event = nullptr;
  CHECK_OK(clEnqueueMarker(queue, &event));
  CHECK(Info<void*>(clGetEventInfo, event, CL_EVENT_COMMAND_QUEUE) == queue);
  CHECK(Info<void*>(clGetEventInfo, event, CL_EVENT_CONTEXT) == context);
  CHECK_OK(clFinish(queue));
}

// The context comes first, so that its answer is the first to name the devices.
void TwoRootDevices() {
  cl_platform_id platform = FirstPlatform();
  cl_context context =
      clCreateContextFromType(nullptr, CL_DEVICE_TYPE_ALL, nullptr, nullptr, nullptr);
  const auto in_context = Info<TwoDevices>(clGetContextInfo, context, CL_CONTEXT_DEVICES);
  cl_device_id devices[3] = {};
  cl_uint count = 0;
  CHECK_OK(clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, devices, &count));
  CHECK(count == 2 && devices[1] == nullptr);
  CHECK_OK(clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 3, devices, nullptr));
  CHECK(devices[0] == in_context.ids[0] && devices[1] == in_context.ids[1]);
  CHECK(devices[0] != devices[1] && devices[2] == nullptr);
  CHECK_STATUS(clGetDeviceIDs(platform, CL_DEVICE_TYPE_GPU, 3, devices, nullptr),
               CL_DEVICE_NOT_FOUND);
}

void SubDevices() {
  const Session session;
  const cl_device_partition_property one_unit[] = {CL_DEVICE_PARTITION_BY_COUNTS, 1,
                                                   CL_DEVICE_PARTITION_BY_COUNTS_LIST_END, 0};
  cl_device_id part = nullptr;
  CHECK_OK(clCreateSubDevices(session.device, one_unit, 1, &part, nullptr));
  CHECK(Info<void*>(clGetDeviceInfo, part, CL_DEVICE_PARENT_DEVICE) == session.device);
  cl_context context = clCreateContext(nullptr, 1, &part, nullptr, nullptr, nullptr);
  cl_command_queue queue = clCreateCommandQueue(context, part, 0, nullptr);
  CHECK_OK(clReleaseDevice(part));
  CHECK(Info<void*>(clGetCommandQueueInfo, queue, CL_QUEUE_DEVICE) == part);
  CHECK(Info<cl_uint>(clGetDeviceInfo, part, CL_DEVICE_MAX_COMPUTE_UNITS) == 1);

  // A root device has no reference count, so releasing it has no effect.
  for (int round = 0; round < 3; ++round) CHECK_OK(clReleaseDevice(session.device));
  CHECK(Info<cl_uint>(clGetDeviceInfo, session.device, CL_DEVICE_REFERENCE_COUNT) == 1);
}

void ParentsOutliveTheirReferences() {
  const Session session;
  cl_kernel kernel = session.NewKernel(kAddSource, "add");
  CHECK_OK(clReleaseCommandQueue(session.queue));
  CHECK_OK(clReleaseContext(session.context));
  auto* program = Info<cl_program>(clGetKernelInfo, kernel, CL_KERNEL_PROGRAM);
  CHECK(Info<void*>(clGetProgramInfo, program, CL_PROGRAM_CONTEXT) == session.context);
  CHECK_STATUS(clReleaseProgram(program), CL_INVALID_PROGRAM);
  CHECK_OK(clRetainProgram(program));
  CHECK_OK(clReleaseKernel(kernel));

  const auto count = [&] {
    return Info<cl_uint>(clGetProgramInfo, program, CL_PROGRAM_REFERENCE_COUNT);
  };
  CHECK(count() == 1);
  CHECK_OK(clRetainProgram(program));
  CHECK(count() == 2);
  CHECK_OK(clReleaseProgram(program));
  CHECK(count() == 1);
}

void BadHandles() {
  const Session session;
  cl_mem buffer = session.NewBuffer(4);
  auto* not_an_event = reinterpret_cast<cl_event>(buffer);
  CHECK_STATUS(clRetainEvent(not_an_event), CL_INVALID_EVENT);
  CHECK_STATUS(clWaitForEvents(1, &not_an_event), CL_INVALID_EVENT);
  CHECK_STATUS(clEnqueueWaitForEvents(session.queue, 1, &not_an_event), CL_INVALID_EVENT);
  CHECK_STATUS(clEnqueueMarkerWithWaitList(session.queue, 1, &not_an_event, nullptr),
               CL_INVALID_EVENT_WAIT_LIST);
  CHECK_STATUS(clEnqueueMarkerWithWaitList(session.queue, 1, nullptr, nullptr),
               CL_INVALID_EVENT_WAIT_LIST);

  CHECK_OK(clReleaseMemObject(buffer));
  cl_int status = CL_SUCCESS;
  CHECK(!clEnqueueMapBuffer(session.queue, buffer, CL_TRUE, CL_MAP_READ, 0, 4, 0, nullptr, nullptr,
                            &status));
  CHECK_STATUS(status, CL_INVALID_MEM_OBJECT);
  CHECK(!clCreateCommandQueue(session.context, reinterpret_cast<cl_device_id>(8), 0, &status));
  CHECK_STATUS(status, CL_INVALID_DEVICE);

  // The host's own errors come through.
  CHECK(!clCreateBuffer(session.context, 0, 0, nullptr, &status));
  CHECK_STATUS(status, CL_INVALID_BUFFER_SIZE);
}

size_t BlocksOnHeap() {
  size_t count = 0;
  for (PROCESS_HEAP_ENTRY entry = {}; HeapWalk(GetProcessHeap(), &entry) != 0;) {
    if ((entry.wFlags & (PROCESS_HEAP_REGION | PROCESS_HEAP_UNCOMMITTED_RANGE)) == 0 &&
        (entry.wFlags & PROCESS_HEAP_ENTRY_BUSY) != 0) {
      ++count;
    }
  }
  return count;
}

void NoLeak() {
  constexpr size_t kCount = 20'000;
  static cl_event events[kCount];
  const Session session;
  const size_t blocks_before = BlocksOnHeap();
  const auto host_references = [&] {
    return Info<cl_uint>(clGetContextInfo, session.context, CL_CONTEXT_REFERENCE_COUNT);
  };
  const cl_uint references_before = host_references();
  for (cl_event& event : events) {
    event = clCreateUserEvent(session.context, nullptr);
    CHECK_OK(clSetUserEventStatus(event, CL_COMPLETE));
  }
  CHECK_OK(clWaitForEvents(kCount, events));
  const size_t blocks_in_use = BlocksOnHeap();
  CHECK(blocks_in_use > blocks_before);
  // PoCL counts each event as a reference to its context.
  CHECK(host_references() == references_before + kCount);
  for (cl_event event : events) CHECK_OK(clReleaseEvent(event));
  CHECK(host_references() == references_before);
  CHECK(BlocksOnHeap() < blocks_before + 100);
}

DWORD WINAPI UseSharedSession(void* shared) {
  const Session& session = *static_cast<const Session*>(shared);
  for (cl_int round = 0; round < 500; ++round) {
    CHECK_OK(clRetainContext(session.context));
    cl_mem buffer = session.NewBuffer(sizeof(round));
    cl_event written = nullptr;
    CHECK_OK(clEnqueueWriteBuffer(session.queue, buffer, CL_FALSE, 0, sizeof(round), &round, 0,
                                  nullptr, &written));
    CHECK(Info<void*>(clGetEventInfo, written, CL_EVENT_CONTEXT) == session.context);
    CHECK(session.ReadNumber(buffer) == round);
    CHECK_OK(clReleaseEvent(written));
    CHECK_OK(clReleaseMemObject(buffer));
    CHECK_OK(clReleaseContext(session.context));
  }
  return 0;
}

void Threads() {
  Session session;
  HANDLE threads[4];
  for (HANDLE& thread : threads) {
    thread = CreateThread(nullptr, 0, UseSharedSession, &session, 0, nullptr);
  }
  CHECK(WaitForMultipleObjects(ARRAYSIZE(threads), threads, TRUE, INFINITE) == WAIT_OBJECT_0);
  CHECK_OK(clReleaseContext(session.context));
  CHECK_STATUS(clReleaseContext(session.context), CL_INVALID_CONTEXT);
}

constexpr Case kCases[] = {
    {"identity", Identity},
    {"two_devices", TwoRootDevices},
    {"sub_devices", SubDevices},
    {"parents_outlive_their_references", ParentsOutliveTheirReferences},
    {"bad_handles", BadHandles},
    {"no_leak", NoLeak},
    {"threads", Threads},
};

}  // namespace

std::span<const Case> HandleCases() { return kCases; }

}  // namespace switchyard::test
