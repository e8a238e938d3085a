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
  // Above any real process's id, and round so that the real id can still be read.
  constexpr uint32_t kStepBetweenNamesakes = 10'000'000;
  std::vector<TracedProcess> processes;
  std::map<std::pair<uint32_t, uint32_t>, size_t> places;
  std::map<uint32_t, uint32_t> namesakes;
  for (const std::string& path : files) {
    const TraceEventReader reader(path.c_str());
    if (reader.state() == TraceEventReader::State::kUnstarted) continue;
    const uint32_t id = reader.process();
    const auto [place, is_new] = places.try_emplace({id, reader.process_token()}, processes.size());
    if (is_new)
      processes.push_back(
          {id + kStepBetweenNamesakes * namesakes[id]++, std::string(reader.process_name())});
    processes[place->second].files.push_back(path);
  }
  std::ranges::sort(processes, {}, &TracedProcess::id);
  return processes;
}

void ReadEventFiles(const TracedProcess& process, const TraceEventVisitor& visit,
                    Reading& reading) {
  const auto is_later = [](const TraceEventReader* left, const TraceEventReader* right) {
    return left->stamp().time > right->stamp().time;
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
  bool goes_on = true;
  while (goes_on && !waiting.empty()) {
    TraceEventReader& reader = *waiting.top();
    waiting.pop();
    reader.Visit(trace::TraceLayerEvents(), [&](const trace::Stamp& stamp, const auto& record) {
      goes_on = visit(stamp, &record);
    });
    if (reader.Next()) waiting.push(&reader);
  }
  for (const Source& source : sources) {
    if (source.reader.is_damaged() || source.reader.state() == TraceEventReader::State::kForeign)
      ++reading.damaged_files;
  }
}

}  // namespace switchyard::doctor
