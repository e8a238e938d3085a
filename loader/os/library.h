// Opens shared libraries, finds their functions, and finds the files that they were loaded from.

#ifndef SWITCHYARD_LOADER_OS_LIBRARY_H_
#define SWITCHYARD_LOADER_OS_LIBRARY_H_

#include "loader/base/load_status.h"
#include "loader/base/text.h"

namespace switchyard::os {

// The same library always has the same handle.
using Library = void*;

// Returns null on failure, and describes the failure in `failure`. `name` must not be empty.
Library OpenLibrary(const char* name, Outcome& failure);

// Whether the library is already loaded in this process. This loads nothing. Only the guard calls
// it.
bool IsLoaded(const char* name);

void CloseLibrary(Library library);

void* FindAddress(Library library, const char* name);

template <typename Function>
Function* FindFunction(Library library, const char* name) {
  return reinterpret_cast<Function*>(FindAddress(library, name));
}

// Whether the name built into the library is libOpenCL.so or OpenCL.dll, whatever its file is
// called. None of the library's code is run.
bool HasLoaderName(Library library);

// Returns the path of the file that the library was loaded from.
Text PathOf(Library library);

// Returns the real path of the library or program that contains this code. The result is empty on
// failure.
Text OwnPath();

// Keeps this code loaded until the process ends.
void PinSelf();

}  // namespace switchyard::os

#endif  // SWITCHYARD_LOADER_OS_LIBRARY_H_
