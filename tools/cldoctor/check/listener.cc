// Decodes the check layer's event files into findings, stacks, leaks and calls in progress. Each
// read continues where the previous read of that file stopped.

#include "tools/cldoctor/check/listener.h"

#include "tools/cldoctor/system/host.h"
#include "tools/trace/event_files/reader.h"
#include "tools/trace/names/functions.h"

namespace switchyard::doctor {
namespace {

using trace::EventHeader;
using trace::TraceEventReader;

template <typename... Functions>
struct Overloaded : Functions... {
  using Functions::operator()...;
};
template <typename... Functions>
Overloaded(Functions...) -> Overloaded<Functions...>;

Finding AboutCall(uint32_t process, uint32_t slot, uint64_t stack, std::string_view subject,
                  const check::EncodedNotes& notes) {
  Finding finding = {.process = process,
                     .function = std::string(trace::DescribeFunction(slot).name),
                     .subject = std::string(subject),
                     .stack_id = stack};
  for (size_t index = 0; index < notes.count; ++index) {
    const check::EncodedNotes::Note& note = notes.notes[index];
    finding.notes.push_back({std::string(note.text, note.size), note.stack});
  }
  return finding;
}

Finding FindingIn(uint32_t process, const check::FindingEvent& trace_event) {
  Finding finding = AboutCall(process, trace_event.slot, trace_event.stack, trace_event.subject,
                              trace_event.notes);
  finding.id = trace_event.id;
  finding.rule = trace_event.rule;
  finding.is_warning = check::IsWarning(trace_event.rule);
  finding.is_consequence = trace_event.is_consequence;
  finding.message = trace_event.message;
  finding.returned = trace_event.returned;
  finding.log = trace_event.log;
  return finding;
}

CallStack StackIn(const check::StackEvent& trace_event) {
  CallStack stack;
  for (size_t index = 0; index < trace_event.frame_count; ++index)
    stack.push_back(
        {std::string(trace_event.frames[index].module), trace_event.frames[index].offset});
  return stack;
}

}  // namespace

void Listener::Read(const std::string& path, File& file) {
  TraceEventReader reader(path.c_str(), file.bytes_read);
  if (reader.state() == TraceEventReader::State::kUnstarted) return;
  file.has_ended = reader.state() != TraceEventReader::State::kInUse;
  file.is_damaged |= reader.state() == TraceEventReader::State::kOtherVersion;
  CheckedProcess& process = processes_[{reader.process(), reader.process_token()}];
  process.id = reader.process();
  file.process = &process;
  progress_ += reader.progress() - std::exchange(file.progress, reader.progress());

  const std::map<uint64_t, CallInProgress> earlier_calls = std::exchange(file.calls, {});
  const Overloaded take = {
      [&](const EventHeader& /*stamp*/, const check::StackEvent& stack) {
        stacks_[stack.id] = StackIn(stack);
      },
      [&](const EventHeader& stamp, const check::FindingEvent& finding) {
        findings_.emplace(stamp.time, FindingIn(process.id, finding));
      },
      [&](const EventHeader& /*stamp*/, const check::RepeatEvent& repeat) {
        repeats_[repeat.id] += repeat.count;
      },
      [&](const EventHeader& /*stamp*/, const check::LeakEvent& leak) {
        check::LeakEvent& total = process.leaks[{leak.stack, std::string(leak.noun)}];
        total = {leak.stack, leak.slot, {}, total.count + leak.count, total.bytes + leak.bytes};
      },
      [&](const EventHeader& stamp, const check::ExitEvent& exit) {
        process.exit = exit;
        process.exiting_thread = stamp.thread;
      },
      [&](const EventHeader& stamp, const check::CallInProgressEvent& call) {
        const auto earlier = earlier_calls.find(stamp.time);
        file.calls[stamp.time] = {
            stamp.thread,
            earlier != earlier_calls.end() ? earlier->second.first_seen : Milliseconds(),
            AboutCall(process.id, call.slot, call.stack, call.kernel, call.notes)};
      }};
  buffer_.resize(TraceEventReader::kLargestBuffer);
  reader.UseBuffer(buffer_.data());
  while (reader.Next()) reader.Visit(check::CheckLayerEvents(), take);
  file.bytes_read = reader.end();
  file.is_damaged |= reader.is_damaged();
}

void Listener::ReadNewEvents(const Strings& files) {
  for (const std::string& path : files) {
    if (File& file = files_[path]; !file.has_ended) Read(path, file);
  }
  for (auto& [key, process] : processes_) {
    process.is_running = false;
    process.calls.clear();
  }
  for (const auto& [path, file] : files_) {
    if (file.process == nullptr) continue;
    file.process->is_running |= !file.has_ended;
    for (const auto& [began, call] : file.calls) file.process->calls.push_back(call);
  }
}

std::vector<Finding> Listener::TakeFindings(bool is_last_time) {
  const auto is_known = [&](uint64_t stack) {
    return is_last_time || stack == 0 || stacks_.contains(stack);
  };
  std::vector<Finding> taken;
  for (auto next = findings_.begin(); next != findings_.end();) {
    Finding& finding = next->second;
    if (is_known(finding.stack_id) &&
        std::ranges::all_of(finding.notes, is_known, &Note::stack_id)) {
      taken.push_back(std::move(finding));
      next = findings_.erase(next);
    } else {
      ++next;
    }
  }
  return taken;
}

const CallStack& Listener::StackOf(uint64_t id) const {
  static const CallStack kUnknown;
  const auto stack = stacks_.find(id);
  return stack != stacks_.end() ? stack->second : kUnknown;
}

size_t Listener::damaged_files() const {
  return std::ranges::count_if(files_, [](const auto& entry) { return entry.second.is_damaged; });
}

}  // namespace switchyard::doctor
