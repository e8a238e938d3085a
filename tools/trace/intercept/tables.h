// A call goes from kWrapperTable to the layer's Intercept, and from there through `next` to
// `below`.

#ifndef SWITCHYARD_TOOLS_TRACE_INTERCEPT_TABLES_H_
#define SWITCHYARD_TOOLS_TRACE_INTERCEPT_TABLES_H_

#include "loader/abi/dispatch_table.h"
#include "loader/abi/query_text.h"
#include "loader/base/strings.h"
#include "tools/trace/intercept/callbacks.h"

namespace switchyard::trace {

// Generated.
extern const DispatchTable kWrapperTable;

// As `below`, but for the few functions whose answers the layer changes.
extern DispatchTable next;

// The next layer, or the loader. The layer's own calls go straight here.
extern DispatchTable below;

// These ask a clGet*Info function for the layer's own use. They give zero or nothing if the driver
// does not answer, and also inside a callback, where the driver must not be asked.

template <typename Value, typename Query, typename... Arguments>
Value Ask(Query* query, Arguments... arguments) {
  Value value = {};
  if (IsInCallback()) return value;
  const cl_int status = query(arguments..., sizeof(Value), static_cast<void*>(&value), nullptr);
  return status == CL_SUCCESS ? value : Value{};
}

template <typename Query, typename... Arguments>
Text AskText(Query* query, Arguments... arguments) {
  Text text;
  if (!IsInCallback()) QueryText([&](auto... rest) { return query(arguments..., rest...); }, text);
  return text;
}

// Unlike AskText, it takes an answer of any size.
template <typename Item, typename Query, typename... Arguments>
Vector<Item> AskList(Query* query, Arguments... arguments) {
  Vector<Item> items;
  size_t size = 0;
  if (IsInCallback() || query(arguments..., 0, nullptr, &size) != CL_SUCCESS ||
      size < sizeof(Item) || !items.Resize(size / sizeof(Item)) ||
      query(arguments..., items.size() * sizeof(Item), static_cast<void*>(items.begin()),
            nullptr) != CL_SUCCESS) {
    return {};
  }
  return items;
}

// The string in such an answer, which need not be terminated.
inline std::string_view AsString(const Vector<char>& answer) {
  std::string_view characters(answer.begin(), answer.size());
  return TakeUntil(characters, '\0');
}

}  // namespace switchyard::trace

#endif  // SWITCHYARD_TOOLS_TRACE_INTERCEPT_TABLES_H_
