// Opens DLLs on Windows without showing an error dialog, and works out why a DLL failed to load.

#include "loader/os/library.h"

#include "loader/base/strings.h"
#include "loader/os/files.h"
#include "loader/os/windows/pe_image.h"
#include "loader/os/windows/system_library.h"
#include "loader/os/windows/wide.h"

namespace switchyard::os {
namespace {

// Keeps Windows from showing a dialog about a bad DLL. Vista has no way to do that for one thread.
class QuietErrors {
 public:
  QuietErrors() {
    if (SystemLibrary("kernel32.dll").Find("SetThreadErrorMode", set_mode_)) {
      set_mode_(SEM_FAILCRITICALERRORS, &previous_);
    }
  }
  QuietErrors(const QuietErrors&) = delete;
  QuietErrors& operator=(const QuietErrors&) = delete;
  ~QuietErrors() {
    if (set_mode_ != nullptr) set_mode_(previous_, nullptr);
  }

 private:
  BOOL(WINAPI* set_mode_)(DWORD, DWORD*) = nullptr;
  DWORD previous_ = 0;
};

}  // namespace

HMODULE OwnModule(DWORD flag) {
  HMODULE module = nullptr;
  GetModuleHandleExW(GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS | flag,
                     reinterpret_cast<const wchar_t*>(&OwnModule), &module);
  return module;
}

Library OpenLibrary(const char* name, Outcome& failure) {
  failure.status = LoadStatus::kLoadFailed;
  const QuietErrors quiet;
  const bool is_path = FileNameOf(name) != name;
  const Wide wide_name = is_path ? FullPath(name) : Wide(name);
  // LOAD_WITH_ALTERED_SEARCH_PATH finds a driver's dependencies in the driver's folder. Its
  // behaviour is defined only for absolute paths.
  HMODULE module =
      LoadLibraryExW(wide_name.c_str(), nullptr, is_path ? LOAD_WITH_ALTERED_SEARCH_PATH : 0);
  if (module == nullptr) {
    const DWORD code = GetLastError();
    const Text path = ReadGrowing([&](wchar_t* units, DWORD size) {
      return SearchPathW(nullptr, wide_name.c_str(), L".dll", size, units, nullptr);
    });
    if (code == ERROR_ACCESS_DENIED) {
      failure.cause = Cause::kDenied;
    } else if (path.empty()) {
      failure.cause = Cause::kNotFound;
    } else {
      ExplainLoadError(path.c_str(), code, failure);
    }
    failure.detail.Append(DescribeError(code));
  }
  return module;
}

bool IsLoaded(const char* name) {
  return GetModuleHandleW((FileNameOf(name) != name ? FullPath(name) : Wide(name)).c_str()) !=
         nullptr;
}

void CloseLibrary(Library library) { FreeLibrary(static_cast<HMODULE>(library)); }

void* FindAddress(Library library, const char* name) {
  return reinterpret_cast<void*>(GetProcAddress(static_cast<HMODULE>(library), name));
}

bool HasLoaderName(Library library) {
  return EqualsIgnoringCase(ExportedModuleName(static_cast<HMODULE>(library)), "OpenCL.dll");
}

Text OwnPath() { return PathOf(OwnModule()); }

Text PathOf(Library library) {
  auto* module = static_cast<HMODULE>(library);
  return ReadGrowing(
      [=](wchar_t* units, DWORD size) { return GetModuleFileNameW(module, units, size); });
}

void PinSelf() { OwnModule(GET_MODULE_HANDLE_EX_FLAG_PIN); }

}  // namespace switchyard::os
