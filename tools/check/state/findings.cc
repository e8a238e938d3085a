// Reports findings, either as trace events for cldoctor or as text on stderr. Each distinct finding
// is reported once, and its repeats are counted.

#include "tools/check/state/findings.h"

#include <cstdlib>
#include <new>
#include <utility>

#include "loader/os/threads.h"
#include "tools/check/state/options.h"
#include "tools/trace/intercept/recorder.h"
#include "tools/trace/names/constants.h"

namespace switchyard::check {
namespace {

constexpr size_t kMostFindings = 10'000;

// After this many repeats of a finding, further repeats are sent to cldoctor in batches of this
// size.
constexpr uint64_t kRepeatsInBatch = 1024;

// A finding that has been reported. The key is the finding's id.
struct KnownFinding : trace::TableEntry {
  uint64_t repeats = 0;
  uint64_t unsent_repeats = 0;
};

constinit trace::Lock lock;
constinit trace::HashTable known_findings;
constinit std::atomic<bool> is_aborting = false;
constinit std::atomic<uint64_t> dropped_findings = 0;
constinit std::atomic<uint64_t> unguarded_launches = 0;

template <typename TraceEvent>
void Write(TraceEvent trace_event) {
  if (options.reports_to_cldoctor)
    trace::WriteTraceEvent(os::SystemThreadId(), os::Nanoseconds(), trace_event);
}

// A mistake that repeats in a loop must get one id, although its offsets and addresses change. So
// the hash skips each word of the message that has a digit, except the index after "argument".
uint64_t IdOf(const ReportedCall& reported_call, const Finding& finding) {
  trace::Hasher id;
  id.Add(static_cast<uint64_t>(finding.rule))
      .Add(check::IdOf(reported_call.call_site))
      .Add(reported_call.subject);
  id.Add(reported_call.slot).Add(static_cast<uint64_t>(reported_call.returned));
  std::string_view words = finding.message;
  for (std::string_view word; TakeItem(words, ' ', word);) {
    const bool is_index = word == "argument";
    if (is_index) TakeItem(words, ' ', word);
    if (is_index || word.find_first_of("0123456789") == std::string_view::npos) id.Add(word);
  }
  return id.value();
}

// False if the finding is a repeat, or if kMostFindings have been reported. Both cases are counted.
bool IsNew(uint64_t id) {
  const Locked locked(lock);
  if (auto* known = static_cast<KnownFinding*>(known_findings.Find(id))) {
    ++known->unsent_repeats;
    if (++known->repeats <= kRepeatsInBatch || known->unsent_repeats == kRepeatsInBatch)
      Write(RepeatEvent{id, std::exchange(known->unsent_repeats, 0)});
    return false;
  }
  void* memory =
      known_findings.size() < kMostFindings ? Reallocate(nullptr, sizeof(KnownFinding)) : nullptr;
  if (memory == nullptr) {
    ++dropped_findings;
    return false;
  }
  auto* known = new (memory) KnownFinding;
  known->key = id;
  known_findings.Insert(known);
  return true;
}

void WriteFindingEvent(uint64_t id, const ReportedCall& reported_call, const Finding& finding) {
  FindingEvent trace_event = {.id = id,
                              .rule = finding.rule,
                              .slot = reported_call.slot,
                              .returned = reported_call.returned,
                              .stack = check::IdOf(reported_call.call_site),
                              .is_consequence = finding.is_consequence,
                              .subject = Head(reported_call.subject, kLongestNote),
                              .message = Head(finding.message, kLongestMessage),
                              .log = Head(finding.log, trace::kLongestBuildLog)};
  finding.notes.CopyTo(trace_event.notes);
  Write(trace_event);
}

void Print(const ReportedCall& reported_call, const Finding& finding) {
  Text output;
  const auto add_line = [&](const Text& line) {
    AppendPrintable(line, output);
    output.Append("\n");
  };
  const Text subject =
      reported_call.subject.empty() ? Text() : Format("({})", {reported_call.subject});
  add_line(Format("{}: {}: {}{}: {} [{}]", {DescribeCallSite(reported_call.call_site),
                                            IsWarning(finding.rule) ? "warning" : "error",
                                            trace::DescribeFunction(reported_call.slot).name,
                                            subject, finding.message, NameOf(finding.rule)}));
  if (reported_call.returned != CL_SUCCESS && finding.rule != Rule::kFailedCall)
    add_line(
        Format("    the call returned {}", {trace::DescribeError(reported_call.returned).view()}));
  for (std::string_view log = Trim(finding.log); !log.empty();)
    add_line(Format("    | {}", {TakeUntil(log, '\n')}));
  for (const Notes::Note& note : finding.notes)
    add_line(Format("{}: note: {}", {DescribeCallSite(note.call_site), note.text}));
  os::WriteLogLine(output);
}

}  // namespace

void Notes::Add(const Stack* call_site, std::string_view text) {
  if (call_site != nullptr && notes_.size() < kMostNotes)
    notes_.Append({call_site, Text(Head(text, kLongestNote))});
}

void Notes::CopyTo(EncodedNotes& encoded) const {
  for (const Note& note : notes_)
    encoded.notes[encoded.count++] = {check::IdOf(note.call_site), note.text.c_str(),
                                      note.text.size()};
}

void Finding::FollowsFrom(const Stack* call_site, std::string_view what) {
  if (call_site == nullptr) return;
  is_consequence = true;
  notes.Add(call_site, Format("this follows from {}", {what}));
}

ReportedCall ReportedCallOf(const CheckedCall& call) {
  ReportedCall reported_call = {call->slot(), call.call_site(), {}, call->error()};
  if (const char* kernel = call.KernelName()) {
    reported_call.subject.Append(kernel);
    if (call->Has("arg_index"))
      reported_call.subject.AppendFormat(", {}", {call.Get<cl_uint>("arg_index")});
  }
  return reported_call;
}

void Report(const ReportedCall& reported_call, const Finding& finding) {
  if (!finding || options.Ignores(finding.rule)) return;
  const uint64_t id = IdOf(reported_call, finding);
  if (!IsNew(id)) return;
  if (options.reports_to_cldoctor) {
    WriteFindingEvent(id, reported_call, finding);
  } else {
    Print(reported_call, finding);
  }
  if (!options.aborts || IsWarning(finding.rule)) return;
  is_aborting = true;
  Write(ExitEvent{.is_abort = true});
  std::abort();
}

bool IsAborting() { return is_aborting; }

void CountUnguardedLaunch() { ++unguarded_launches; }

void ReportExit() {
  const Locked locked(lock);
  known_findings.ForEach([](trace::TableEntry* entry) {
    auto& known = *static_cast<KnownFinding*>(entry);
    if (known.unsent_repeats != 0)
      Write(RepeatEvent{known.key, std::exchange(known.unsent_repeats, 0)});
  });
  Write(ExitEvent{.unguarded_launches = unguarded_launches, .dropped_findings = dropped_findings});
}

}  // namespace switchyard::check
