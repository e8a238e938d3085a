// Shared libraries.

#ifndef SWITCHYARD_LOADER_OS_LIBRARY_H_
#define SWITCHYARD_LOADER_OS_LIBRARY_H_

#include "loader/base/load_status.h"
#include "loader/base/text.h"

namespace switchyard::os {

// The same library always has the same handle.
using Library = void*;

// Null on failure, which `failure` then describes. `name` must not be empty.
Library OpenLibrary(const char* name, Outcome& failure);

// Whether this process has the library already. This loads nothing. Only the guard asks.
bool IsLoaded(const char* name);

void CloseLibrary(Library library);

void* FindAddress(Library library, const char* name);

template <typename Function>
Function* FindFunction(Library library, const char* name) {
  return reinterpret_cast<Function*>(FindAddress(library, name));
}

// Whether the name built into the library is libOpenCL.so or OpenCL.dll, whatever its file is
// called. This runs none of its code.
bool CallsItselfOpenCl(Library library);

// The file that it was loaded from.
Text PathOf(Library library);

// The real path of the library or program that holds this code. Empty if it cannot be found.
Text OwnPath();

// Keeps this code loaded until the process ends.
void PinSelf();

}  // namespace switchyard::os

#endif  // SWITCHYARD_LOADER_OS_LIBRARY_H_
