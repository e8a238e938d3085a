// Writes the arguments and the result of a traced call as JSON.

#ifndef SWITCHYARD_TOOLS_TRACE_JSON_ARGUMENTS_H_
#define SWITCHYARD_TOOLS_TRACE_JSON_ARGUMENTS_H_

#include "tools/trace/event_files/trace_events.h"
#include "tools/trace/json/json_text.h"
#include "tools/trace/names/functions.h"

namespace switchyard::trace {

// Whether the call had returned when its process ended.
enum class Returned : bool { kNo, kYes };

// Appends the members of a call's "args" object: each argument as it was passed, the result, any
// error, and under "decoded" what the arguments mean or point to.
void AppendArguments(const Function& function, const CallEvent& call, Returned returned,
                     JsonText& out);

// Appends the member "error", with the error's name or else its number, as a string.
void AppendError(int32_t error, JsonText& out);

}  // namespace switchyard::trace

#endif  // SWITCHYARD_TOOLS_TRACE_JSON_ARGUMENTS_H_
