// A call goes from kTraceTable, which records it, through `next` to `below`.

#ifndef SWITCHYARD_TOOLS_TRACE_LAYER_TABLES_H_
#define SWITCHYARD_TOOLS_TRACE_LAYER_TABLES_H_

#include "loader/abi/dispatch_table.h"
#include "loader/abi/query_text.h"
#include "loader/base/strings.h"
#include "tools/trace/records/records.h"

namespace switchyard::trace {

// Generated.
extern const DispatchTable kTraceTable;

// As `below`, but for the few functions in which the layer has more to do than record.
extern DispatchTable next;

// The next layer, or the loader. The layer's own calls go straight here.
extern DispatchTable below;

// A fixed-size answer of a clGet*Info function, or zero.
template <typename Value, typename Query, typename... Arguments>
Value Ask(Query* query, Arguments... arguments) {
  Value value = {};
  const cl_int status = query(arguments..., sizeof(Value), static_cast<void*>(&value), nullptr);
  return status == CL_SUCCESS ? value : Value{};
}

// The same for a string.
template <typename Query, typename... Arguments>
Text AskText(Query* query, Arguments... arguments) {
  Text text;
  QueryText([&](auto... rest) { return query(arguments..., rest...); }, text);
  return text;
}

}  // namespace switchyard::trace

#endif  // SWITCHYARD_TOOLS_TRACE_LAYER_TABLES_H_
