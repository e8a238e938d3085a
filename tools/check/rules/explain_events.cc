// Explains why a call that uses OpenCL events, a wait list or a wait has failed.

#include "tools/check/rules/explanations.h"
#include "tools/check/rules/formatting.h"
#include "tools/check/state/commands.h"
#include "tools/trace/names/constants.h"

namespace switchyard::check {
namespace {

cl_int StatusOf(cl_event event) {
  return Ask<cl_int>(below.clGetEventInfo, event, CL_EVENT_COMMAND_EXECUTION_STATUS);
}

// Checks that each list of handles agrees with its count: both are given, or neither is.
void ExplainLists(const CheckedCall& call, Explanations& found) {
  const trace::Function& function = call->function();
  for (size_t index = 1; index < function.parameter_count; ++index) {
    const trace::Parameter& list = function.parameters[index];
    if (list.role != Role::kObjectList) continue;
    const std::string_view length = function.parameters[index - 1].name;
    const auto count = call.Get<cl_uint>(index - 1);
    const bool is_given = call.Get<void*>(index) != nullptr;
    const Rule rule = list.kind == ObjectKind::kEvent ? Rule::kWaitList : Rule::kMissingValue;
    const cl_int error =
        list.name == "event_wait_list" ? CL_INVALID_EVENT_WAIT_LIST : CL_INVALID_VALUE;
    if (count == 0 && list.name == "event_list") {
      found.Add(rule, error, Format("{} is 0, and there must be an event to wait for", {length}));
    } else if (count == 0 && is_given) {
      found.Add(rule, error, Format("{} is 0, so {} must be NULL", {length, list.name}));
    } else if (count != 0 && !is_given) {
      found.Add(rule, error, Format("{} is {}, and {} is NULL", {length, count, list.name}));
    }
  }
}

void AddOrigin(cl_event handle, Notes& notes) {
  const Locked locked(objects_lock);
  const Object* event = FindAny(handle);
  if (event == nullptr) return;
  const EventState& state = event->state.event;
  if (const Object* user_event = state.user_event.Get())
    notes.Add(user_event->state.event.set_at, "the status of a user event was set here");
  if (!state.is_user_event)
    notes.Add(state.command.call_site,
              Format("the event is that of {}, enqueued here", {NameOf(state.command)}));
}

void ExplainFailedEvents(const CheckedCall& call, Explanations& found) {
  for (const char* name : {"event_list", "event_wait_list"}) {
    const size_t list = call->function().Find(name);
    for (size_t item = 0; list != trace::kNoParameter && item < call->CountHandles(list); ++item) {
      auto* event = static_cast<cl_event>(call->HandleAt(list, item));
      const cl_int status = StatusOf(event);
      if (status >= 0) continue;
      AddOrigin(event, found
                           .Add(Rule::kFailedCommand, CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST,
                                Format("the event in {}[{}] has failed, with status {}",
                                       {name, item, trace::DescribeError(status).view()}))
                           .notes);
    }
  }
}

// A GPU driver reports a kernel's fault in a later call, and usually fails every call on the same
// context from then on.
void ExplainLateFailure(const CheckedCall& call, Explanations& found) {
  const Object* first = call.ObjectAt(0);
  const cl_int error = call->error();
  // NVIDIA's driver returns this error for an illegal address.
  constexpr cl_int kIllegalAddress = -9999;
  const bool may_be_late = error == CL_OUT_OF_RESOURCES || error == CL_INVALID_COMMAND_QUEUE ||
                           error == kIllegalAddress ||
                           error == CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST;
  if (!may_be_late || first == nullptr || first->context == nullptr) return;
  const Stack* call_site = call.call_site();
  const Locked locked(objects_lock);
  const Stack*& failed_at = first->context->state.context.device_failed_at;
  if (failed_at != nullptr && failed_at != call_site) {
    found.Add(Rule::kFailedCommand, error, Text("an earlier command has failed on the device"))
        .FollowsFrom(failed_at, "the failure that was seen here");
    return;
  }
  if (first->kind != ObjectKind::kQueue || !call->Waits()) return;
  const QueueState& queue = first->state.queue;
  const auto is_unfinished_kernel = [&](const Command& command) {
    return command.kernel != nullptr && command.number > queue.known_finished;
  };
  if (std::ranges::none_of(queue.recent, is_unfinished_kernel)) return;
  failed_at = call_site;
  DescribeUnfinished(
      queue, "the cause may be",
      found
          .Add(
              Rule::kFailedCommand, error,
              Text(
                  "a command has failed on the device. A kernel that accesses memory outside its "
                  "buffers can cause this, and --bounds finds a kernel that writes just past them"))
          .notes);
}

void ExplainProfiling(const CheckedCall& call, Explanations& found) {
  if (call->error() != CL_PROFILING_INFO_NOT_AVAILABLE) return;
  auto* event = call.Get<cl_event>("event");
  const Object* known = call.ObjectAt(0);
  const auto add = [&](const char* why) -> Finding& {
    return found.Add(Rule::kNoProfiling, CL_PROFILING_INFO_NOT_AVAILABLE, Text(why));
  };
  if (known != nullptr && known->state.event.is_user_event) {
    add("a user event has no profiling times").notes.Add(known->created_at, "it was created here");
    return;
  }
  auto* queue = Ask<cl_command_queue>(below.clGetEventInfo, event, CL_EVENT_COMMAND_QUEUE);
  if (queue == nullptr) return;
  const auto bits =
      Ask<cl_command_queue_properties>(below.clGetCommandQueueInfo, queue, CL_QUEUE_PROPERTIES);
  if ((bits & CL_QUEUE_PROFILING_ENABLE) == 0) {
    add("the event's queue was created without CL_QUEUE_PROFILING_ENABLE")
        .notes.Add(known != nullptr && known->owner ? known->owner->created_at : nullptr,
                   "the queue was created here");
  } else if (StatusOf(event) >= CL_COMPLETE) {
    // CL_COMPLETE counts too: the command may have finished since the driver refused the query.
    AddOrigin(event, add("the command had not finished. Wait for its event first").notes);
  }
}

void ExplainUserEvent(const CheckedCall& call, Explanations& found) {
  const Object* event = call.ObjectAt(0);
  if (call->slot() != SLOT_OF(clSetUserEventStatus) || event == nullptr) return;
  if (const auto status = call.Get<cl_int>("execution_status"); status > CL_COMPLETE) {
    found.Add(Rule::kUserEvent, CL_INVALID_VALUE,
              Format("execution_status is {}, and must be CL_COMPLETE or negative", {status}));
  }
  const Locked locked(objects_lock);
  const EventState& state = event->state.event;
  if (!state.is_user_event) {
    found
        .Add(Rule::kUserEvent, CL_INVALID_EVENT,
             Text("this is a command's event, and not a user event"))
        .notes.Add(event->created_at, "it was created here");
  } else if (!state.is_unset) {
    found
        .Add(Rule::kUserEvent, CL_INVALID_OPERATION,
             Text("a user event's status can be set only once"))
        .notes.Add(state.set_at, "it was set here");
  }
}

}  // namespace

void ExplainEvents(const CheckedCall& call, Explanations& found) {
  if (call->function().parameter_count == 0) return;
  ExplainLists(call, found);
  ExplainFailedEvents(call, found);
  ExplainProfiling(call, found);
  ExplainUserEvent(call, found);
  ExplainLateFailure(call, found);
}

}  // namespace switchyard::check
