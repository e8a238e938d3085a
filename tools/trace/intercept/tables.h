// Declares a layer's dispatch tables, and the functions with which a layer queries the driver. A
// call enters through kWrapperTable, reaches the layer's Intercept, and continues through `next`
// to `below`.

#ifndef SWITCHYARD_TOOLS_TRACE_INTERCEPT_TABLES_H_
#define SWITCHYARD_TOOLS_TRACE_INTERCEPT_TABLES_H_

#include "loader/abi/dispatch_table.h"
#include "loader/abi/query_text.h"
#include "loader/base/strings.h"
#include "tools/trace/intercept/callbacks.h"

namespace switchyard::trace {

// The table that the layer gives to the loader. The code generator defines it.
extern const DispatchTable kWrapperTable;

// A copy of `below`, in which the layer replaces the few functions whose results it changes.
extern DispatchTable next;

// The table of the next layer, or of the loader. The layer's own calls use this table directly.
extern DispatchTable below;

// Ask, AskText and AskList call a clGet*Info function for the layer's own use. They return zero or
// an empty value if the query fails, and also inside a callback, where the layer must not call the
// driver.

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

// Unlike AskText, this accepts a result of any size.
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

// Returns the string in a result of AskList<char>. The result need not be null-terminated.
inline std::string_view AsString(const Vector<char>& answer) {
  std::string_view characters(answer.begin(), answer.size());
  return TakeUntil(characters, '\0');
}

}  // namespace switchyard::trace

#endif  // SWITCHYARD_TOOLS_TRACE_INTERCEPT_TABLES_H_
