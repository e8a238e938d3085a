// The callbacks that the bridge makes in Wine's place.

#include <windows.h>

#include "tests/bridge/cases.h"

namespace switchyard::test {
namespace {

LONG calls_so_far = 0;

// What one callback was told.
struct Call {
  void Note(void* handle_given, cl_int status_given = 0) {
    handle = handle_given;
    status = status_given;
    order = InterlockedIncrement(&calls_so_far);
    SetEvent(done);
  }
  bool HasCome() const { return WaitForSingleObject(done, 0) == WAIT_OBJECT_0; }
  const Call& Wait() const {
    CHECK(WaitForSingleObject(done, 120'000) == WAIT_OBJECT_0);
    return *this;
  }

  HANDLE done = CreateEventW(nullptr, TRUE, FALSE, nullptr);
  void* handle = nullptr;
  cl_int status = 0;
  LONG order = 0;
};

template <typename Handle>
void CL_CALLBACK NoteHandle(Handle handle, void* call) {
  static_cast<Call*>(call)->Note(handle);
}

void CL_CALLBACK NoteStatus(cl_event event, cl_int status, void* call) {
  // The event must still be usable, even if the program has released it.
  CHECK(Info<cl_int>(clGetEventInfo, event, CL_EVENT_COMMAND_EXECUTION_STATUS) <= status);
  static_cast<Call*>(call)->Note(event, status);
}

// Returns once the bridge has looked at every callback that was waiting before this call.
void LetBridgePoll(const Session& session) {
  Call call;
  cl_event event = clCreateUserEvent(session.context, nullptr);
  CHECK_OK(clSetUserEventStatus(event, CL_COMPLETE));
  CHECK_OK(clSetEventCallback(event, CL_COMPLETE, NoteStatus, &call));
  CHECK_OK(clReleaseEvent(event));
  call.Wait();
}

void BuildCallback() {
  const Session session;
  Call good;
  cl_program program = session.NewProgram(kAddSource);
  CHECK_STATUS(clBuildProgram(program, 0, nullptr, "", nullptr, &good), CL_INVALID_VALUE);
  CHECK_OK(clBuildProgram(program, 0, nullptr, "", NoteHandle<cl_program>, &good));
  CHECK(good.Wait().handle == program);

  Call bad;
  program = session.NewProgram("no program");
  CHECK_STATUS(clBuildProgram(program, 0, nullptr, "", NoteHandle<cl_program>, &bad),
               CL_BUILD_PROGRAM_FAILURE);
  CHECK(bad.Wait().handle == program);
}

void EventCallbacks() {
  const Session session;
  cl_event gate = clCreateUserEvent(session.context, nullptr);
  cl_event marker = nullptr;
  CHECK_OK(clEnqueueMarkerWithWaitList(session.queue, 1, &gate, &marker));
  Call running;
  Call complete;
  CHECK_STATUS(clSetEventCallback(marker, CL_QUEUED, NoteStatus, &running), CL_INVALID_VALUE);
  CHECK_OK(clSetEventCallback(marker, CL_RUNNING, NoteStatus, &running));
  CHECK_OK(clSetEventCallback(marker, CL_COMPLETE, NoteStatus, &complete));
  CHECK_OK(clReleaseEvent(marker));
  LetBridgePoll(session);
  CHECK(!running.HasCome() && !complete.HasCome());
  CHECK_OK(clSetUserEventStatus(gate, CL_COMPLETE));
  CHECK(running.Wait().status == CL_RUNNING);
  CHECK(complete.Wait().status == CL_COMPLETE && complete.handle == marker);

  Call failed;
  cl_event doomed = clCreateUserEvent(session.context, nullptr);
  CHECK_OK(clSetEventCallback(doomed, CL_COMPLETE, NoteStatus, &failed));
  CHECK_OK(clSetUserEventStatus(doomed, -5));
  CHECK(failed.Wait().status < 0);
}

// The buffer's only command waits for a user event, in a queue that the program may have released.
void CheckThatDestructorsWaitForCommands(const Session& session, bool releases_queue) {
  Call first;
  Call second;
  cl_mem buffer = session.NewBuffer(4);
  CHECK_OK(clSetMemObjectDestructorCallback(buffer, NoteHandle<cl_mem>, &first));
  CHECK_OK(clSetMemObjectDestructorCallback(buffer, NoteHandle<cl_mem>, &second));
  cl_command_queue queue = clCreateCommandQueue(session.context, session.device, 0, nullptr);
  cl_event gate = clCreateUserEvent(session.context, nullptr);
  const cl_int number = 1;
  CHECK_OK(clEnqueueFillBuffer(queue, buffer, &number, 4, 0, 4, 1, &gate, nullptr));
  if (releases_queue) CHECK_OK(clReleaseCommandQueue(queue));
  CHECK_OK(clReleaseMemObject(buffer));
  LetBridgePoll(session);
  CHECK(!first.HasCome() && !second.HasCome());
  CHECK_OK(clSetUserEventStatus(gate, CL_COMPLETE));
  CHECK(first.Wait().handle == buffer);
  CHECK(second.Wait().order < first.order);
  CHECK_OK(clReleaseEvent(gate));
  if (!releases_queue) CHECK_OK(clReleaseCommandQueue(queue));
}

void DestructorCallbacks() {
  const Session session;
  CheckThatDestructorsWaitForCommands(session, /*releases_queue=*/false);
  CheckThatDestructorsWaitForCommands(session, /*releases_queue=*/true);

  Call context_ended;
  CHECK_OK(clSetContextDestructorCallback(session.context, NoteHandle<cl_context>, &context_ended));
  CHECK_OK(clReleaseContext(session.context));
  LetBridgePoll(session);
  CHECK(!context_ended.HasCome());
  CHECK_OK(clReleaseCommandQueue(session.queue));
  CHECK(context_ended.Wait().handle == session.context);
}

// The process must end although the bridge's thread is still at work.
void ExitWhilePolling() {
  const Session session;
  session.NewKernel(kAddSource, "add");
  Call never;
  CHECK_OK(clSetEventCallback(clCreateUserEvent(session.context, nullptr), CL_COMPLETE, NoteStatus,
                              &never));
  LetBridgePoll(session);
  CHECK(!never.HasCome());
}

constexpr Case kCases[] = {
    {"build_callback", BuildCallback},
    {"event_callbacks", EventCallbacks},
    {"destructor_callbacks", DestructorCallbacks},
    {"exit_while_polling", ExitWhilePolling},
};

}  // namespace

std::span<const Case> CallbackCases() { return kCases; }

}  // namespace switchyard::test
