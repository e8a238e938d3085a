// Records as Trace Events. docs/tracing.md describes their fields.

#ifndef SWITCHYARD_TOOLS_TRACE_JSON_EVENTS_H_
#define SWITCHYARD_TOOLS_TRACE_JSON_EVENTS_H_

#include "tools/trace/json/json_text.h"
#include "tools/trace/records/records.h"

namespace switchyard::trace {

// Each appends one JSON object.
void AppendEvent(uint32_t process, const Stamp& stamp, const CallRecord& call, JsonText& out);
void AppendEvent(uint32_t process, const Stamp& stamp, const CommandRecord& command, JsonText& out);
void AppendEvent(uint32_t process, const Stamp& stamp, const TrackRecord& track, JsonText& out);
void AppendEvent(uint32_t process, const Stamp& stamp, const BuildLogRecord& build, JsonText& out);

}  // namespace switchyard::trace

#endif  // SWITCHYARD_TOOLS_TRACE_JSON_EVENTS_H_
