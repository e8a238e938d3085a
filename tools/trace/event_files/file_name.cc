// Replaces the placeholders in an output file's name, and reports a %q{NAME} that is malformed or
// names a variable that is not set.

#include "tools/trace/event_files/file_name.h"

#include "loader/base/strings.h"
#include "loader/os/inspection.h"
#include "loader/os/process.h"

namespace switchyard::trace {
namespace {

bool TakePrefix(std::string_view& text, std::string_view prefix) {
  if (!StartsWith(text, prefix)) return false;
  text = Tail(text, prefix.size());
  return true;
}

// Expands one %q{NAME}. `rest` starts after the opening brace, and is moved past the closing one.
void TakeVariable(std::string_view& rest, FileName& name) {
  const size_t size = rest.size();
  const Text variable(TakeUntil(rest, '}'));
  Text value;
  if (variable.size() == size) {
    name.fault.Append("has a %q{ with no }");
  } else if (!os::ReadVariable(variable.c_str(), value)) {
    name.fault.Append("needs the variable ");
    AppendPrintable(variable, name.fault);
    name.fault.Append(", which is not set");
  }
  name.path.Append(value);
}

}  // namespace

FileName ExpandFileName(std::string_view pattern, uint32_t process) {
  FileName name;
  while (!pattern.empty() && name.fault.empty()) {
    if (TakePrefix(pattern, "%p")) {
      name.path.AppendFormat("{}", {process});
    } else if (TakePrefix(pattern, "%h")) {
      name.path.Append(os::HostName());
    } else if (TakePrefix(pattern, "%q{")) {
      TakeVariable(pattern, name);
    } else if (TakePrefix(pattern, "%%")) {
      name.path.Append("%");
    } else {
      name.path.Append(Head(pattern, 1));
      pattern = Tail(pattern, 1);
    }
  }
  return name;
}

}  // namespace switchyard::trace
