// Declares the functions that produce the text of --help and the shell completion scripts.

#ifndef SWITCHYARD_TOOLS_CLDOCTOR_USAGE_HELP_H_
#define SWITCHYARD_TOOLS_CLDOCTOR_USAGE_HELP_H_

#include "tools/cldoctor/usage/table.h"

namespace switchyard::doctor {

// The command's usage line, followed by a line that points to --help.
std::string ShortUsage(const CommandRow& command);

std::string Help(const CommandRow& command);

// Empty for a shell that is not known.
std::string CompletionScript(std::string_view shell);

}  // namespace switchyard::doctor

#endif  // SWITCHYARD_TOOLS_CLDOCTOR_USAGE_HELP_H_
