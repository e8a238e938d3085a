#ifndef SWITCHYARD_TOOLS_TRACE_INTERCEPT_COMPLAINT_H_
#define SWITCHYARD_TOOLS_TRACE_INTERCEPT_COMPLAINT_H_

#include <string_view>

#include "loader/base/strings.h"
#include "loader/os/process.h"
#include "loader/os/threads.h"
#include "tools/trace/intercept/hooks.h"

namespace switchyard::trace {

// One line to stderr, about a file, a folder or a variable.
inline void Complain(std::string_view path, std::string_view fault) {
  const os::ErrnoAndCancelGuard guard;
  Text line(kMessagePrefix);
  AppendPrintable(path, line);
  line.AppendFormat(" {}\n", {fault});
  os::WriteLogLine(line);
}

}  // namespace switchyard::trace

#endif  // SWITCHYARD_TOOLS_TRACE_INTERCEPT_COMPLAINT_H_
