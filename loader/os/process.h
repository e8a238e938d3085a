// Gives access to the current process: its environment, program, arguments, privileges, clocks and
// stderr.

#ifndef SWITCHYARD_LOADER_OS_PROCESS_H_
#define SWITCHYARD_LOADER_OS_PROCESS_H_

#include <cstdint>
#include <string_view>

#include "loader/base/text.h"
#include "loader/base/vector.h"

namespace switchyard::os {

// Returns false if the variable is not set.
bool ReadVariable(const char* name, Text& value);

// Calls `visit` with every NAME=VALUE whose name starts with `initial`, a capital letter. One pass
// costs less than asking for many variables by name. On Windows the names come in capitals.
inline constexpr char kAnyInitial = '\0';
void ListVariables(char initial, void (*visit)(std::string_view entry, void* context),
                   void* context);

void SetVariable(const char* name, std::string_view value);
void UnsetVariable(const char* name);

// Returns the real path of the program's file. The result is empty on failure.
Text ProgramPath();

// The arguments after the program's own name, each followed by a NUL.
Text ProgramArguments();

// Whether the file is named like a well-known interpreter, such as Python.
bool IsInterpreter(std::string_view path);

// If this program is such an interpreter, returns its first argument that is not an option: the
// script, module or inline code. The result is empty for any other program.
Text ScriptArgument();

// Returns ScriptArgument() if that names a file. Otherwise the result is empty.
Text ScriptPath();

// Appends the program's path, and the other names that the program was started by, such as a link's
// or a script's. Returns false if memory ran out.
bool ListProgramNames(Vector<Text>& names);

// Whether the process is set-uid or set-gid, or has raised capabilities. On Windows, whether it has
// high integrity and its program does not export SwitchyardTrustsEnvironment.
bool IsPrivileged();

// Neither ID is ever 0.
uint32_t ProcessId();
uintptr_t ThreadId();

void SleepBriefly();

// A monotonic clock, which is the same in every process.
uint64_t Nanoseconds();

// A clock that wraps around, for timing short spans.
uint32_t Microseconds();

// Writes the line to stderr, and on Windows to the debugger too.
void WriteLogLine(const Text& line);

}  // namespace switchyard::os

#endif  // SWITCHYARD_LOADER_OS_PROCESS_H_
