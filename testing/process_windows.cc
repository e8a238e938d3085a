#include <windows.h>

#include <cstdlib>

#include "testing/process.h"

// Every process under Wine is elevated, as are those of many CI machines. Without this, the loader
// would ignore the variables that name the test's drivers.
extern "C" __declspec(dllexport) void SwitchyardTrustsEnvironment() {}

namespace switchyard::testing {

const char kListSeparator = ';';

std::string ProgramPath() {
  constexpr DWORD kLongestPath = 32768;
  std::string path(kLongestPath, '\0');
  path.resize(GetModuleFileNameA(nullptr, path.data(), kLongestPath));
  return path;
}

// This changes both the C runtime's copy of the environment and the process's.
void SetVariable(const char* name, const std::string& value) { _putenv_s(name, value.c_str()); }

// Nothing is needed: Windows looks beside the program first, whichever module asks for the DLL.
void ClaimLoaderName() {}

}  // namespace switchyard::testing
