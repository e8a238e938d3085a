// The order of commands, their events and callbacks, and the lifetime of objects.

#include <thread>

#include "tests/fake_driver/fixture.h"

namespace switchyard::test {
namespace {

class Events : public FakeDevice {
 protected:
  cl_event MakeUserEvent() { return Keep(clCreateUserEvent(context_, nullptr), clReleaseEvent); }

  // A command that sets the first byte of the buffer.
  cl_event Store(cl_command_queue queue, cl_mem buffer, cl_uchar value, cl_event after = nullptr) {
    cl_event event = nullptr;
    EXPECT_OK(clEnqueueFillBuffer(queue, buffer, &value, 1, 0, 1, after != nullptr ? 1 : 0,
                                  after != nullptr ? &after : nullptr, &event));
    return Keep(event, clReleaseEvent);
  }

  void Watch(cl_event event, cl_int status) {
    const auto note = [](cl_event, cl_int reached, void* seen) {
      static_cast<std::vector<cl_int>*>(seen)->push_back(reached);
    };
    EXPECT_OK(clSetEventCallback(event, status, note, &seen_));
  }

  std::vector<cl_int> seen_;
};

TEST_F(Events, ACommandCompletesAtOnceAndKnowsWhereItRan) {
  cl_event event = Store(queue_, MakeBuffer({0}), 1);
  EXPECT_EQ(StatusOf(event), CL_COMPLETE);
  EXPECT_EQ(ValueFrom<cl_int>(clGetEventInfo, event, CL_EVENT_COMMAND_TYPE),
            CL_COMMAND_FILL_BUFFER);
  EXPECT_EQ(ValueFrom<cl_command_queue>(clGetEventInfo, event, CL_EVENT_COMMAND_QUEUE), queue_);
  EXPECT_EQ(ValueFrom<cl_context>(clGetEventInfo, event, CL_EVENT_CONTEXT), context_);
  Watch(event, CL_COMPLETE);
  EXPECT_THAT(seen_, ElementsAre(CL_COMPLETE));
  EXPECT_EQ(clEnqueueMarkerWithWaitList(queue_, 1, nullptr, nullptr), CL_INVALID_EVENT_WAIT_LIST);
}

TEST_F(Events, AUserEventHoldsBackAllLaterCommandsOfAnInOrderQueue) {
  cl_mem buffer = MakeBuffer({0});
  cl_event gate = MakeUserEvent();
  Store(queue_, buffer, 1, gate);
  cl_event second = Store(queue_, buffer, 2);
  for (const cl_int status : {CL_COMPLETE, CL_RUNNING, CL_SUBMITTED}) Watch(second, status);
  EXPECT_THAT(seen_, ElementsAre(CL_SUBMITTED));
  EXPECT_OK(clSetUserEventStatus(gate, CL_COMPLETE));
  EXPECT_THAT(seen_, ElementsAre(CL_SUBMITTED, CL_RUNNING, CL_COMPLETE));
  EXPECT_THAT(Read(buffer), ElementsAre(2));
  EXPECT_EQ(clSetUserEventStatus(gate, CL_COMPLETE), CL_INVALID_OPERATION);
}

TEST_F(Events, OutOfOrderOnlyABarrierHoldsBackLaterCommands) {
  cl_command_queue queue = MakeQueue(CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE);
  cl_mem buffer = MakeBuffer({0});
  cl_event gate = MakeUserEvent();
  Store(queue, buffer, 1, gate);
  cl_event marker = nullptr;
  EXPECT_OK(clEnqueueMarker(queue, &marker));
  EXPECT_EQ(StatusOf(Store(queue, buffer, 2)), CL_COMPLETE);
  EXPECT_OK(clEnqueueBarrier(queue));
  EXPECT_EQ(StatusOf(Store(queue, buffer, 3)), CL_SUBMITTED);
  EXPECT_EQ(StatusOf(Keep(marker, clReleaseEvent)), CL_SUBMITTED);
  EXPECT_OK(clSetUserEventStatus(gate, CL_COMPLETE));
  EXPECT_THAT(Read(buffer), ElementsAre(3));
}

TEST_F(Events, AFailureReachesTheCommandsThatWaitForIt) {
  cl_mem buffer = MakeBuffer({0});
  cl_event gate = MakeUserEvent();
  cl_event event = Store(queue_, buffer, 1, gate);
  Watch(event, CL_COMPLETE);
  EXPECT_OK(clSetUserEventStatus(gate, -1));
  EXPECT_THAT(seen_, ElementsAre(CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST));
  char byte = 0;
  EXPECT_EQ(clEnqueueReadBuffer(queue_, buffer, CL_TRUE, 0, 1, &byte, 1, &event, nullptr),
            CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST);
  EXPECT_THAT(Read(buffer), ElementsAre(0));
}

TEST_F(Events, AWaitEndsWhenAnotherThreadSetsTheUserEvent) {
  cl_mem buffer = MakeBuffer({0});
  for (cl_uchar round = 1; round <= 100; ++round) {
    cl_event gate = MakeUserEvent();
    cl_event event = Store(queue_, buffer, round, gate);
    std::thread opener([&] { clSetUserEventStatus(gate, CL_COMPLETE); });
    EXPECT_OK(round % 2 == 0 ? clFinish(queue_) : clWaitForEvents(1, &event));
    EXPECT_EQ(StatusOf(event), CL_COMPLETE);
    opener.join();
  }
}

TEST_F(Events, DeferredCommandsWaitForAFlushAndTheirCallbacksMayCallOpenCl) {
  Use("Deferring");
  cl_mem buffer = MakeBuffer({0});
  cl_event first = Store(queue_, buffer, 1);
  cl_uchar byte = 0;
  EXPECT_OK(clEnqueueReadBuffer(queue_, buffer, CL_FALSE, 0, 1, &byte, NO_EVENTS));
  cl_event gate = MakeUserEvent();
  Store(queue_, buffer, 2, gate);
  const auto open = [](cl_event, cl_int, void* user_event) {
    clSetUserEventStatus(static_cast<cl_event>(user_event), CL_COMPLETE);
  };
  EXPECT_OK(clSetEventCallback(first, CL_COMPLETE, open, gate));
  EXPECT_EQ(StatusOf(first), CL_QUEUED);
  EXPECT_EQ(byte, 0);
  EXPECT_THAT(Read(buffer), ElementsAre(2));
  EXPECT_EQ(byte, 1);
}

TEST_F(Events, ProfilingNeedsItsQueuePropertyAndFollowsTheWork) {
  cl_ulong time = 0;
  EXPECT_EQ(clGetEventProfilingInfo(Store(queue_, MakeBuffer({0}), 1), CL_PROFILING_COMMAND_END,
                                    sizeof(time), &time, nullptr),
            CL_PROFILING_INFO_NOT_AVAILABLE);
  const size_t items[] = {4, 5};
  cl_event event = nullptr;
  EXPECT_OK(clEnqueueNDRangeKernel(MakeQueue(CL_QUEUE_PROFILING_ENABLE),
                                   MakeKernel("kernel void k() {}"), 2, nullptr, items, nullptr, 0,
                                   nullptr, &event));
  std::vector<cl_ulong> times;
  for (cl_uint name = CL_PROFILING_COMMAND_QUEUED; name <= CL_PROFILING_COMMAND_COMPLETE; ++name)
    times.push_back(ValueFrom<cl_ulong>(clGetEventProfilingInfo, event, name));
  EXPECT_TRUE(std::ranges::is_sorted(times));
  EXPECT_EQ(times[3] - times[2], 20'000U);
  EXPECT_OK(clGetHostTimer(device_, &time));
  EXPECT_GT(time, times[3]);
}

TEST_F(Events, ACommandKeepsItsObjectsUntilItHasRun) {
  cl_context context = clCreateContext(nullptr, 1, &device_, nullptr, nullptr, nullptr);
  bool is_destroyed = false;
  EXPECT_OK(clSetContextDestructorCallback(
      context, [](cl_context, void* flag) { *static_cast<bool*>(flag) = true; }, &is_destroyed));
  EXPECT_OK(clRetainContext(context));
  EXPECT_EQ(ValueFrom<cl_uint>(clGetContextInfo, context, CL_CONTEXT_REFERENCE_COUNT), 2U);
  cl_command_queue queue = clCreateCommandQueue(context, device_, 0, nullptr);
  char byte = 7;
  cl_mem buffer = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, 1, &byte, nullptr);
  cl_event gate = clCreateUserEvent(context, nullptr);
  byte = 0;
  EXPECT_OK(clEnqueueReadBuffer(queue, buffer, CL_FALSE, 0, 1, &byte, 1, &gate, nullptr));
  EXPECT_OK(clReleaseMemObject(buffer));
  EXPECT_OK(clReleaseCommandQueue(queue));
  EXPECT_OK(clReleaseContext(context));
  EXPECT_OK(clReleaseContext(context));
  EXPECT_EQ(clReleaseContext(context), CL_INVALID_CONTEXT);
  EXPECT_OK(clSetUserEventStatus(gate, CL_COMPLETE));
  EXPECT_EQ(byte, 7);
  EXPECT_FALSE(is_destroyed);
  EXPECT_OK(clReleaseEvent(gate));
  EXPECT_TRUE(is_destroyed);
}

}  // namespace
}  // namespace switchyard::test
