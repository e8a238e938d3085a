#ifndef SWITCHYARD_TOOLS_TRACE_JSON_ARGUMENTS_H_
#define SWITCHYARD_TOOLS_TRACE_JSON_ARGUMENTS_H_

#include "tools/trace/event_files/trace_events.h"
#include "tools/trace/json/json_text.h"
#include "tools/trace/names/functions.h"

namespace switchyard::trace {

// Appends the members of a call's "args": each argument as it was passed, the result, any error,
// and under "decoded" what those arguments mean or point to.
enum class Returned : bool { kNo, kYes };
void AppendArguments(const Function& function, const CallEvent& call, Returned returned,
                     JsonText& out);

// Appends the member "error", with the error's name or else its number, as a string.
void AppendError(int32_t error, JsonText& out);

}  // namespace switchyard::trace

#endif  // SWITCHYARD_TOOLS_TRACE_JSON_ARGUMENTS_H_
