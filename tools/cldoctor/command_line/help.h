// What --help prints, and the scripts that complete a command line in a shell.

#ifndef SWITCHYARD_TOOLS_CLDOCTOR_COMMAND_LINE_HELP_H_
#define SWITCHYARD_TOOLS_CLDOCTOR_COMMAND_LINE_HELP_H_

#include "tools/cldoctor/command_line/table.h"

namespace switchyard::doctor {

// The line that shows the command's form, and where to read more.
std::string ShortUsage(const CommandRow& command);

std::string Help(const CommandRow& command);

// Empty for a shell that is not known.
std::string CompletionScript(std::string_view shell);

}  // namespace switchyard::doctor

#endif  // SWITCHYARD_TOOLS_CLDOCTOR_COMMAND_LINE_HELP_H_
