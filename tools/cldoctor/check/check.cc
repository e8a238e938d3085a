// Runs a program under the check layer, and prints the layer's findings while the program runs. At
// the end it adds crashes and leaks, and says what could not be checked.

#include "tools/cldoctor/check/check.h"

#include <tuple>

#include "nlohmann/json.hpp"
#include "tools/cldoctor/check/exit_findings.h"
#include "tools/cldoctor/check/presentation.h"
#include "tools/cldoctor/check/symbolizer.h"
#include "tools/cldoctor/layers/layered_run.h"
#include "tools/cldoctor/layers/output_file.h"

namespace switchyard::doctor {
namespace {

constexpr int kTimedOut = 124;  // As the timeout command reports it.

// Adds source lines to findings, prints each distinct finding once, and counts its repeats.
class Report {
 public:
  Report(const CheckOptions& options, const Listener& listener)
      : options_(options), listener_(listener) {}

  enum class Order : bool { kAsGiven, kByLine };
  void Add(std::vector<Finding> findings, Order order = Order::kAsGiven) {
    std::erase_if(findings, [&](const Finding& finding) {
      return Contains(options_.ignored_rules, NameOf(finding.rule));
    });
    AddLines(findings);
    const auto line_of = [](const Finding& finding) {
      const Frame first = finding.stack.empty() ? Frame() : finding.stack[0];
      return std::tuple(first.module, first.file, first.line, finding.stack_id, finding.message);
    };
    if (order == Order::kByLine) std::ranges::sort(findings, {}, line_of);
    for (Finding& finding : findings) AddOne(std::move(finding));
  }

  // Call this only at the end, since a repeat may be read before the finding that it repeats.
  void CountRepeats(const std::map<uint64_t, uint64_t>& repeats) {
    for (const auto& [id, count] : repeats) {
      if (const auto known = by_id_.find(id); known != by_id_.end())
        findings_[known->second].count += count;
    }
  }

  const std::vector<Finding>& findings() const { return findings_; }
  const Screen& screen() const { return screen_; }

  std::string AdviceOnLines() const {
    const auto has_line = [](const Finding& finding) {
      return finding.stack.empty() || finding.stack[0].line != 0;
    };
    if (std::ranges::all_of(findings_, has_line)) return {};
    return symbolizer_.has_tool()
               ? "for source lines in place of offsets, build the code that makes these calls with "
                 "-g"
               : "for source lines, put llvm-symbolizer or addr2line on PATH, and build with -g";
  }

 private:
  void AddLines(std::vector<Finding>& findings) {
    std::vector<const CallStack*> stacks;
    for (const Finding& finding : findings) {
      stacks.push_back(&listener_.StackOf(finding.stack_id));
      for (const Note& note : finding.notes) stacks.push_back(&listener_.StackOf(note.stack_id));
    }
    symbolizer_.Prefetch(stacks);
    for (Finding& finding : findings) {
      finding.stack = symbolizer_.Symbolize(listener_.StackOf(finding.stack_id));
      for (Note& note : finding.notes)
        note.stack = symbolizer_.Symbolize(listener_.StackOf(note.stack_id));
    }
  }

  // Prints the finding unless it is a duplicate. A finding from another process may have the same
  // id. A finding from another address on the same source line may have the same text.
  void AddOne(Finding finding) {
    const std::string text = FindingAsText(finding, screen_);
    const auto same_id = finding.id != 0 ? by_id_.find(finding.id) : by_id_.end();
    const size_t index = same_id != by_id_.end()
                             ? same_id->second
                             : by_text_.try_emplace(text, findings_.size()).first->second;
    by_id_[finding.id] = index;
    if (index != findings_.size()) {
      ++findings_[index].count;
      return;
    }
    os::Output::Error().Write(text);
    findings_.push_back(std::move(finding));
  }

