// Reads the event files that the check layer writes, while the program is still running.

#ifndef SWITCHYARD_TOOLS_CLDOCTOR_CHECK_LISTENER_H_
#define SWITCHYARD_TOOLS_CLDOCTOR_CHECK_LISTENER_H_

#include <map>
#include <optional>
#include <unordered_map>

#include "tools/check/events/check_events.h"
#include "tools/cldoctor/check/finding.h"

namespace switchyard::doctor {

struct CallInProgress {
  uint32_t thread = 0;
  int64_t first_seen = 0;  // In milliseconds, on cldoctor's clock.
  Finding finding;         // Describes the call. It has no rule or message yet.
};

struct CheckedProcess {
  uint32_t id = 0;
  bool is_running = false;
  std::optional<check::ExitEvent> exit;
  uint32_t exiting_thread = 0;
  std::vector<CallInProgress> calls;
  std::map<std::pair<uint64_t, std::string>, check::LeakEvent> leaks;  // By stack and noun.
};

class Listener {
 public:
  // Reads the trace events that have been added to the files since the last call.
  void ReadNewEvents(const Strings& files);

  // Returns the findings that have not been taken yet, in the order in which they happened. A
  // finding's stacks may be in another file. Unless `is_last_time` is set, a finding is returned
  // only after all its stacks have been read.
  std::vector<Finding> TakeFindings(bool is_last_time);

  // Returns the counts of repeats that have not been taken yet, by the finding's id.
  std::map<uint64_t, uint64_t> TakeRepeats() { return std::exchange(repeats_, {}); }

  // The frames have only modules and offsets. The stack is empty if the id is unknown.
  const CallStack& StackOf(uint64_t id) const;

  // The key is the process id and the process token from the event file's header.
  const std::map<std::pair<uint32_t, uint32_t>, CheckedProcess>& processes() const {
    return processes_;
  }

  // A counter that grows as the program's calls return.
  uint64_t progress() const { return progress_; }

  size_t damaged_files() const;

 private:
  struct File {
    uint64_t bytes_read = 0;
    uint64_t progress = 0;
    bool has_ended = false;
    bool is_damaged = false;
    CheckedProcess* process = nullptr;
    std::map<uint64_t, CallInProgress> calls;  // By the time at which each began.
  };

  void Read(const std::string& path, File& file);

  std::map<std::string, File> files_;
  std::map<std::pair<uint32_t, uint32_t>, CheckedProcess> processes_;
  std::unordered_map<uint64_t, CallStack> stacks_;
  std::multimap<uint64_t, Finding> findings_;  // By time.
  std::map<uint64_t, uint64_t> repeats_;
  uint64_t progress_ = 0;
  std::vector<char> buffer_;
};

}  // namespace switchyard::doctor

#endif  // SWITCHYARD_TOOLS_CLDOCTOR_CHECK_LISTENER_H_
