// Finds the program's path, arguments and privileges on Linux, from /proc and the auxiliary vector.

#include "loader/os/process.h"

#include <sys/auxv.h>
#include <unistd.h>

#include <cerrno>
#include <climits>
#include <cstdlib>

#include "loader/base/strings.h"
#include "loader/os/linux/kernel_files.h"

namespace switchyard::os {

Text ProgramPath() {
  char path[PATH_MAX];
  // Some bundles start a program as `ld.so PROGRAM`. /proc/self/exe is then the dynamic linker.
  const bool runs_under_linker = getauxval(AT_BASE) == 0 && !IsPrivileged();
  if (runs_under_linker && realpath(program_invocation_name, path) != nullptr) return Text(path);
  const ssize_t size = readlink("/proc/self/exe", path, sizeof(path));
  return Text({path, size > 0 ? static_cast<size_t>(size) : 0});
}

Text ProgramArguments() {
  Text words;
  AppendProcFile("/proc/self/cmdline", words);
  std::string_view arguments = words;
  TakeUntil(arguments, '\0');
  return Text(arguments);
}

bool ListProgramNames(Vector<Text>& names) {
  const auto add = [&](Text name) { return !name.failed() && names.Append(std::move(name)); };
  if (!add(ProgramPath())) return false;
  // Whoever starts a program can choose the other names freely, so a privileged process ignores
  // them.
  if (IsPrivileged()) return true;
  if (Text script = ScriptPath(); !script.empty() && !add(std::move(script))) return false;
  const char* started_as[] = {reinterpret_cast<const char*>(getauxval(AT_EXECFN)),
                              program_invocation_name};
  return std::ranges::all_of(started_as,
                             [&](const char* name) { return name == nullptr || add(Text(name)); });
}

bool IsPrivileged() { return getauxval(AT_SECURE) != 0; }

}  // namespace switchyard::os
