// What the probe needs from the operating system.

#ifndef SWITCHYARD_TOOLS_CLDOCTOR_PROBE_SYSTEM_H_
#define SWITCHYARD_TOOLS_CLDOCTOR_PROBE_SYSTEM_H_

#include "loader/helper/channel.h"
#include "loader/os/library.h"

namespace switchyard::probe {

// Opens a loader as a program that links to it would have it, so that a driver's own calls to
// OpenCL reach it. An empty `path` asks for the system's. On success `path` is the real one.
os::Library OpenLoader(Text& path, Text& error);

// Wine answers a request for any OpenCL.dll with its own, unless it is told not to. This gives the
// library that is really at `path`.
os::Library UndoWineSwap(os::Library opened, const Text& path);

void SendLibraries(const helper::Channel& channel);

}  // namespace switchyard::probe

#endif  // SWITCHYARD_TOOLS_CLDOCTOR_PROBE_SYSTEM_H_
