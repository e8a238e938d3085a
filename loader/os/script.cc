// Recognises interpreters such as Python, and finds the script that an interpreter is running. One
// interpreter runs many programs, and only its arguments tell them apart.

#include "loader/base/strings.h"
#include "loader/os/files.h"
#include "loader/os/process.h"

namespace switchyard::os {

bool IsInterpreter(std::string_view path) {
  // The version and the extension are removed, as from python3.12 or python.exe.
  const std::string_view file = FileNameOf(path);
  const std::string_view name = Head(file, file.find_first_of("0123456789.-"));
  std::string_view interpreters =
      "dotnet java javaw julia lua luajit node octave perl php pypy python pythonw ruby";
  for (std::string_view known; TakeItem(interpreters, ' ', known);) {
    if (EqualsIgnoringCase(name, known)) return true;
  }
  return false;
}

Text ScriptArgument() {
  if (!IsInterpreter(ProgramPath())) return {};
  const Text arguments = ProgramArguments();
  std::string_view rest = arguments;
  for (std::string_view argument; TakeItem(rest, '\0', argument);) {
    if (!StartsWith(argument, "-")) return Text(argument);
  }
  return {};
}

Text ScriptPath() {
  Text argument = ScriptArgument();
  Text unused;
  const bool is_file =
      !argument.empty() && ReadFile(argument.c_str(), 0, unused).status == FileStatus::kOk;
  return is_file ? std::move(argument) : Text();
}

}  // namespace switchyard::os
