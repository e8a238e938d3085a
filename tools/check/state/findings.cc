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

// Past this many repeats of a finding, cldoctor hears of them in batches of this size.
constexpr uint64_t kRepeatsInBatch = 1024;

// Its key is the finding's id.
struct KnownFinding : trace::TableEntry {
  uint64_t repeats = 0;
  uint64_t untold_repeats = 0;
};

constinit trace::Lock lock;
constinit trace::HashTable known_findings;
constinit std::atomic<bool> is_aborting = false;
constinit std::atomic<uint64_t> dropped_findings = 0;
constinit std::atomic<uint64_t> unguarded_launches = 0;

template <typename Record>
void Write(Record record) {
  if (options.has_doctor) trace::WriteTraceEvent(os::SystemThreadId(), os::Nanoseconds(), record);
}

// A fault in a loop is the same fault, though its offsets and addresses change.
uint64_t IdOf(const Culprit& culprit, const Finding& finding) {
  trace::Hasher id;
  id.Add(static_cast<uint64_t>(finding.rule)).Add(check::IdOf(culprit.place)).Add(culprit.subject);
  id.Add(culprit.slot).Add(static_cast<uint64_t>(culprit.returned));
  std::string_view words = finding.message;
  for (std::string_view word; TakeItem(words, ' ', word);) {
    const bool is_index = word == "argument";
    if (is_index) TakeItem(words, ' ', word);
    if (is_index || word.find_first_of("0123456789") == std::string_view::npos) id.Add(word);
  }
  return id.value();
}

// False if it is a repeat, or past the limit.
bool IsNew(uint64_t id) {
  const Locked locked(lock);
  if (auto* known = static_cast<KnownFinding*>(known_findings.Find(id))) {
    ++known->untold_repeats;
    if (++known->repeats <= kRepeatsInBatch || known->untold_repeats == kRepeatsInBatch)
      Write(RepeatEvent{id, std::exchange(known->untold_repeats, 0)});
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

void TellDoctor(uint64_t id, const Culprit& culprit, const Finding& finding) {
  FindingEvent record = {.id = id,
                         .rule = finding.rule,
                         .slot = culprit.slot,
                         .returned = culprit.returned,
                         .stack = check::IdOf(culprit.place),
                         .is_consequence = finding.is_consequence,
                         .subject = Head(culprit.subject, kLongestNote),
                         .message = Head(finding.message, kLongestMessage),
                         .log = Head(finding.log, trace::kLongestBuildLog)};
  finding.notes.CopyTo(record.notes);
  Write(record);
}

void Print(const Culprit& culprit, const Finding& finding) {
  Text output;
  const auto add_line = [&](const Text& line) {
    AppendPrintable(line, output);
    output.Append("\n");
  };
  const Text subject = culprit.subject.empty() ? Text() : Format("({})", {culprit.subject});
  add_line(Format("{}: {}: {}{}: {} [{}]",
                  {DescribePlace(culprit.place), IsWarning(finding.rule) ? "warning" : "error",
                   trace::DescribeFunction(culprit.slot).name, subject, finding.message,
                   NameOf(finding.rule)}));
  if (culprit.returned != CL_SUCCESS && finding.rule != Rule::kFailedCall)
    add_line(Format("    the call returned {}", {trace::DescribeError(culprit.returned).view()}));
  for (std::string_view log = Trim(finding.log); !log.empty();)
    add_line(Format("    | {}", {TakeUntil(log, '\n')}));
  for (const Notes::Note& note : finding.notes)
    add_line(Format("{}: note: {}", {DescribePlace(note.place), note.text}));
  os::WriteLogLine(output);
}

}  // namespace

void Notes::Add(const Stack* place, std::string_view text) {
  if (place != nullptr && notes_.size() < kMostNotes)
    notes_.Append({place, Text(Head(text, kLongestNote))});
}

void Notes::CopyTo(EncodedNotes& records) const {
  for (const Note& note : notes_)
    records.notes[records.count++] = {check::IdOf(note.place), note.text.c_str(), note.text.size()};
}

void Finding::FollowsFrom(const Stack* place, std::string_view what) {
  if (place == nullptr) return;
  is_consequence = true;
  notes.Add(place, Format("this follows from {}", {what}));
}

Culprit CulpritOf(const CheckedCall& call) {
  Culprit culprit = {call->slot(), call.place(), {}, call->error()};
  if (const char* kernel = call.KernelName()) {
    culprit.subject.Append(kernel);
    if (call->Has("arg_index"))
      culprit.subject.AppendFormat(", {}", {call.Get<cl_uint>("arg_index")});
  }
  return culprit;
}

void Report(const Culprit& culprit, const Finding& finding) {
  if (!finding || options.Ignores(finding.rule)) return;
  const uint64_t id = IdOf(culprit, finding);
  if (!IsNew(id)) return;
  if (options.has_doctor) {
    TellDoctor(id, culprit, finding);
  } else {
    Print(culprit, finding);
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
    if (known.untold_repeats != 0)
      Write(RepeatEvent{known.key, std::exchange(known.untold_repeats, 0)});
  });
  Write(ExitEvent{.unguarded_launches = unguarded_launches, .dropped_findings = dropped_findings});
}

}  // namespace switchyard::check
