// Reads the records that traced processes have left.

#ifndef SWITCHYARD_TOOLS_CLDOCTOR_TRACE_READING_H_
#define SWITCHYARD_TOOLS_CLDOCTOR_TRACE_READING_H_

#include <functional>
#include <set>
#include <variant>

#include "tools/cldoctor/system/text.h"
#include "tools/trace/event_files/trace_events.h"

namespace switchyard::doctor {

using AnyTraceEvent = std::variant<const trace::CallEvent*, const trace::UnfinishedCallEvent*,
                                   const trace::CommandTimesEvent*, const trace::TrackEvent*,
                                   const trace::ObjectEvent*, const trace::BuildLogEvent*>;

// Gives false to stop.
using TraceEventVisitor =
    std::function<bool(const trace::Stamp& stamp, const AnyTraceEvent& record)>;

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
void ReadEventFiles(const TracedProcess& process, const TraceEventVisitor& visit, Reading& reading);

}  // namespace switchyard::doctor

#endif  // SWITCHYARD_TOOLS_CLDOCTOR_TRACE_READING_H_
