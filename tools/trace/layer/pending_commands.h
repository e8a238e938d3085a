// The commands of one queue whose times have not been read yet.
//
// They are polled by the program's own threads, after calls that wait. A driver's callbacks would
// come later than the program's wait returns, and so often after its exit.

#ifndef SWITCHYARD_TOOLS_TRACE_LAYER_PENDING_COMMANDS_H_
#define SWITCHYARD_TOOLS_TRACE_LAYER_PENDING_COMMANDS_H_

#include <atomic>
#include <cstdint>

#include "loader/abi/opencl.h"
#include "loader/base/fixed_text.h"
#include "loader/base/text.h"
#include "tools/trace/layer/timeline.h"

namespace switchyard::trace {

// It holds one reference to its event.
struct Command {
  Command* next;
  cl_event event;
  uint64_t call_ended;
  Text kernel;
  CommandRecord record;
  bool has_callback = false;
};

// The values are bits, so that the wishes of several threads add up.
enum class Effort : uint8_t {
  kIfMany = 0,    // After an enqueue: just enough to keep the list short.
  kUsual = 2,     // After a wait.
  kThorough = 4,  // Looks at every command.
  // For a queue that the program has let go: the driver is to call back for what is unfinished.
  // Holding its events longer would put off the destructor callbacks that a program may wait for.
  kHandOver = 8,
};

// Any thread may add. One thread at a time has the turn to poll, and the others leave their wish
// with it and go on.
class PendingCommands {
 public:
  // Only while it is empty.
  void Reset(uint32_t queue, bool is_in_order, std::string_view device);

  bool empty() const { return count_ == 0; }

  // Takes a command from the heap.
  void Add(Command* command);

  // Records the finished commands, and releases their events.
  void Collect(Effort effort);

  // The driver's count for an event of this queue, less any reference of ours. This alone waits
  // for its turn.
  cl_int ProgramsReferenceCount(cl_event event, size_t size, void* value, size_t* size_ret);

 private:
  void TakeArrivals();
  void Append(Command* command);
  Command* TakeFirst();
  void Poll(uint32_t wishes);
  void Record(Command& command, cl_int status);
  void HandOverToDriver();
  void EndTurn();

  std::atomic<uint32_t> turn_ = 0;  // One bit for whether it is taken, and the Efforts wished for.
  std::atomic<size_t> count_ = 0;
  std::atomic<Command*> arrivals_ = nullptr;  // Newest first.

  // For the thread that has the turn.
  Command* first_ = nullptr;
  Command* last_ = nullptr;
  size_t listed_ = 0;
  uint32_t queue_ = 0;
  bool is_in_order_ = false;
  FixedText<127> device_;
  Timeline timeline_;
};

}  // namespace switchyard::trace

#endif  // SWITCHYARD_TOOLS_TRACE_LAYER_PENDING_COMMANDS_H_
