// Holds the commands of one queue whose times have not been read yet.
//
// The program's own threads poll the commands, mainly after calls that wait. An event callback
// cannot do the job, because the layer must not query the driver for the times inside a callback.

#ifndef SWITCHYARD_TOOLS_TRACE_LAYER_PENDING_COMMANDS_H_
#define SWITCHYARD_TOOLS_TRACE_LAYER_PENDING_COMMANDS_H_

#include <atomic>
#include <cstdint>

#include "loader/abi/opencl.h"
#include "loader/base/fixed_text.h"
#include "loader/base/text.h"
#include "tools/trace/layer/held_events.h"
#include "tools/trace/layer/timeline.h"

namespace switchyard::trace {

// An enqueued command. It owns one reference to its cl_event.
struct Command {
  Command* next = nullptr;
  cl_event event = nullptr;
  uint64_t call_ended = 0;
  Text kernel;
  CommandTimesEvent trace_event;
  HeldEvent shared;  // The key is zero unless the program also has the cl_event.
};

// Which commands Collect handles. The values are bits, so that the requests of several threads can
// be combined.
enum class CollectMode : uint8_t {
  kIfLongList = 0,  // Finished commands, but only if the list is long. Used after an enqueue.
  kFinished = 2,    // Finished commands, except those whose event has a callback.
  // Finished commands, including those whose event has a callback from the program. A driver may
  // keep such an event locked while the callback waits for this thread. So the layer queries such
  // an event only after a call in which the program has waited anyway.
  kAfterWait = 4,
  kReleaseAll = 8,  // All commands. An unfinished command is released without being timed.
};

// Any thread may add commands. Only one thread polls at a time. If another thread calls Collect
// meanwhile, it leaves its request for the polling thread and returns at once.
class PendingCommands {
 public:
  // Prepares the object for a new queue. It must have no pending commands.
  void Reset(uint32_t queue, bool is_in_order, uint32_t device, std::string_view device_name);

  bool empty() const { return count_ == 0; }

  // Takes ownership of `command`, which must be on the heap.
  void Add(Command* command);

  // Records the finished commands, and releases their events. Inside a callback it does nothing.
  void Collect(CollectMode mode);

 private:
  void AppendNewlyAdded();
  void Append(Command* command);
  Command* TakeFirst();
  void Poll(uint32_t requests);
  void Record(Command& command, cl_int status);

  // One bit that says whether a thread is polling, and the bits of the requested CollectModes.
  std::atomic<uint32_t> poll_state_ = 0;
  std::atomic<size_t> count_ = 0;
  std::atomic<Command*> newly_added_ = nullptr;  // Added since the last poll, newest first.

  // Only the polling thread uses the remaining members.
  Command* first_ = nullptr;
  Command* last_ = nullptr;
  size_t listed_ = 0;
  uint32_t queue_ = 0;
  bool is_in_order_ = false;
  uint32_t device_ = 0;
  FixedText<127> device_name_;
  uint32_t named_tracks_ = 0;
  Timeline timeline_;
};

}  // namespace switchyard::trace

#endif  // SWITCHYARD_TOOLS_TRACE_LAYER_PENDING_COMMANDS_H_
