// Reads the event files that traced processes have written.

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

// A visitor returns false to stop the reading.
using TraceEventVisitor =
    std::function<bool(const trace::EventHeader& event_header, const AnyTraceEvent& trace_event)>;

struct TracedProcess {
  // The process id. If an earlier process had the same id, because the id was reused or belongs to
  // another container, a multiple of 10,000,000 is added.
  uint32_t id = 0;
  std::string name;
  Strings files;
};

std::vector<TracedProcess> GroupByProcess(const Strings& files);

struct Reading {
  size_t damaged_files = 0;
  std::set<uint32_t> running_processes;
};

// Visits the process's trace events in order of time. Memory use does not grow with their number.
void ReadEventFiles(const TracedProcess& process, const TraceEventVisitor& visit, Reading& reading);

}  // namespace switchyard::doctor

#endif  // SWITCHYARD_TOOLS_CLDOCTOR_TRACE_READING_H_
