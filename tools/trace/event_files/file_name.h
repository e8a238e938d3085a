// The names of output files, which may have placeholders so that each process of a job has its own.

#ifndef SWITCHYARD_TOOLS_TRACE_EVENT_FILES_FILE_NAME_H_
#define SWITCHYARD_TOOLS_TRACE_EVENT_FILES_FILE_NAME_H_

#include <cstdint>
#include <string_view>

#include "loader/base/text.h"

namespace switchyard::trace {

struct FileName {
  Text path;
  Text fault;  // What is wrong with the pattern, in printable words that can follow it.
};

// %p is `process`, %h the host's name, %q{NAME} that variable, and %% a percent sign. Any other
// percent sign stays.
FileName ExpandFileName(std::string_view pattern, uint32_t process);

}  // namespace switchyard::trace

#endif  // SWITCHYARD_TOOLS_TRACE_EVENT_FILES_FILE_NAME_H_
