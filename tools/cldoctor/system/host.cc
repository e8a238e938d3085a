// Defines the clock, path resolution and removal of temporary folders: the parts of host.h that are
// the same on every system.

#include "tools/cldoctor/system/host.h"

#include "loader/os/process.h"

namespace switchyard::doctor {

int64_t Milliseconds() { return static_cast<int64_t>(os::Nanoseconds() / 1'000'000); }

std::string RealPath(const std::string& path) {
  const Text real = os::RealPath(path.c_str());
  return real.empty() ? path : ToString(real);
}

ScratchFolder::~ScratchFolder() {
  for (const std::string& name : NamesIn(path_)) os::RemoveFile(JoinPath(path_, name).c_str());
  os::RemoveFolder(path_.c_str());
}

}  // namespace switchyard::doctor
