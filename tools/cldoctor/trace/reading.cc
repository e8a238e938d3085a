// Groups event files by the process that wrote them, and merges the files of a process's threads
// into one sequence that is ordered by time.

#include "tools/cldoctor/trace/reading.h"

#include <deque>
#include <map>
#include <queue>

#include "tools/trace/event_files/reader.h"

namespace switchyard::doctor {
namespace {

using trace::TraceEventReader;

struct Source {
  explicit Source(const std::string& path) : reader(path.c_str()), buffer(reader.BufferSize()) {
    reader.UseBuffer(buffer.data());
  }

  TraceEventReader reader;
  std::vector<char> buffer;
};

}  // namespace

std::vector<TracedProcess> GroupByProcess(const Strings& files) {
  // This is added to the id of a process that has the same id as an earlier process. It is higher
  // than any real id, and is a round number so that the real id can still be recognised.
  constexpr uint32_t kDuplicateIdStep = 10'000'000;
  std::vector<TracedProcess> processes;
  std::map<std::pair<uint32_t, uint32_t>, size_t> indices;
  std::map<uint32_t, uint32_t> uses_of_id;
  for (const std::string& path : files) {
    const TraceEventReader reader(path.c_str());
    if (reader.state() == TraceEventReader::State::kUnstarted) continue;
    const uint32_t id = reader.process();
    const auto [entry, is_new] =
        indices.try_emplace({id, reader.process_token()}, processes.size());
    if (is_new)
      processes.push_back(
          {id + kDuplicateIdStep * uses_of_id[id]++, std::string(reader.process_name())});
    processes[entry->second].files.push_back(path);
  }
  std::ranges::sort(processes, {}, &TracedProcess::id);
  return processes;
}

void ReadEventFiles(const TracedProcess& process, const TraceEventVisitor& visit,
                    Reading& reading) {
  const auto is_later = [](const TraceEventReader* left, const TraceEventReader* right) {
    return left->event_header().time > right->event_header().time;
  };
  std::priority_queue<TraceEventReader*, std::vector<TraceEventReader*>, decltype(is_later)>
      waiting;
  std::deque<Source> sources;
  for (const std::string& path : process.files) {
    TraceEventReader& reader = sources.emplace_back(path).reader;
    if (reader.state() == TraceEventReader::State::kInUse)
      reading.running_processes.insert(process.id);
    if (reader.Next()) waiting.push(&reader);
  }
  bool keeps_reading = true;
  while (keeps_reading && !waiting.empty()) {
    TraceEventReader& reader = *waiting.top();
    waiting.pop();
    reader.Visit(trace::TraceLayerEvents(),
                 [&](const trace::EventHeader& event_header, const auto& trace_event) {
                   keeps_reading = visit(event_header, &trace_event);
                 });
    if (reader.Next()) waiting.push(&reader);
  }
  for (const Source& source : sources) {
    if (source.reader.is_damaged() ||
        source.reader.state() == TraceEventReader::State::kOtherVersion)
      ++reading.damaged_files;
  }
}

}  // namespace switchyard::doctor
