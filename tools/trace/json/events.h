// Records as Trace Events. docs/tracing.md describes their fields.

#ifndef SWITCHYARD_TOOLS_TRACE_JSON_EVENTS_H_
#define SWITCHYARD_TOOLS_TRACE_JSON_EVENTS_H_

#include "tools/trace/json/json_text.h"
#include "tools/trace/records/records.h"

namespace switchyard::trace {

// cldoctor adds these two, which no record stands for.
struct ProcessName {
  std::string_view name;
};
struct LeakTotal {
  std::string_view noun;
  uint64_t count = 0;
  uint64_t bytes = 0;
};

// Each appends one JSON object.
void AppendEvent(uint32_t process, const Stamp& stamp, const CallRecord& call, JsonText& out);
void AppendEvent(uint32_t process, const Stamp& stamp, const CommandRecord& command, JsonText& out);
void AppendEvent(uint32_t process, const Stamp& stamp, const TrackRecord& track, JsonText& out);
void AppendEvent(uint32_t process, const Stamp& stamp, const BuildLogRecord& build, JsonText& out);
void AppendEvent(uint32_t process, const Stamp& stamp, const UnfinishedCallRecord& call,
                 JsonText& out);
void AppendEvent(uint32_t process, const Stamp& stamp, const ProcessName& name, JsonText& out);
void AppendEvent(uint32_t process, const Stamp& stamp, const LeakTotal& leak, JsonText& out);

}  // namespace switchyard::trace

#endif  // SWITCHYARD_TOOLS_TRACE_JSON_EVENTS_H_
