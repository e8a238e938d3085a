#include "tools/cldoctor/trace/reading.h"

#include <deque>
#include <map>
#include <queue>

#include "tools/cldoctor/system/files.h"
#include "tools/trace/records/record_reader.h"

namespace switchyard::doctor {
namespace {

using trace::RecordReader;

struct Source {
  explicit Source(const std::string& path) : reader(path.c_str()), buffer(reader.BufferSize()) {
    reader.UseBuffer(buffer.data());
  }

  RecordReader reader;
  std::vector<char> buffer;
};

// False if `visit` said to stop.
bool MergeFiles(const Strings& paths, const RecordVisitor& visit, Reading& reading) {
  const auto is_later = [](const RecordReader* left, const RecordReader* right) {
    return left->stamp().time > right->stamp().time;
  };
  std::priority_queue<RecordReader*, std::vector<RecordReader*>, decltype(is_later)> waiting;
  std::deque<Source> sources;
  for (const std::string& path : paths) {
    RecordReader& reader = sources.emplace_back(path).reader;
    if (reader.state() == RecordReader::State::kInUse)
      reading.running_processes.insert(reader.process());
    if (reader.Next()) waiting.push(&reader);
  }
  bool goes_on = true;
  while (goes_on && !waiting.empty()) {
    RecordReader& reader = *waiting.top();
    waiting.pop();
    reader.Visit([&](const trace::Stamp& stamp, const auto& record) {
      goes_on = visit(reader.process(), stamp, &record);
    });
    if (reader.Next()) waiting.push(&reader);
  }
  for (const Source& source : sources) {
    if (source.reader.is_damaged() || source.reader.state() == RecordReader::State::kForeign)
      ++reading.damaged_files;
  }
  return goes_on;
}

}  // namespace

Reading ReadRecords(const std::string& folder, const RecordVisitor& visit) {
  std::map<unsigned, Strings> paths_by_process;
  for (const std::string& name : NamesIn(folder)) {
    std::string_view rest = name;
    unsigned process = 0;
    if (name.ends_with(trace::kFileEnding) && TakeNumber(rest, process))
      paths_by_process[process].push_back(JoinPath(folder, name));
  }
  Reading reading;
  for (const auto& [process, paths] : paths_by_process) {
    if (!MergeFiles(paths, visit, reading)) break;
  }
  return reading;
}

}  // namespace switchyard::doctor
