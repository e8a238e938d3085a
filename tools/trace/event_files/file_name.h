// Expands the placeholders in an output file's name, which let each process of a job write to a
// different file.

#ifndef SWITCHYARD_TOOLS_TRACE_EVENT_FILES_FILE_NAME_H_
#define SWITCHYARD_TOOLS_TRACE_EVENT_FILES_FILE_NAME_H_

#include <cstdint>
#include <string_view>

#include "loader/base/text.h"

namespace switchyard::trace {

struct FileName {
  Text path;
  Text fault;  // A printable error message to put after the pattern. Empty on success.
};

// Replaces %p with `process`, %h with the host name, %q{NAME} with the value of the environment
// variable NAME, and %% with a percent sign. Any other percent sign is kept.
FileName ExpandFileName(std::string_view pattern, uint32_t process);

}  // namespace switchyard::trace

#endif  // SWITCHYARD_TOOLS_TRACE_EVENT_FILES_FILE_NAME_H_
