// Converts the layer's trace events to objects of the Trace Event JSON format. docs/tracing.md
// describes their fields.

#ifndef SWITCHYARD_TOOLS_TRACE_JSON_EVENTS_H_
#define SWITCHYARD_TOOLS_TRACE_JSON_EVENTS_H_

#include "tools/trace/event_files/trace_events.h"
#include "tools/trace/json/json_text.h"

namespace switchyard::trace {

// cldoctor adds these two kinds of event to the JSON. They do not occur in event files.
struct ProcessName {
  std::string_view name;
};
struct LeakTotal {
  std::string_view noun;
  uint64_t count = 0;
  uint64_t bytes = 0;
};

// Each overload appends one JSON object.
void AppendEvent(uint32_t process, const EventHeader& event_header, const CallEvent& call,
                 JsonText& out);
void AppendEvent(uint32_t process, const EventHeader& event_header,
                 const CommandTimesEvent& command, JsonText& out);
void AppendEvent(uint32_t process, const EventHeader& event_header, const TrackEvent& track,
                 JsonText& out);
void AppendEvent(uint32_t process, const EventHeader& event_header, const BuildLogEvent& build,
                 JsonText& out);
void AppendEvent(uint32_t process, const EventHeader& event_header, const UnfinishedCallEvent& call,
                 JsonText& out);
void AppendEvent(uint32_t process, const EventHeader& event_header, const ProcessName& name,
                 JsonText& out);
void AppendEvent(uint32_t process, const EventHeader& event_header, const LeakTotal& leak,
                 JsonText& out);

}  // namespace switchyard::trace

#endif  // SWITCHYARD_TOOLS_TRACE_JSON_EVENTS_H_
