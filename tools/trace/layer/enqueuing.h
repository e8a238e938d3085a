// Sets up the timing of the command that a call enqueues.

#ifndef SWITCHYARD_TOOLS_TRACE_LAYER_ENQUEUING_H_
#define SWITCHYARD_TOOLS_TRACE_LAYER_ENQUEUING_H_

#include "tools/trace/intercept/call.h"
#include "tools/trace/layer/queues.h"

namespace switchyard::trace {

// For any recorded call, construct this before Call::Run, and call KeepForTiming afterwards. It
// does nothing for a call that enqueues no command.
class CommandTimer {
 public:
  // Makes sure that a command that is to be timed gets a cl_event.
  explicit CommandTimer(Call& call) : call_(call) {
    if (call.function().enqueues_command) Prepare();
  }
  CommandTimer(const CommandTimer&) = delete;
  CommandTimer& operator=(const CommandTimer&) = delete;

  // Keeps the command until its times can be read. Returns false if the command is not timed.
  bool KeepForTiming(uint64_t call_began, uint64_t call_ended) {
    return call_.function().enqueues_command && AddPendingCommand(call_began, call_ended);
  }

  // Valid after KeepForTiming. Empty unless the call launches a kernel.
  std::string_view kernel_name() const { return Head(kernel_name_, kLongestString); }

 private:
  void Prepare();
  bool AddPendingCommand(uint64_t call_began, uint64_t call_ended);

  Call& call_;
  Queue* queue_ = nullptr;  // Null unless the command is to be timed.
  cl_event own_event_ = nullptr;
  Text kernel_name_;
};

}  // namespace switchyard::trace

#endif  // SWITCHYARD_TOOLS_TRACE_LAYER_ENQUEUING_H_
