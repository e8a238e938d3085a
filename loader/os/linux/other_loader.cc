// Opens an OpenCL loader for cldoctor's probe on Linux. It uses RTLD_GLOBAL, so that drivers bind
// to the loader as they do in a program that links to it.

#include "loader/os/other_loader.h"

#include <dlfcn.h>
#include <link.h>

#include "loader/os/files.h"

namespace switchyard::os {

Library OpenLoader(Text& path, Text& error) {
  void* loader = dlopen(path.empty() ? "libOpenCL.so.1" : path.c_str(), RTLD_LAZY | RTLD_GLOBAL);
  if (loader == nullptr) {
    error.Append(dlerror());
    return nullptr;
  }
  path = PathOf(loader);
  if (Text real = RealPath(path.c_str()); !real.empty()) path = std::move(real);
  return loader;
}

Library UndoWineSwap(Library opened, const Text& /*path*/) { return opened; }

void ListLoadedLibraries(void (*visit)(std::string_view path, void* context), void* context) {
  auto visit_path = [=](const char* path) { visit(path, context); };
  const auto visit_library = [](dl_phdr_info* library, size_t /*size*/, void* function) {
    if (library->dlpi_name != nullptr && *library->dlpi_name == '/') {
      (*static_cast<decltype(visit_path)*>(function))(library->dlpi_name);
    }
    return 0;
  };
  dl_iterate_phdr(visit_library, &visit_path);
}

}  // namespace switchyard::os
