// Declares queries about where the dynamic linker of glibc or musl searches for libraries.

#ifndef SWITCHYARD_LOADER_OS_LINUX_LIBRARY_SEARCH_H_
#define SWITCHYARD_LOADER_OS_LINUX_LIBRARY_SEARCH_H_

#include "loader/base/text.h"
#include "loader/os/posix/beyond_posix.h"

namespace switchyard::os {

inline constexpr char kLibraryCache[] = "/etc/ld.so.cache";

// The dynamic linker's name for the file that holds this code, or "" for the main program.
const char* OwnName();

// Returns the folders that this program adds to the system's own, by LD_LIBRARY_PATH, an RPATH or
// an option of the dynamic linker. They are in search order, separated by colons.
Text ProgramSearchPath();

// The file that tells the dynamic linker where the system's libraries are: glibc's cache, or
// musl's list of folders. The file need not exist.
Text LinkerSearchFile();

#ifndef __GLIBC__
// The folders that musl searches last, in order, with colons or line ends between them.
Text MuslSystemFolders();
#endif

}  // namespace switchyard::os

#endif  // SWITCHYARD_LOADER_OS_LINUX_LIBRARY_SEARCH_H_
