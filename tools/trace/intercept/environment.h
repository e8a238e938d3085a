// Lets a layer read environment variables and print error messages.

#ifndef SWITCHYARD_TOOLS_TRACE_INTERCEPT_ENVIRONMENT_H_
#define SWITCHYARD_TOOLS_TRACE_INTERCEPT_ENVIRONMENT_H_

#include <string_view>

#include "loader/base/strings.h"
#include "loader/os/process.h"
#include "loader/os/threads.h"
#include "tools/trace/intercept/hooks.h"

namespace switchyard::trace {

// Returns the value of an environment variable, or an empty text if the variable is not set.
inline Text Variable(const char* name) {
  Text value;
  os::ReadVariable(name, value);
  return value;
}

// Prints one line on stderr, about a file, a folder or a variable.
inline void Complain(std::string_view path, std::string_view fault) {
  const os::ErrnoAndCancelGuard guard;
  Text line(kMessagePrefix);
  AppendPrintable(path, line);
  line.AppendFormat(" {}\n", {fault});
  os::WriteLogLine(line);
}

}  // namespace switchyard::trace

#endif  // SWITCHYARD_TOOLS_TRACE_INTERCEPT_ENVIRONMENT_H_
