// Turns the calls that were in progress when a process crashed or hung into findings, and adds up
// the leaks of all processes.

#include "tools/cldoctor/check/exit_findings.h"

#include "tools/cldoctor/system/host.h"
#include "tools/trace/names/functions.h"

namespace switchyard::doctor {
namespace {

using check::Rule;

Finding WithRule(Finding finding, Rule rule, std::string message) {
  finding.rule = rule;
  finding.message = std::move(message);
  return finding;
}

bool WaitsForKernel(const Finding& finding) {
  return std::ranges::any_of(finding.notes, [](const Note& note) {
    return note.message.starts_with("it waits for kernel ");
  });
}

Finding AboutInterruptedCall(const CheckedProcess& process, const CallInProgress& call,
                             const Ending& program_exit) {
  const bool is_program = process.id == program_exit.process;
  const std::string when = fmt::format("while thread {} was in this call", call.thread);
  if (is_program && program_exit.kind == Ending::Kind::kKilled && !program_exit.is_crash) {
    Finding finding =
        WithRule(call.finding, Rule::kHang,
                 fmt::format("the program was stopped by {} {}", program_exit.words, when));
    finding.is_warning = true;
    return finding;
  }
  const std::string what = !is_program ? fmt::format("process {} ended", process.id)
                           : program_exit.is_crash
                               ? "the program crashed with " + program_exit.words
                               : "the program ended with " + program_exit.words;
  Finding finding = WithRule(call.finding, Rule::kCrash, fmt::format("{} {}", what, when));
  if (WaitsForKernel(finding))
    finding.message +=
        ". On a CPU device, a kernel that accesses memory outside its buffers can cause this";
  // A program that succeeded may have killed its own worker process on purpose.
  finding.is_warning = program_exit.status == 0;
  return finding;
}

}  // namespace

HangDetector::HangDetector(unsigned seconds) : seconds_(seconds), progress_seen_(Milliseconds()) {}

bool HangDetector::IsHung(const Listener& listener) {
  const int64_t now = Milliseconds();
  if (std::exchange(progress_, listener.progress()) != listener.progress()) progress_seen_ = now;
  int64_t since = progress_seen_;
  for (const auto& [key, process] : listener.processes()) {
    if (!process.is_running) continue;
    for (const CallInProgress& call : process.calls) since = std::min(since, call.first_seen);
  }
  return now - since >= int64_t{seconds_} * 1000;
}

std::vector<Finding> HangDetector::Findings(const Listener& listener) const {
  std::vector<Finding> findings;
  for (const auto& [key, process] : listener.processes()) {
    if (!process.is_running) continue;
    for (const CallInProgress& call : process.calls) {
      const double seconds = static_cast<double>(Milliseconds() - call.first_seen) / 1000;
      findings.push_back(WithRule(
          call.finding, Rule::kHang,
          fmt::format("the program hangs, and thread {} has been in this call for {:.0f} s",
                      call.thread, seconds)));
    }
  }
  if (findings.empty()) {
    findings.push_back(WithRule(
        {}, Rule::kHang,
        fmt::format(
            "the program has made no progress with OpenCL for {} s, and no thread is in a call",
            seconds_)));
  }
  return findings;
}

std::vector<Finding> FindCrashes(const Listener& listener, const Ending& program_exit) {
  std::vector<Finding> findings;
  bool is_explained = false;
  for (const auto& [key, process] : listener.processes()) {
    const bool is_program = process.id == program_exit.process;
    const bool was_aborted = process.exit && process.exit->is_abort;
    is_explained |= was_aborted;
    if (was_aborted || (process.is_running && !is_program) ||
        (is_program && program_exit.status == 0))
      continue;
    for (const CallInProgress& call : process.calls) {
      // A program may exit while its other threads wait. A driver may exit inside a call.
      const bool has_exited = process.exit && !(is_program && program_exit.is_crash);
      if (has_exited && (call.thread != process.exiting_thread || program_exit.status == 0))
        continue;
      findings.push_back(AboutInterruptedCall(process, call, program_exit));
      is_explained |= is_program;
    }
  }
  if (program_exit.is_crash && !is_explained) {
    findings.push_back(
        WithRule({.process = program_exit.process}, Rule::kCrash,
                 fmt::format("the program crashed with {}, and no thread was in an OpenCL call",
                             program_exit.words)));
  }
  return findings;
}

std::vector<Finding> FindLeaks(const Listener& listener) {
  // The processes of one program leak at the same call sites, so their leaks are added together.
  std::map<std::pair<uint64_t, std::string>, std::pair<uint32_t, check::LeakEvent>> totals;
  for (const auto& [process_key, process] : listener.processes()) {
    for (const auto& [key, leak] : process.leaks) {
      auto& [first_process, total] =
          totals.try_emplace(key, process.id, check::LeakEvent{leak.stack, leak.slot})
              .first->second;
      total.count += leak.count;
      total.bytes += leak.bytes;
    }
  }
  std::vector<Finding> findings;
  for (const auto& [key, entry] : totals) {
    const auto& [process, leak] = entry;
    if (leak.count <= 0) continue;
    findings.push_back({.rule = Rule::kLeak,
                        .is_warning = true,
                        .process = process,
                        .function = std::string(trace::DescribeFunction(leak.slot).name),
                        .message = fmt::format(
                            "{}{} created here {} never released", Count(leak.count, key.second),
                            leak.bytes > 0 ? fmt::format(" ({} bytes)", leak.bytes) : "",
                            leak.count == 1 ? "was" : "were"),
                        .stack_id = leak.stack});
  }
  return findings;
}

}  // namespace switchyard::doctor
