// The part of a call that concerns the command that it enqueues.

#ifndef SWITCHYARD_TOOLS_TRACE_LAYER_ENQUEUING_H_
#define SWITCHYARD_TOOLS_TRACE_LAYER_ENQUEUING_H_

#include "tools/trace/intercept/call.h"
#include "tools/trace/layer/queues.h"

namespace switchyard::trace {

// Goes around Run, for any call that is recorded.
class Enqueuing {
 public:
  // Makes sure that a command that is to be timed has an event.
  explicit Enqueuing(Call& call) : call_(call) {
    if (call.function().enqueues_command) Prepare();
  }
  Enqueuing(const Enqueuing&) = delete;
  Enqueuing& operator=(const Enqueuing&) = delete;

  // Keeps the command until its times can be read. False if it is not timed.
  bool Follow(uint64_t call_began, uint64_t call_ended) {
    return call_.function().enqueues_command && FollowCommand(call_began, call_ended);
  }

  // After Follow. Empty unless the call is a launch.
  std::string_view kernel_name() const { return Head(kernel_name_, kLongestString); }

 private:
  void Prepare();
  bool FollowCommand(uint64_t call_began, uint64_t call_ended);

  Call& call_;
  Queue* queue_ = nullptr;  // Null unless the command is to be timed.
  cl_event own_event_ = nullptr;
  Text kernel_name_;
};

}  // namespace switchyard::trace

#endif  // SWITCHYARD_TOOLS_TRACE_LAYER_ENQUEUING_H_
