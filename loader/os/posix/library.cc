// Opens and closes shared libraries with dlopen. Each file is checked first, because dlopen hangs
// or crashes on some files.

#include "loader/os/library.h"

#include <dlfcn.h>

#include "loader/os/posix/beyond_posix.h"
#include "loader/os/posix/no_cancellation.h"

namespace switchyard::os {

bool IsSafeToOpen(const char* name, Outcome& failure) {
  const InputFile file(FindLibraryFile(name).c_str());
  if (!file.opened()) return true;
  if (file.regular()) return HasLoadableHeaders(file, failure);
  // dlopen would wait for ever on a pipe.
  failure.detail.Append("not a regular file");
  return false;
}

Library OpenLibrary(const char* name, Outcome& failure) {
  failure.status = LoadStatus::kLoadFailed;
  if (!IsSafeToOpen(name, failure)) return nullptr;
  // A thread that was cancelled in a constructor would keep the dynamic linker's lock for ever.
  const NoCancellation no_cancellation;
  // Lazy binding lets a driver load even if it has an unresolved symbol that it never uses.
  Library library = dlopen(name, RTLD_LAZY | RTLD_LOCAL);
  if (library == nullptr) ExplainOpenFailure(name, failure);
  return library;
}

void CloseLibrary(Library library) { dlclose(library); }

void* FindAddress(Library library, const char* name) {
  void* address = dlsym(library, name);
  // This clears the error, so that the program's next dlerror does not report it.
  if (address == nullptr) dlerror();
  return address;
}

}  // namespace switchyard::os
