// Correct programs that a careless layer would disturb or wrongly report. Each prints what it sees.

#include <atomic>
#include <cstdlib>

#include "loader/abi/handle.h"
#include "tests/layers/programs/setting.h"

namespace switchyard::programs {
namespace {

using Argument = const char*;

std::atomic<bool> is_destroyed = false;

void CL_CALLBACK OnDestroyed(cl_mem /*memory*/, void* /*data*/) { is_destroyed = true; }

// Waits without making an OpenCL call, so a layer gets no chance to do work that it has deferred.
void AwaitDestructor() {
  for (int tries = 0; tries < 1000 && !is_destroyed; ++tries) mock::Pause(20);
  Say("destroyed %d", is_destroyed ? 1 : 0);
}

cl_mem WatchedBuffer() {
  cl_mem watched = NewBuffer();
  CL(clSetMemObjectDestructorCallback)(watched, OnDestroyed, nullptr);
  return watched;
}

void SayNumbers() {
  const cl_int status = READ(buffer, 0, kBytes);
  Say("status %d, numbers %d %d", status, numbers[0], numbers[kCount - 1]);
}

// Returns a user event that blocks the queue's later commands until Open is called.
cl_event Gate(cl_command_queue gated) {
  cl_event gate = CL(clCreateUserEvent)(context, nullptr);
  CL(clEnqueueBarrierWithWaitList)(gated, 1, &gate, nullptr);
  return gate;
}

void Open(cl_event gate) {
  CL(clSetUserEventStatus)(gate, CL_COMPLETE);
  CL(clReleaseEvent)(gate);
}

void ReleaseQueueThenWait(Argument /*unused*/) {
  for (int round = 0; round < 50; ++round) {
    cl_command_queue own = NewQueue();
    cl_event written = nullptr;
    CL(clEnqueueWriteBuffer)(own, buffer, CL_FALSE, 0, kBytes, numbers, 0, nullptr, &written);
    CL(clFlush)(own);
    CL(clReleaseCommandQueue)(own);
    if (const cl_int status = CL(clWaitForEvents)(1, &written)) Say("error %d", status);
    CL(clReleaseEvent)(written);
  }
  Say("waited");
}

void ReleaseInCallback(Argument /*unused*/) {
  struct Callback {
    static void CL_CALLBACK Run(cl_event event, cl_int /*status*/, void* memory) {
      CL(clRetainEvent)(event);
      CL(clReleaseEvent)(event);
      CL(clReleaseMemObject)(static_cast<cl_mem>(memory));
    }
  };
  cl_mem watched = WatchedBuffer();
  cl_event written = nullptr;
  START_WRITE(watched, numbers, &written);
  CL(clSetEventCallback)(written, CL_COMPLETE, Callback::Run, watched);
  CL(clReleaseEvent)(written);
  CL(clFlush)(queue);
  AwaitDestructor();
}

// Here the layer holds events of the same queue while the callback calls OpenCL.
void CallFromCallback(Argument /*unused*/) {
  static std::atomic<int> calls = 0;
  struct Callback {
    static void CL_CALLBACK Run(cl_event /*event*/, cl_int /*status*/, void* /*data*/) {
      CL(clReleaseMemObject)(NewBuffer());
      CL(clGetContextInfo)(context, CL_CONTEXT_REFERENCE_COUNT, 0, nullptr, nullptr);
      ++calls;
    }
  };
  cl_event gate = Gate(queue);
  for (int round = 0; round < 50; ++round) {
    cl_event written = nullptr;
    START_WRITE(buffer, numbers, &written);
    CL(clSetEventCallback)(written, CL_COMPLETE, Callback::Run, nullptr);
    CL(clReleaseEvent)(written);
  }
  Open(gate);
  CL(clFinish)(queue);
  while (calls != 50) mock::Pause(10);
  Say("all called back");
}

void CountPending(Argument count) {
  cl_command_queue_properties supported = 0;
  CL(clGetDeviceInfo)(device, CL_DEVICE_QUEUE_PROPERTIES, sizeof(supported), &supported, nullptr);
  cl_command_queue own = NewQueue(supported & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE);
  cl_event gate = CL(clCreateUserEvent)(context, nullptr);
  for (long left = std::strtol(count, nullptr, 10); left > 0; --left) {
    cl_event written = nullptr;
    cl_uint references = 0;
    CL(clEnqueueWriteBuffer)(own, buffer, CL_FALSE, 0, 4, numbers, 1, &gate, &written);
    CL(clGetEventInfo)(written, CL_EVENT_REFERENCE_COUNT, sizeof(references), &references, nullptr);
    if (left == 1) Say("references %u", references);
    CL(clReleaseEvent)(written);
  }
  Open(gate);
  CL(clFinish)(own);
  CL(clReleaseCommandQueue)(own);
}

void UseHandlesFromQueries(Argument /*unused*/) {
  cl_context own = NewContext();
  cl_command_queue its_queue = CL(clCreateCommandQueue)(own, device, 0, nullptr);
  CL(clReleaseContext)(own);
  CL(clGetCommandQueueInfo)(its_queue, CL_QUEUE_CONTEXT, sizeof(cl_context),
                            static_cast<void*>(&own), nullptr);
  CL(clRetainContext)(own);
  CL(clReleaseContext)(own);
  Say("released %d", CL(clReleaseMemObject)(CREATE_BUFFER(own)));
  CL(clReleaseCommandQueue)(its_queue);
  CL(clReleaseDevice)(device);
  CL(clReleaseDevice)(device);
}

// Creates an object without passing through any layer, as an extension's function does.
void UseObjectFromDriver(Argument /*unused*/) {
  cl_mem unseen = TableOf(context).clCreateBuffer(context, 0, kBytes, nullptr, nullptr);
  Say("read %d", READ(unseen, 0, kBytes));
  CL(clReleaseMemObject)(unseen);
}

void AskQuestions(Argument /*unused*/) {
  cl_uint count = 0;
  Say("%d", CL(clGetDeviceIDs)(platform, CL_DEVICE_TYPE_ACCELERATOR, 0, nullptr, &count));
  Say("%d", CL(clGetDeviceInfo)(device, 0x4FFF, sizeof(count), &count, nullptr));
  cl_int status = 0;
  const cl_context_properties list[] = {CL_CONTEXT_PLATFORM,
                                        reinterpret_cast<cl_context_properties>(platform), 0};
  CL(clCreateContextFromType)(list, CL_DEVICE_TYPE_ACCELERATOR, nullptr, nullptr, &status);
  Say("%d", status);
}

void ReuseHostMemory(Argument /*unused*/) {
  // The device itself changes the memory, in order.
  numbers[0] = 3;
  START_WRITE(buffer, numbers, nullptr);
  LAUNCH(ReadyKernel(), &kCount, nullptr);
  CL(clEnqueueReadBuffer)(queue, buffer, CL_FALSE, 0, kBytes, numbers, 0, nullptr, nullptr);
  START_WRITE(buffer, numbers, nullptr);
  CL(clFinish)(queue);
  // The program waits by polling the event's status.
  cl_event written = nullptr;
  START_WRITE(buffer, numbers, &written);
  CL(clFlush)(queue);
  for (cl_int status = 1; status > CL_COMPLETE;)
    CL(clGetEventInfo)(written, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof(status), &status,
                       nullptr);
  CL(clReleaseEvent)(written);
  numbers[0] = 4;
  // The program fills the memory before it lets the write begin.
  cl_event gate = Gate(queue);
  START_WRITE(buffer, numbers, nullptr);
  numbers[0] = 5;
  Open(gate);
  SayNumbers();
}

void ReadWhileMapped(Argument /*unused*/) {
  cl_mem input = CL(clCreateBuffer)(context, CL_MEM_COPY_HOST_PTR, kBytes, numbers, nullptr);
  cl_kernel kernel = Kernel("add");
  SetArgument(kernel, 0, buffer);
  SetArgument(kernel, 1, input);
  UNMAP(buffer, MAP(buffer, CL_MAP_WRITE));
  void* mapped = MAP(input, CL_MAP_READ);
  LAUNCH(kernel, &kCount, nullptr);
  SayNumbers();
  UNMAP(input, mapped);
  CL(clFinish)(queue);
  CL(clReleaseMemObject)(input);
}

void LookForPadding(Argument /*unused*/) {
  size_t size = 0;
  CL(clGetMemObjectInfo)(buffer, CL_MEM_SIZE, sizeof(size), &size, nullptr);
  char options[100] = {};
  CL(clGetProgramBuildInfo)(BuiltProgram(), device, CL_PROGRAM_BUILD_OPTIONS, sizeof(options),
                            options, nullptr);
  Say("size %d, options [%s]", static_cast<int>(size), options);
  // Waiting for this launch inside the call would never end.
  cl_event gate = Gate(queue);
  LAUNCH(ReadyKernel(), &kCount, nullptr);
  Open(gate);
  SayNumbers();
}

void WorkFromThreads(Argument /*unused*/) {
  BuiltProgram();
  mock::Thread threads[4];
  for (mock::Thread& thread : threads) {
    thread = mock::StartThread([] {
      for (int round = 0; round < 1500; ++round) {
        cl_mem own = NewBuffer();
        cl_event event = CL(clCreateUserEvent)(context, nullptr);
        if (round % 50 == 0) {
          cl_kernel kernel = CL(clCreateKernel)(BuiltProgram(), "fill", nullptr);
          SetArgument(kernel, 0, own);
          CL(clReleaseKernel)(kernel);
        }
        Open(event);
        CL(clReleaseMemObject)(own);
      }
    });
  }
  for (mock::Thread thread : threads) mock::JoinThread(thread);
  Say("joined");
}

constexpr Step kPrograms[] = {
    {"release_queue_then_wait", ReleaseQueueThenWait},
    {"destructor_after_write",
     [](Argument) {
       cl_mem watched = WatchedBuffer();
       cl_event gate = Gate(queue);
       START_WRITE(watched, numbers, nullptr);
       CL(clReleaseMemObject)(watched);
       Open(gate);
       CL(clFlush)(queue);
       AwaitDestructor();
     }},
    {"release_in_callback", ReleaseInCallback},
    {"call_from_callback", CallFromCallback},
    {"count_pending", CountPending},
    {"handles_from_queries", UseHandlesFromQueries},
    {"object_from_driver", UseObjectFromDriver},
    {"questions", AskQuestions},
    {"reuse_host_memory", ReuseHostMemory},
    {"read_while_mapped", ReadWhileMapped},
    {"look_for_padding", LookForPadding},
    {"threads", WorkFromThreads},
    {"each_device",
     [](Argument) {
       cl_device_id devices[2] = {};
       CL(clGetDeviceIDs)(platform, CL_DEVICE_TYPE_ALL, 2, devices, nullptr);
       cl_context both = CL(clCreateContext)(nullptr, 2, devices, nullptr, nullptr, nullptr);
       cl_mem shared = CREATE_BUFFER(both);
       for (const int index : {0, 1, 1}) {
         cl_command_queue own = CL(clCreateCommandQueue)(both, devices[index], 0, nullptr);
         CL(clEnqueueWriteBuffer)(own, shared, CL_TRUE, 0, kBytes, numbers, 0, nullptr, nullptr);
         CL(clReleaseCommandQueue)(own);
       }
       CL(clReleaseMemObject)(shared);
       CL(clReleaseContext)(both);
     }},
    {"second_loader",
     [](Argument path) {
       cl_uint count = 0;
       mock::Find<clGetPlatformIDs_t>(mock::Open(path), "clGetPlatformIDs")(0, nullptr, &count);
     }},
    {"one_kernel",
     [](Argument) {
       LAUNCH(ReadyKernel(), &kCount, nullptr);
       SayNumbers();
     }},
};

}  // namespace

std::span<const Step> CorrectPrograms() { return kPrograms; }

}  // namespace switchyard::programs
