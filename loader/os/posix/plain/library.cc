// Implements the queries about shared libraries for POSIX systems other than Linux, where dladdr is
// the only way to learn about a library.

#include "loader/os/library.h"

#include <dlfcn.h>

#include "loader/base/strings.h"
#include "loader/os/posix/beyond_posix.h"
#include "loader/os/posix/plain/file_holding.h"
#include "loader/os/process.h"

namespace switchyard::os {
namespace {

const char* OwnName() { return FileHolding(reinterpret_cast<const void*>(&OwnName)); }

}  // namespace

Text FindLibraryFile(const char* name) { return Text(FileNameOf(name) != name ? name : ""); }

// The dynamic linkers of these systems check a file's size and processor themselves.
bool HasLoadableHeaders(const InputFile& /*file*/, Outcome& /*failure*/) { return true; }

// Each system words its messages differently, so the message is passed on without being parsed.
void ExplainOpenFailure(const char* /*name*/, Outcome& failure) {
  const char* message = dlerror();
  failure.detail.Append(message != nullptr ? message : kOutOfMemory);
}

// POSIX cannot map a handle to its file, but dladdr can map an address. Every driver and loader
// exports the function that is looked up here.
Text PathOf(Library library) {
  return Text(FileHolding(FindAddress(library, "clGetExtensionFunctionAddress")));
}

// The name that is built into a library cannot be read here, so the file's name is used.
bool HasLoaderName(Library library) { return StartsWith(FileNameOf(PathOf(library)), "libOpenCL"); }

// For a program, dladdr may give the name that the program was started by. A bare name does not
// tell the folder, and whoever starts a privileged program could choose any name.
Text OwnPath() {
  const char* name = OwnName();
  return FileNameOf(name) == name || IsPrivileged() ? Text() : RealPath(name);
}

// The handle is never closed, which keeps the library loaded. If this code is in the program
// itself, dlopen may fail, but a program is never unloaded anyway.
void PinSelf() {
  const Text path = OwnPath();
  if (!path.empty() && dlopen(path.c_str(), RTLD_LAZY | RTLD_LOCAL) == nullptr) dlerror();
}

}  // namespace switchyard::os
