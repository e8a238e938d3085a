// Finds the program's name and privileges on POSIX systems other than Linux. POSIX gives a library
// no way to find the program's file or arguments, so those are empty.

#include "loader/os/process.h"

#include <dlfcn.h>
#include <unistd.h>

#include "loader/os/library.h"

namespace switchyard::os {

Text ProgramPath() { return {}; }

Text ProgramArguments() { return {}; }

// The C libraries of these systems keep the name that the program was started by in a variable.
bool ListProgramNames(Vector<Text>& names) {
  // Whoever starts a program can choose that name freely, so a privileged process ignores it.
  Library program = IsPrivileged() ? nullptr : dlopen(nullptr, RTLD_LAZY);
  if (program == nullptr) return true;
  const auto* variable = static_cast<const char* const*>(FindAddress(program, "__progname"));
  CloseLibrary(program);
  if (variable == nullptr || *variable == nullptr) return true;
  Text name(*variable);
  return !name.failed() && names.Append(std::move(name));
}

bool IsPrivileged() {
#if defined(__APPLE__) || defined(__FreeBSD__)
  // Unlike a comparison of the user IDs, issetugid is still true after a set-uid program has set
  // its real user ID to its effective one.
  return issetugid() != 0;
#else
  return getuid() != geteuid() || getgid() != getegid();
#endif
}

}  // namespace switchyard::os
