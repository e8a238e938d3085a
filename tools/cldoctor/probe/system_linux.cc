#include <dlfcn.h>
#include <link.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#include <climits>
#include <cstdlib>

#include "tools/cldoctor/probe/system.h"

namespace switchyard::probe {

ChannelHeader* MapChannel(unsigned handle) {
  const int file = static_cast<int>(handle);
  const off_t size = lseek(file, 0, SEEK_END);
  if (size <= 0) return nullptr;
  void* memory = mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
  close(file);
  return memory != MAP_FAILED ? static_cast<ChannelHeader*>(memory) : nullptr;
}

void PrepareToCrash() {
  const rlimit none = {};
  setrlimit(RLIMIT_CORE, &none);
}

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
