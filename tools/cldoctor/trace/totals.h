// Defines the totals that the summary of a trace shows for each process. Their size depends on the
// number of different functions, kernels and build logs, and not on the number of calls.

#ifndef SWITCHYARD_TOOLS_CLDOCTOR_TRACE_TOTALS_H_
#define SWITCHYARD_TOOLS_CLDOCTOR_TRACE_TOTALS_H_

#include <map>

#include "tools/cldoctor/system/text.h"

namespace switchyard::doctor {

template <typename Value>
using ByName = std::map<std::string, Value, std::less<>>;

struct FunctionTotals {
  uint64_t calls = 0;
  uint64_t failures = 0;
  uint64_t nanoseconds = 0;
  ByName<uint64_t> errors;
};

struct CommandTotals {
  uint64_t count = 0;
  uint64_t failures = 0;
  uint64_t timed = 0;
  uint64_t nanoseconds = 0;
  uint64_t longest = 0;
  uint64_t bytes = 0;
};

struct DeviceTotals {
  std::string name;
  ByName<CommandTotals> kernels;
  ByName<CommandTotals> other_commands;
  bool lacks_times = false;
};

struct FailedBuild {
  std::string device;
  std::string log;
  uint64_t count = 0;
};

struct Leak {
  uint64_t count = 0;
  uint64_t bytes = 0;
};

struct UnfinishedCall {
  std::string function;
  uint32_t thread = 0;
};

// One command, read from an event file or from a saved timeline.
struct FinishedCommand {
  uint32_t device = 0;
  std::string_view name;
  bool is_kernel = false;
  bool has_failed = false;
  bool lacks_times = false;
  uint64_t nanoseconds = 0;
  uint64_t bytes = 0;
};

struct ProcessTotals {
  // `error` is empty if the call succeeded.
  void AddCall(std::string_view function, uint64_t nanoseconds, std::string_view error);
  void AddCommand(const FinishedCommand& command);
  void AddFailedBuild(std::string_view device, std::string_view log);

  // Returns the number of commands that were enqueued, minus the number that were seen to finish.
  uint64_t CountUnseenCommands() const;

  std::string name;
  ByName<FunctionTotals> functions;
  std::vector<UnfinishedCall> unfinished_calls;
  std::map<uint32_t, DeviceTotals> devices;  // The key is the device's number in the trace.

  // Only the first kMostLogs different logs are kept. Failed builds with other logs are counted.
  static constexpr size_t kMostLogs = 100;
  std::vector<FailedBuild> failed_builds;
  uint64_t further_failed_builds = 0;

  ByName<Leak> leaks;  // The key is the kind of object, such as "buffer".
};

// The key is the process id.
using Totals = std::map<uint32_t, ProcessTotals>;

}  // namespace switchyard::doctor

#endif  // SWITCHYARD_TOOLS_CLDOCTOR_TRACE_TOTALS_H_
