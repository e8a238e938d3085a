// The commands of one queue whose times have not been read yet.
//
// They are polled by the program's own threads, after calls that wait. A callback from the driver
// would not do, since the driver must not be asked for the times from there.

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

// It holds one reference to its event.
struct Command {
  Command* next = nullptr;
  cl_event event = nullptr;
  uint64_t call_ended = 0;
  Text kernel;
  CommandTimesEvent record;
  HeldEvent shared;  // Its key is zero unless the program has the event too.
};

// The values are bits, so that the requests of several threads add up.
enum class Effort : uint8_t {
  kIfMany = 0,    // After an enqueue: just enough to keep the list short.
  kFinished = 2,  // Those that have finished.
  // Also those with a callback of the program's. A driver may keep such an event locked while the
  // callback waits for this thread, so it is asked only where the program has waited anyway.
  kAfterWait = 4,
  kLetGo = 8,  // All of them. Those that have not finished get no times.
};

// Any thread may add. One thread at a time has the turn to poll, and the others leave their request
// with it and go on.
class PendingCommands {
 public:
  // Only while it is empty.
  void Reset(uint32_t queue, bool is_in_order, uint32_t device, std::string_view device_name);

  bool empty() const { return count_ == 0; }

  // Takes a command from the heap.
  void Add(Command* command);

  // Records the finished commands, and releases their events. Inside a callback it does nothing.
  void Collect(Effort effort);

 private:
  void TakeArrivals();
  void Append(Command* command);
  Command* TakeFirst();
  void Poll(uint32_t requests);
  void Record(Command& command, cl_int status);

  std::atomic<uint32_t> turn_ = 0;  // One bit for whether it is taken, and the Efforts asked for.
  std::atomic<size_t> count_ = 0;
  std::atomic<Command*> arrivals_ = nullptr;  // Newest first.

  // For the thread that has the turn.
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
