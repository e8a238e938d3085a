#include <dlfcn.h>

#include <cerrno>
#include <cstdlib>

#include "testing/process.h"

namespace switchyard::testing {

const char kListSeparator = ':';

std::string ProgramPath() { return program_invocation_name; }

void SetVariable(const char* name, const std::string& value) {
  if (value.empty()) {
    unsetenv(name);
  } else {
    setenv(name, value.c_str(), /*replace=*/1);
  }
}

// Only the program's own search path finds the test's loader, so the program opens it before any
// library does.
void ClaimLoaderName() { dlopen("libOpenCL.so", RTLD_LAZY); }

}  // namespace switchyard::testing
