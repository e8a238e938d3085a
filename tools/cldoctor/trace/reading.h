// Reads the records that traced processes have left in a folder.

#ifndef SWITCHYARD_TOOLS_CLDOCTOR_TRACE_READING_H_
#define SWITCHYARD_TOOLS_CLDOCTOR_TRACE_READING_H_

#include <functional>
#include <set>
#include <variant>

#include "tools/cldoctor/system/text.h"
#include "tools/trace/records/records.h"

namespace switchyard::doctor {

using AnyRecord =
    std::variant<const trace::CallRecord*, const trace::CommandRecord*, const trace::TrackRecord*,
                 const trace::ObjectRecord*, const trace::BuildLogRecord*>;

// Gives false to stop.
using RecordVisitor =
    std::function<bool(uint32_t process, const trace::Stamp& stamp, const AnyRecord& record)>;

struct Reading {
  size_t damaged_files = 0;
  std::set<uint32_t> running_processes;
};

// Visits one process after another, and each one's records in the order of their times. Memory does
// not grow with their number.
Reading ReadRecords(const std::string& folder, const RecordVisitor& visit);

}  // namespace switchyard::doctor

#endif  // SWITCHYARD_TOOLS_CLDOCTOR_TRACE_READING_H_
