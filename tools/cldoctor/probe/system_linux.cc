#include <dlfcn.h>
#include <link.h>

#include <climits>
#include <cstdlib>

#include "tools/cldoctor/probe/system.h"

namespace switchyard::probe {

using helper::Channel;
using helper::Kind;

os::Library OpenLoader(Text& path, Text& error) {
  void* loader = dlopen(path.empty() ? "libOpenCL.so.1" : path.c_str(), RTLD_LAZY | RTLD_GLOBAL);
  const link_map* map = nullptr;
  if (loader == nullptr || dlinfo(loader, RTLD_DI_LINKMAP, static_cast<void*>(&map)) != 0) {
    error.Append(dlerror());
    return nullptr;
  }
  char resolved[PATH_MAX];
  path = Text(realpath(map->l_name, resolved) != nullptr ? resolved : map->l_name);
  return loader;
}

os::Library UndoWineSwap(os::Library opened, const Text& /*path*/) { return opened; }

void SendLibraries(const Channel& channel) {
  const auto send = [](dl_phdr_info* library, size_t /*size*/, void* context) {
    if (library->dlpi_name != nullptr && *library->dlpi_name == '/') {
      static_cast<const Channel*>(context)->Send(Kind::kLibrary, {library->dlpi_name});
    }
    return 0;
  };
  dl_iterate_phdr(send, const_cast<Channel*>(&channel));
}

}  // namespace switchyard::probe
