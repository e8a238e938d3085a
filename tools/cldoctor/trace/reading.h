// Reads the records that traced processes have left.

#ifndef SWITCHYARD_TOOLS_CLDOCTOR_TRACE_READING_H_
#define SWITCHYARD_TOOLS_CLDOCTOR_TRACE_READING_H_

#include <functional>
#include <set>
#include <variant>

#include "tools/cldoctor/system/text.h"
#include "tools/trace/records/records.h"

namespace switchyard::doctor {

using AnyRecord = std::variant<const trace::CallRecord*, const trace::UnfinishedCallRecord*,
                               const trace::CommandRecord*, const trace::TrackRecord*,
                               const trace::ObjectRecord*, const trace::BuildLogRecord*>;

// Gives false to stop.
using RecordVisitor = std::function<bool(const trace::Stamp& stamp, const AnyRecord& record)>;

struct TracedProcess {
  // Its own id, unless an earlier process had the same, in another container or before it.
  uint32_t id = 0;
  std::string name;
  Strings files;
};

std::vector<TracedProcess> GroupByProcess(const Strings& files);

struct Reading {
  size_t damaged_files = 0;
  std::set<uint32_t> running_processes;
};

// Visits its records in the order of their times. Memory does not grow with their number.
void ReadRecords(const TracedProcess& process, const RecordVisitor& visit, Reading& reading);

}  // namespace switchyard::doctor

#endif  // SWITCHYARD_TOOLS_CLDOCTOR_TRACE_READING_H_
