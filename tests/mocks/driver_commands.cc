#include "tests/mocks/driver_commands.h"

#include <algorithm>
#include <atomic>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <iterator>

#include "loader/abi/answer.h"
#include "tests/mocks/script.h"
#include "tests/mocks/system.h"

namespace switchyard::mock {
namespace {

using EventCallback = void CL_CALLBACK(cl_event, cl_int, void*);
using BuildCallback = void CL_CALLBACK(cl_program, void*);

// One layout serves for every kind. Each holds a reference to its parent, as in PoCL.
struct Thing {  // NOLINT(clang-analyzer-optin.performance.Padding): the order is by kind.
  MockObject object;
  Thing* parent;
  Thing* next;  // Among the free or the unfinished.
  cl_uint references;
  void* device;
  size_t size;
  char name[32];
  cl_command_queue_properties bits;
  cl_queue_properties list[16];
  bool is_finished;
  bool is_broken;
  cl_ulong queued, start, end;
  EventCallback* on_complete;
  BuildCallback* on_built;
  void* data;
};

// Far from the host's.
cl_ulong device_clock = 7'000'000'000'000'000;
// Not on the heap, where a sanitizer would report those that tests leak on purpose.
Thing things[8192];
size_t things_used = 0;
Thing* free_things = nullptr;
Thing* unfinished = nullptr;
std::atomic<bool> is_locked = false;

struct Lock {
  Lock() {
    while (is_locked.exchange(true)) Pause(0);
  }
  Lock(const Lock&) = delete;
  ~Lock() { is_locked = false; }
};

Thing* AsThing(void* handle) { return static_cast<Thing*>(handle); }

// Addresses are reused at once, as they are by malloc.
Thing* Make(const MockObject& object, Thing* parent, cl_int* status) {
  const Lock lock;
  Thing* thing = free_things;
  if (thing != nullptr) {
    free_things = thing->next;
  } else if (things_used < std::size(things)) {
    thing = &things[things_used++];
  } else {
    std::abort();
  }
  *thing = {.object = object, .parent = parent, .references = 1};
  if (parent != nullptr) {
    ++parent->references;
    thing->device = parent->device;
  }
  if (status != nullptr) *status = CL_SUCCESS;
  return thing;
}

Thing* MakeIn(void* parent, cl_int* status) {
  return Make(AsThing(parent)->object, AsThing(parent), status);
}

template <typename Handle>
Handle As(Thing* thing) {
  return reinterpret_cast<Handle>(thing);
}

template <typename Handle>
cl_int CL_API_CALL Retain(Handle handle) {
  const Lock lock;
  ++AsThing(handle)->references;
  return CL_SUCCESS;
}

template <typename Handle>
cl_int CL_API_CALL Release(Handle handle) {
  const Lock lock;
  if (AsThing(handle)->references == 0) std::abort();
  for (Thing* thing = AsThing(handle); thing != nullptr && --thing->references == 0;
       thing = thing->parent) {
    thing->next = free_things;
    free_things = thing;
  }
  return CL_SUCCESS;
}

void FinishLater(Thing* thing) {
  const Lock lock;
  ++thing->references;
  thing->next = unfinished;
  unfinished = thing;
}

cl_int FinishAll() {
  Thing* list = nullptr;
  {
    const Lock lock;
    std::swap(list, unfinished);
    for (Thing* thing = list; thing != nullptr; thing = thing->next) {
      thing->is_finished = true;
      device_clock = std::max(device_clock, thing->end);
    }
  }
  while (list != nullptr) {
    Thing* thing = list;
    list = thing->next;
    if (thing->on_complete != nullptr)
      thing->on_complete(As<cl_event>(thing), CL_COMPLETE, thing->data);
    if (thing->on_built != nullptr) thing->on_built(As<cl_program>(thing), thing->data);
    Release(thing);
  }
  return CL_SUCCESS;
}

// A queue's `end` is that of its last command. Out of order, all commands start at once.
cl_int Enqueue(cl_command_queue queue, cl_ulong duration, bool blocks, cl_event* event_ret) {
  Thing* event = MakeIn(queue, nullptr);
  {
    const Lock lock;
    Thing& parent = *AsThing(queue);
    const bool waits = (parent.bits & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE) == 0;
    event->queued = ++device_clock;
    event->start = std::max(event->queued + 500, waits ? parent.end : 0);
    event->end = event->start + duration;
    parent.end = event->end;
  }
  FinishLater(event);
  if (event_ret != nullptr) {
    *event_ret = As<cl_event>(event);
  } else {
    Release(event);
  }
  return blocks ? FinishAll() : CL_SUCCESS;
}

// The queries of all kinds of object have different numbers, so one function answers them.
template <typename Handle>
cl_int CL_API_CALL GetInfo(Handle handle, cl_uint name, size_t size, void* value,
                           size_t* size_ret) {
  const Lock lock;
  const Thing& thing = *AsThing(handle);
  const auto reply = [&](auto answer) {
    return Answer(static_cast<const void*>(&answer), sizeof(answer), size, value, size_ret);
  };
  const auto reply_time = [&](cl_ulong time) {
    const bool is_known =
        thing.is_finished && (thing.parent->bits & CL_QUEUE_PROFILING_ENABLE) != 0;
    return is_known ? reply(time) : CL_PROFILING_INFO_NOT_AVAILABLE;
  };
  switch (name) {
    case CL_CONTEXT_REFERENCE_COUNT:
    case CL_EVENT_REFERENCE_COUNT:
    case CL_MEM_REFERENCE_COUNT:
    case CL_QUEUE_REFERENCE_COUNT:
      return reply(thing.references);
    case CL_PROGRAM_DEVICES:
    case CL_QUEUE_DEVICE:
      return reply(thing.device);
    case CL_PROGRAM_NUM_DEVICES:
      return reply(cl_uint{1});
    case CL_QUEUE_PROPERTIES:
      return reply(thing.bits);
    case CL_QUEUE_PROPERTIES_ARRAY:
      return Answer(thing.list, thing.size, size, value, size_ret);
    case CL_MEM_SIZE:
      return reply(thing.size);
    case CL_KERNEL_FUNCTION_NAME:
      return Answer(thing.name, std::strlen(thing.name) + 1, size, value, size_ret);
    case CL_EVENT_COMMAND_QUEUE:
      return reply(static_cast<void*>(thing.parent));
    case CL_EVENT_COMMAND_EXECUTION_STATUS:
      return reply(cl_int{thing.is_finished ? CL_COMPLETE : CL_QUEUED});
    case CL_PROFILING_COMMAND_QUEUED:
      return reply_time(thing.queued);
    case CL_PROFILING_COMMAND_START:
      return reply_time(thing.start);
    case CL_PROFILING_COMMAND_END:
      return reply_time(thing.end);
    default:
      return CL_INVALID_VALUE;
  }
}

cl_context CL_API_CALL CreateContext(const cl_context_properties*, cl_uint,
                                     const cl_device_id* devices, ContextCallback*, void*,
                                     cl_int* status) {
  Thing* context = Make(*reinterpret_cast<MockObject*>(devices[0]), nullptr, status);
  context->device = devices[0];
  return As<cl_context>(context);
}

cl_command_queue CL_API_CALL CreateQueue(cl_context context, cl_device_id,
                                         cl_command_queue_properties bits, cl_int* status) {
  if (Has("no_profiling") && (bits & CL_QUEUE_PROFILING_ENABLE) != 0) {
    if (status != nullptr) *status = CL_INVALID_QUEUE_PROPERTIES;
    return nullptr;
  }
  Thing* queue = MakeIn(context, status);
  queue->bits = bits;
  return As<cl_command_queue>(queue);
}

cl_command_queue CL_API_CALL CreateQueueWithProperties(cl_context context, cl_device_id device,
                                                       const cl_queue_properties* list,
                                                       cl_int* status) {
  cl_command_queue_properties bits = 0;
  size_t count = 0;
  for (; list != nullptr && list[count] != 0; count += 2) {
    if (list[count] == CL_QUEUE_PROPERTIES) bits = list[count + 1];
  }
  cl_command_queue queue = CreateQueue(context, device, bits, status);
  if (queue == nullptr || list == nullptr) return queue;
  AsThing(queue)->size = (count + 1) * sizeof(*list);
  std::copy_n(list, count + 1, AsThing(queue)->list);
  return queue;
}

cl_mem CL_API_CALL CreateBuffer(cl_context context, cl_mem_flags, size_t size, void*,
                                cl_int* status) {
  Thing* buffer = MakeIn(context, status);
  buffer->size = size;
  return As<cl_mem>(buffer);
}

cl_program CL_API_CALL CreateProgram(cl_context context, cl_uint, const char** sources,
                                     const size_t*, cl_int* status) {
  Thing* program = MakeIn(context, status);
  program->is_broken = std::strstr(sources[0], "broken") != nullptr;
  return As<cl_program>(program);
}

cl_int CL_API_CALL Build(cl_program handle, cl_uint, const cl_device_id*, const char*,
                         BuildCallback* on_built, void* data) {
  Thing* program = AsThing(handle);
  program->on_built = on_built;
  program->data = data;
  program->is_finished = on_built == nullptr;
  if (!program->is_finished) FinishLater(program);
  return program->is_finished && program->is_broken ? CL_BUILD_PROGRAM_FAILURE : CL_SUCCESS;
}

cl_int CL_API_CALL GetBuildInfo(cl_program handle, cl_device_id, cl_program_build_info name,
                                size_t size, void* value, size_t* size_ret) {
  constexpr char kLog[] = "1:7: error: \x1b[31m\"broken\" is no type\r\n\n      ^\n";
  if (name == CL_PROGRAM_BUILD_LOG) return Answer(kLog, sizeof(kLog), size, value, size_ret);
  cl_build_status status = AsThing(handle)->is_broken ? CL_BUILD_ERROR : CL_BUILD_SUCCESS;
  if (!AsThing(handle)->is_finished) status = CL_BUILD_IN_PROGRESS;
  return Answer(&status, sizeof(status), size, value, size_ret);
}

cl_kernel CL_API_CALL CreateKernel(cl_program program, const char* name, cl_int* status) {
  Thing* kernel = MakeIn(program, status);
  std::snprintf(kernel->name, sizeof(kernel->name), "%s", name);
  return As<cl_kernel>(kernel);
}

cl_int CL_API_CALL RunKernel(cl_command_queue queue, cl_kernel, cl_uint dimensions, const size_t*,
                             const size_t* global, const size_t* local, cl_uint, const cl_event*,
                             cl_event* event) {
  cl_ulong items = 1;
  for (cl_uint index = 0; index < dimensions; ++index) {
    if (local != nullptr && global[index] % local[index] != 0) return CL_INVALID_WORK_GROUP_SIZE;
    items *= global[index];
  }
  return Enqueue(queue, 1000 * items, false, event);
}

template <typename Pointer>
cl_int CL_API_CALL Transfer(cl_command_queue queue, cl_mem, cl_bool blocks, size_t, size_t size,
                            Pointer, cl_uint, const cl_event*, cl_event* event) {
  return Enqueue(queue, size, blocks != CL_FALSE, event);
}

cl_int CL_API_CALL SetCallback(cl_event event, cl_int, EventCallback* callback, void* data) {
  AsThing(event)->on_complete = callback;
  AsThing(event)->data = data;
  return CL_SUCCESS;
}

cl_int CL_API_CALL Finish(cl_command_queue) { return FinishAll(); }
cl_int CL_API_CALL Wait(cl_uint, const cl_event*) { return FinishAll(); }
cl_int CL_API_CALL SetArgument(cl_kernel, cl_uint, size_t, const void*) { return CL_SUCCESS; }

}  // namespace

void AddCommands(DispatchTable& table) {
  table.clCreateContext = CreateContext;
  table.clCreateCommandQueue = CreateQueue;
  table.clCreateCommandQueueWithProperties = CreateQueueWithProperties;
  table.clCreateBuffer = CreateBuffer;
  table.clCreateProgramWithSource = CreateProgram;
  table.clBuildProgram = Build;
  table.clGetProgramBuildInfo = GetBuildInfo;
  table.clCreateKernel = CreateKernel;
  table.clSetKernelArg = SetArgument;
  table.clEnqueueNDRangeKernel = RunKernel;
  table.clEnqueueReadBuffer = Transfer;
  table.clEnqueueWriteBuffer = Transfer;
  table.clSetEventCallback = SetCallback;
  table.clFinish = Finish;
  table.clWaitForEvents = Wait;
  table.clGetCommandQueueInfo = GetInfo;
  table.clGetContextInfo = GetInfo;
  table.clGetEventInfo = GetInfo;
  table.clGetEventProfilingInfo = GetInfo;
  table.clGetKernelInfo = GetInfo;
  table.clGetMemObjectInfo = GetInfo;
  table.clGetProgramInfo = GetInfo;
  table.clRetainCommandQueue = Retain;
  table.clRetainEvent = Retain;
  table.clRetainMemObject = Retain;
  table.clReleaseCommandQueue = Release;
  table.clReleaseContext = Release;
  table.clReleaseEvent = Release;
  table.clReleaseKernel = Release;
  table.clReleaseMemObject = Release;
  table.clReleaseProgram = Release;
}

}  // namespace switchyard::mock