  const CheckOptions& options_;
  const Listener& listener_;
  const Screen screen_{os::Output::Error()};
  Symbolizer symbolizer_;
  std::vector<Finding> findings_;
  std::map<uint64_t, size_t> by_id_;
  std::map<std::string, size_t> by_text_;
};

// One sentence for each part of the run that was not checked, or whose findings are not shown.
Strings GapsIn(const LayeredRun& run, const Listener& listener, const Ending& program_exit,
               bool was_stopped) {
  Strings gaps = run.Gaps();
  uint64_t unguarded = 0;
  uint64_t dropped = 0;
  for (const auto& [key, process] : listener.processes()) {
    if (process.is_running && !was_stopped)
      gaps.push_back(fmt::format(
          "process {} is still running, and its later findings are not shown", process.id));
    if (process.id == program_exit.process && program_exit.status == 0 && !process.exit &&
        !process.is_running)
      gaps.emplace_back(
          "the program ended without exit's clean-up, so objects that it never released are not "
          "shown");
    unguarded += process.exit.value_or(check::ExitEvent()).unguarded_launches;
    dropped += process.exit.value_or(check::ExitEvent()).dropped_findings;
  }
  if (unguarded != 0)
    gaps.push_back(
        fmt::format("--bounds could not guard every buffer of {}",
                    unguarded == 1 ? "1 launch" : fmt::format("{} launches", unguarded)));
  if (dropped != 0)
    gaps.push_back(fmt::format("{} past the limit are not shown", Count(dropped, "finding")));
  if (listener.damaged_files() != 0)
    gaps.push_back(Count(listener.damaged_files(), "event file") + " could not be read to the end");
  return gaps;
}

}  // namespace

int RunChecked(const CheckOptions& options, const Strings& command) {
  std::optional<OutputFile> json;
  if (!options.json_file.empty()) json.emplace(options.json_file);

  LayeredRun run(kCheckLayer, command);
  Listener listener;
  Report report(options, listener);
  std::optional<HangDetector> hangs;
  if (options.timeout_seconds) hangs.emplace(*options.timeout_seconds);
  bool has_hung = false;
  const auto watch = [&] {
    listener.ReadNewEvents(run.EventFiles());
    has_hung = hangs && hangs->IsHung(listener);
    report.Add(listener.TakeFindings(/*is_last_time=*/has_hung));
    if (has_hung) {
      // A child process may have crashed before this one hung.
      report.Add(FindCrashes(listener, {.status = kTimedOut}));
      report.Add(hangs->Findings(listener));
    }
    return has_hung ? NextStep::kKill : NextStep::kContinue;
  };
  const Ending program_exit = run.Run({{check::kBoundsVariable, options.checks_bounds ? "1" : "0"},
                                       {check::kAbortVariable, options.aborts ? "1" : "0"},
                                       {check::kIgnoreVariable, Join(options.ignored_rules, ",")}},
                                      watch);
  if (program_exit.kind == Ending::Kind::kNotStarted) {
    Complain(command[0] + ": " + program_exit.words);
    return program_exit.status;
  }

  listener.ReadNewEvents(run.EventFiles());
  report.Add(listener.TakeFindings(/*is_last_time=*/true));
  if (!has_hung) report.Add(FindCrashes(listener, program_exit));
  report.Add(FindLeaks(listener), Report::Order::kByLine);
  report.CountRepeats(listener.TakeRepeats());

  Strings gaps = GapsIn(run, listener, program_exit, has_hung);
  for (const std::string& gap : gaps) Complain(gap);
  if (const std::string advice = report.AdviceOnLines(); !advice.empty()) Complain(advice);
  // If the layer saw no calls, printing "0 errors" would wrongly suggest that the program is
  // correct.
  const bool has_seen_calls = !listener.processes().empty();
  if (!has_seen_calls) gaps.emplace_back("no OpenCL calls were checked");
  os::Output::Error().Write(has_seen_calls ? SummaryAsText(report.findings(), report.screen())
                                           : run.WhyNothingWasSeen(report.screen()));

  const int status = has_hung ? kTimedOut : program_exit.status;
  if (json) json->WriteJson(program_exit.process, FindingsAsJson(report.findings(), status, gaps));
  const bool has_error = !std::ranges::all_of(report.findings(), &Finding::is_warning);
  return status == 0 && has_error ? 1 : status;
}

}  // namespace switchyard::doctor
