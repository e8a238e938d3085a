// Lets cldoctor's probe, the process that tests drivers, open an OpenCL loader in the way that a
// program would.

#ifndef SWITCHYARD_LOADER_OS_OTHER_LOADER_H_
#define SWITCHYARD_LOADER_OS_OTHER_LOADER_H_

#include "loader/os/library.h"

namespace switchyard::os {

// Opens a loader as if the program were linked to it, so that a driver's own OpenCL calls reach
// that loader. An empty `path` asks for the system's loader. On success `path` is set to the
// loader's real path.
Library OpenLoader(Text& path, Text& error);

// Wine loads its own OpenCL.dll in place of any DLL of that name, unless it is configured not to.
// This returns the library that is really at `path`.
Library UndoWineSwap(Library opened, const Text& path);

// Calls `visit` with the path of each library in this process.
void ListLoadedLibraries(void (*visit)(std::string_view path, void* context), void* context);

}  // namespace switchyard::os

#endif  // SWITCHYARD_LOADER_OS_OTHER_LOADER_H_
