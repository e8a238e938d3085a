// Loads Windows' own DLLs at run time, for functions that not every version of Windows has.

#ifndef SWITCHYARD_LOADER_OS_WINDOWS_SYSTEM_LIBRARY_H_
#define SWITCHYARD_LOADER_OS_WINDOWS_SYSTEM_LIBRARY_H_

#include <windows.h>

#include "loader/os/library.h"

namespace switchyard::os {

// The DLL or program that holds this code.
HMODULE OwnModule(DWORD flag = GET_MODULE_HANDLE_EX_FLAG_UNCHANGED_REFCOUNT);

// One of Windows' own DLLs, loaded from System32 and nowhere else. It stays loaded until Free is
// called.
class SystemLibrary {
 public:
  explicit SystemLibrary(const char* name);

  // Returns false if this version of Windows lacks the DLL or the function.
  template <typename Function>
  bool Find(const char* name, Function*& function) const {
    function = module_ != nullptr ? FindFunction<Function>(module_, name) : nullptr;
    return function != nullptr;
  }

  void Free() const {
    if (module_ != nullptr) FreeLibrary(module_);
  }

 private:
  HMODULE module_;
};

}  // namespace switchyard::os

#endif  // SWITCHYARD_LOADER_OS_WINDOWS_SYSTEM_LIBRARY_H_
