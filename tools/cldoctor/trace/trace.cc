// Implements the three modes of `cldoctor trace`: tracing a program, summarising a saved timeline,
// and completing a trace. It also tells the user what is missing from a trace.

#include "tools/cldoctor/trace/trace.h"

#include "loader/os/process.h"
#include "loader/settings/patterns.h"
#include "nlohmann/json.hpp"
#include "tools/cldoctor/layers/layered_run.h"
#include "tools/cldoctor/layers/output_file.h"
#include "tools/cldoctor/trace/conversion.h"
#include "tools/cldoctor/trace/saved_timeline.h"
#include "tools/cldoctor/trace/summary.h"
#include "tools/trace/json/completion.h"
#include "tools/trace/names/functions.h"

namespace switchyard::doctor {
namespace {

void WarnOfUselessPatterns(const std::string& patterns) {
  for (const std::string& pattern : Split(patterns, ',')) {
    bool matches = false;
    for (uint32_t slot = 0; slot < kSlotCount; ++slot)
      matches = matches || MatchesPattern(pattern, trace::DescribeFunction(slot).name);
    if (!matches)
      Complain(fmt::format("--only={} matches no function, as clEnqueue* would", pattern));
  }
}

// Returns sentences that say what is missing from the trace.
Strings GapsIn(const TraceOptions& options, const LayeredRun& run, const Reading& reading,
               const Totals& totals) {
  Strings gaps = run.Gaps();
  if (reading.damaged_files != 0)
    gaps.push_back(Count(reading.damaged_files, "event file") + " could not be read to the end");
  for (const uint32_t process : reading.running_processes)
    gaps.push_back(
        fmt::format("process {} is still running, and its later calls are not traced", process));
  uint64_t unseen = 0;
  for (const auto& [id, process] : totals) unseen += process.CountUnseenCommands();
  if (IsInterrupted()) {
    gaps.emplace_back("interrupted, so the remaining events are left out");
  } else if (options.times_devices && unseen != 0) {
    gaps.push_back(
        fmt::format("no device time for {}: not seen to finish, or on a queue with no profiling",
                    Count(unseen, "command")));
  }
  return gaps;
}

bool HasCalls(const Totals& totals) {
  return std::ranges::any_of(totals, [](const auto& entry) {
    return !entry.second.functions.empty() || !entry.second.unfinished_calls.empty();
  });
}

}  // namespace

int RunTraced(const TraceOptions& options, const Strings& command) {
  WarnOfUselessPatterns(options.only);
  std::optional<OutputFile> timeline_file;
  std::optional<OutputFile> json_file;
  if (!options.file.empty()) timeline_file.emplace(options.file);
  if (!options.json_file.empty()) json_file.emplace(options.json_file);

  LayeredRun run(kTraceLayer, command);
  const Ending ending = run.Run({{trace::kDeviceVariable, options.times_devices ? "1" : "0"},
                                 {trace::kOnlyVariable, options.only}});
  if (ending.kind != Ending::Kind::kExited) Complain(command[0] + ": " + ending.words);
  if (ending.kind == Ending::Kind::kNotStarted) return ending.status;

  std::optional<trace::TraceWriter> timeline;
  if (timeline_file) timeline.emplace(timeline_file->Begin(ending.process));
  Totals totals;
  const Reading reading =
      ConvertEventFiles(run.EventFiles(), timeline ? &*timeline : nullptr, totals);
  const os::Output errors = os::Output::Error();
  errors.Write(Summary(totals, Screen(errors)));
  if (!HasCalls(totals) && !run.HasLostTraceEvents() && !IsInterrupted())
    errors.Write(run.WhyNothingWasSeen(Screen(errors)));
  const Strings gaps = GapsIn(options, run, reading, totals);
  for (const std::string& gap : gaps) Complain(gap);
  if (timeline_file && timeline && timeline->failed()) {
    Complain(fmt::format("cannot write all of {}: it has {}, and lacks {}", timeline_file->path(),
                         Count(timeline->events_written(), "event"), timeline->events_lost()));
  }
  if (json_file) json_file->WriteJson(ending.process, SummaryAsJson(totals, gaps));
  return ending.status;
}

void SummariseTrace(const std::string& file, const std::string& json_file) {
  if (!json_file.empty() && RealPath(json_file) == RealPath(file))
    throw OwnFailure("--json would overwrite the timeline " + file);
  const Totals totals = ReadSavedTimeline(file);
  Print(totals.empty() ? "The timeline has no OpenCL calls.\n"
                       : Summary(totals, Screen(os::Output::Standard())));
  if (!json_file.empty())
    OutputFile(json_file).WriteJson(os::ProcessId(), SummaryAsJson(totals, {}));
}

void CompleteTrace(const std::string& file) {
  os::Path path;
  if (!Exists(file)) throw OwnFailure(file + " does not exist");
  if (const char* fault = trace::PrepareTrace(file.c_str(), path))
    throw OwnFailure(fmt::format("{} {}", file, fault));
  const trace::Completion completion = trace::CompleteTrace(path);
  if (completion.fault != nullptr) throw OwnFailure(fmt::format("{} {}", file, completion.fault));
  Print(fmt::format("Added {} to {}.\n", Count(completion.events_added, "event"), Printable(file)));
  if (completion.files_in_use != 0)
    Complain("a process is still recording, and will add its own calls when it exits");
  if (completion.files_damaged != 0)
    Complain(Count(completion.files_damaged, "event file") + " could not be read to the end");
  if (completion.files_of_other_versions != 0)
    Complain(
        "some event files are from another version of Switchyard, whose cldoctor can add them");
}

}  // namespace switchyard::doctor
