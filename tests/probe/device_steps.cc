// Steps that put a device to work. They are plain OpenCL, so they run on real drivers too.

#include <atomic>
#include <cstdlib>

#include "loader/abi/handle.h"
#include "tests/probe/loader.h"

namespace switchyard::probe {
namespace {

using mock::Say;

cl_device_id device = nullptr;
cl_context context = nullptr;
cl_program program = nullptr;

cl_program MakeProgram(const char* source) {
  return CL(clCreateProgramWithSource)(context, 1, &source, nullptr, nullptr);
}

void Begin() {
  cl_platform_id platform = Platforms()[0];
  CL(clGetDeviceIDs)(platform, CL_DEVICE_TYPE_ALL, 1, &device, nullptr);
  const cl_context_properties properties[] = {CL_CONTEXT_PLATFORM,
                                              reinterpret_cast<cl_context_properties>(platform), 0};
  context = CL(clCreateContext)(properties, 1, &device, nullptr, nullptr, nullptr);
  program = MakeProgram("kernel void slow() {} kernel void quick() {}");
  CL(clBuildProgram)(program, 0, nullptr, "-DA=\"b\"", nullptr, nullptr);
}

void End() {
  CL(clReleaseProgram)(program);
  CL(clReleaseContext)(context);
}

cl_command_queue MakeQueue(cl_command_queue_properties bits = 0) {
  return CL(clCreateCommandQueue)(context, device, bits, nullptr);
}

cl_mem MakeBuffer(size_t size) {
  return CL(clCreateBuffer)(context, CL_MEM_READ_ONLY | CL_MEM_ALLOC_HOST_PTR, size, nullptr,
                            nullptr);
}

void Run(cl_command_queue queue, const char* name, size_t width, cl_event* event = nullptr,
         size_t group_width = 2) {
  cl_kernel kernel = CL(clCreateKernel)(program, name, nullptr);
  const size_t global[] = {width, 3};
  const size_t local[] = {group_width, 1};
  CL(clEnqueueNDRangeKernel)(queue, kernel, 2, nullptr, global, local, 0, nullptr, event);
  CL(clReleaseKernel)(kernel);
}

// A slow kernel, a failed build, a refused launch, and three buffers that are never released.
void WorkWithFaults(const char* /*argument*/) {
  Begin();
  cl_command_queue queue = MakeQueue();
  static char bytes[4096];
  cl_mem kept = MakeBuffer(sizeof(bytes));
  cl_event written = nullptr;
  CL(clEnqueueWriteBuffer)(queue, kept, CL_FALSE, 0, sizeof(bytes), bytes, 0, nullptr, &written);
  for (int round = 0; round < 3; ++round) Run(queue, "quick", 2);
  Run(queue, "slow", 1000);
  Run(queue, "slow", 1000, nullptr, /*group_width=*/7);
  CL(clEnqueueReadBuffer)(queue, kept, CL_TRUE, 0, 1024, bytes, 1, &written, nullptr);
  CL(clReleaseEvent)(written);

  cl_program broken = MakeProgram("kernel broken");
  CL(clBuildProgram)(broken, 0, nullptr, nullptr, nullptr, nullptr);
  CL(clReleaseProgram)(broken);

  CL(clReleaseMemObject)(MakeBuffer(1));
  MakeBuffer(100);
  cl_mem retained = MakeBuffer(20);
  CL(clRetainMemObject)(retained);
  CL(clReleaseMemObject)(retained);
  CL(clReleaseCommandQueue)(queue);
  End();
}

// The callback drops the last reference.
void BuildInBackground(const char* /*argument*/) {
  Begin();
  cl_command_queue queue = MakeQueue();
  struct Callback {
    static void CL_CALLBACK OnBuilt(cl_program built, void* words) {
      Say("%s", static_cast<char*>(words));
      CL(clReleaseProgram)(built);
    }
  };
  static char words[] = "built";
  CL(clBuildProgram)(MakeProgram("kernel broken"), 0, nullptr, nullptr, Callback::OnBuilt, words);
  CL(clFinish)(queue);
  CL(clReleaseCommandQueue)(queue);
  End();
}

template <typename Query, typename Handle>
cl_uint CountOf(Query* query, Handle handle, cl_uint name) {
  cl_uint count = 0;
  query(handle, name, sizeof(count), &count, nullptr);
  return count;
}

void SayCounts(const char* when, cl_command_queue queue, cl_event event) {
  Say("%s: references %u %u %u", when,
      CountOf(CL(clGetContextInfo), context, CL_CONTEXT_REFERENCE_COUNT),
      CountOf(CL(clGetCommandQueueInfo), queue, CL_QUEUE_REFERENCE_COUNT),
      event != nullptr ? CountOf(CL(clGetEventInfo), event, CL_EVENT_REFERENCE_COUNT) : 0);
}

void SayProperties(cl_command_queue queue) {
  cl_command_queue_properties bits = 0;
  CL(clGetCommandQueueInfo)(queue, CL_QUEUE_PROPERTIES, sizeof(bits), &bits, nullptr);
  cl_queue_properties list[8] = {};
  size_t size = 0;
  const cl_int status =
      CL(clGetCommandQueueInfo)(queue, CL_QUEUE_PROPERTIES_ARRAY, sizeof(list), list, &size);
  Say("properties %d; list %d, of %d bytes: %d %d", static_cast<int>(bits), status,
      static_cast<int>(size), static_cast<int>(list[0]), static_cast<int>(list[1]));
}

// A real driver's threads drop their own references a moment after a wait. `pause` gives them time
// to do so.
void ObserveQueue(cl_command_queue queue, unsigned pause) {
  SayProperties(queue);
  cl_event event = nullptr;
  Run(queue, "quick", 2);
  Run(queue, "quick", 2, &event);
  if (pause == 0) SayCounts("unfinished", queue, event);
  CL(clFinish)(queue);
  mock::Pause(pause);
  SayCounts("finished", queue, event);
  CL(clReleaseCommandQueue)(queue);
  cl_ulong time = 0;
  Say("profiling %d",
      CL(clGetEventProfilingInfo)(event, CL_PROFILING_COMMAND_END, sizeof(time), &time, nullptr));
  CL(clReleaseEvent)(event);
}

// Prints all that profiling could change.
void Observe(const char* pause_text) {
  const auto pause = static_cast<unsigned>(std::strtol(pause_text, nullptr, 10));
  Begin();
  ObserveQueue(MakeQueue(), pause);
  ObserveQueue(MakeQueue(CL_QUEUE_PROFILING_ENABLE), pause);
  ObserveQueue(CL(clCreateCommandQueueWithProperties)(context, device, nullptr, nullptr), pause);
  for (const cl_queue_properties bits :
       {0, CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE, CL_QUEUE_PROFILING_ENABLE}) {
    const cl_queue_properties list[] = {CL_QUEUE_PROPERTIES, bits, 0};
    ObserveQueue(CL(clCreateCommandQueueWithProperties)(context, device, list, nullptr), pause);
  }
  End();
}

void ReleaseQueueEarly(const char* /*argument*/) {
  Begin();
  cl_command_queue queue = MakeQueue();
  cl_event event = nullptr;
  Run(queue, "slow", 1000, &event);
  CL(clReleaseCommandQueue)(queue);
  CL(clWaitForEvents)(1, &event);
  // Call the driver directly, so that no layer can hide a reference of its own.
  cl_uint count = 0;
  TableOf(event).clGetEventInfo(event, CL_EVENT_REFERENCE_COUNT, sizeof(count), &count, nullptr);
  Say("references %u", count);
  CL(clReleaseEvent)(event);
  End();
}

void Overlap(const char* /*argument*/) {
  Begin();
  cl_command_queue queue = MakeQueue(CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE);
  for (int round = 0; round < 3; ++round) Run(queue, "slow", 1000);
  CL(clFinish)(queue);
}

void NeverWait(const char* /*argument*/) {
  Begin();
  Run(MakeQueue(), "slow", 1000);
}

// Sixteen threads run 200 kernels each, half of them on a queue that they share.
void EnqueueFromThreads(const char* /*argument*/) {
  Begin();
  static cl_command_queue shared = nullptr;
  shared = MakeQueue();
  mock::Thread threads[16];
  for (mock::Thread& thread : threads) {
    thread = mock::StartThread([] {
      cl_command_queue own = MakeQueue();
      for (int round = 0; round < 100; ++round) {
        Run(own, "quick", 2);
        Run(shared, "quick", 2);
        if (round % 40 == 0) CL(clFinish)(own);
      }
      CL(clFinish)(own);
      CL(clReleaseCommandQueue)(own);
    });
  }
  for (mock::Thread thread : threads) mock::JoinThread(thread);
  CL(clFinish)(shared);
  CL(clReleaseCommandQueue)(shared);
  End();
}

// Uses more queues, one after another, than the trace layer has room for at once.
void UseManyQueues(const char* /*argument*/) {
  Begin();
  for (int round = 0; round < 1500; ++round) {
    cl_command_queue queue = MakeQueue();
    cl_event keeps_its_address = nullptr;
    Run(queue, "quick", 2, &keeps_its_address);
    CL(clFinish)(queue);
    CL(clReleaseCommandQueue)(queue);
  }
}

constexpr Step kSteps[] = {
    {"work_with_faults", WorkWithFaults},
    {"build_in_background", BuildInBackground},
    {"observe", Observe},
    {"release_queue_early", ReleaseQueueEarly},
    {"overlap", Overlap},
    {"never_wait", NeverWait},
    {"enqueue_from_threads", EnqueueFromThreads},
    {"use_many_queues", UseManyQueues},
};

}  // namespace

std::span<const Step> DeviceSteps() { return kSteps; }

}  // namespace switchyard::probe
