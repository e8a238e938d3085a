// What the summary says, added up from records. It grows only with the program's live objects, and
// with the number of different kernels and logs.

#ifndef SWITCHYARD_TOOLS_CLDOCTOR_TRACE_TOTALS_H_
#define SWITCHYARD_TOOLS_CLDOCTOR_TRACE_TOTALS_H_

#include <map>
#include <unordered_map>

#include "tools/cldoctor/trace/reading.h"

namespace switchyard::doctor {

struct FunctionTotals {
  uint64_t calls = 0;
  uint64_t failures = 0;
  uint64_t nanoseconds = 0;
  std::map<int32_t, uint64_t> errors;
};

struct CommandTotals {
  uint64_t count = 0;
  uint64_t failures = 0;
  uint64_t nanoseconds = 0;
  uint64_t longest = 0;
  uint64_t bytes = 0;
};

using CommandsByName = std::map<std::string, CommandTotals, std::less<>>;

struct FailedBuild {
  std::string device;
  std::string log;
  uint64_t count = 0;
};

struct Leak {
  uint64_t count = 0;
  uint64_t bytes = 0;
};

class Totals {
 public:
  // Records come in the order of ReadRecords.
  void Add(uint32_t process, const AnyRecord& record);

  // By slot.
  const std::map<uint32_t, FunctionTotals>& functions() const { return functions_; }
  const CommandsByName& kernels() const { return kernels_; }
  const CommandsByName& other_commands() const { return other_commands_; }

  // The first kMostLogs that differ, and the number of the other failures.
  static constexpr size_t kMostLogs = 100;
  const std::vector<FailedBuild>& failed_builds() const { return failed_builds_; }
  uint64_t further_failed_builds() const { return further_failed_builds_; }

  // By noun.
  std::map<std::string, Leak> Leaks() const;

  // Those that were enqueued, less those that have a record.
  uint64_t UntimedCommands() const;

 private:
  struct LiveObject {
    std::string noun;
    uint64_t bytes = 0;
    uint64_t references = 0;
  };

  void Take(const trace::CallRecord& call);
  void Take(const trace::CommandRecord& command);
  void Take(const trace::ObjectRecord& object);
  void Take(const trace::BuildLogRecord& build);
  void Take(const trace::TrackRecord& /*track*/) {}

  std::map<uint32_t, FunctionTotals> functions_;
  CommandsByName kernels_;
  CommandsByName other_commands_;
  uint64_t commands_recorded_ = 0;
  std::vector<FailedBuild> failed_builds_;
  uint64_t further_failed_builds_ = 0;

  uint32_t process_ = 0;
  std::unordered_map<uint64_t, LiveObject> live_objects_;  // Of that process, by handle.
  std::map<std::string, Leak> leaks_of_earlier_processes_;
};

}  // namespace switchyard::doctor

#endif  // SWITCHYARD_TOOLS_CLDOCTOR_TRACE_TOTALS_H_
