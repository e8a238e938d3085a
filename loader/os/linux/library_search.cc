#include "loader/os/linux/library_search.h"

#include <dlfcn.h>
#include <link.h>
#include <sys/auxv.h>

#include <cstdlib>

#include "loader/base/strings.h"
#include "loader/os/files.h"
#include "loader/os/linux/elf_check.h"

namespace switchyard::os {
namespace {

bool IsListed(std::string_view folder, std::string_view list) {
  for (std::string_view item; TakeItem(list, ':', item);) {
    if (item == folder) return true;
  }
  return false;
}

// In order, with colons between.
Text SearchedFolders([[maybe_unused]] std::string_view user_folders) {
#ifdef __GLIBC__
  const char* name = OwnName();
  void* self = dlopen(*name != '\0' ? name : nullptr, RTLD_LAZY | RTLD_NOLOAD);
  if (self == nullptr) return {};
  Text folders;
  Dl_serinfo size = {};
  Vector<Dl_serinfo> room;
  if (dlinfo(self, RTLD_DI_SERINFOSIZE, &size) == 0 &&
      room.Resize(size.dls_size / sizeof(Dl_serinfo) + 1)) {
    room[0] = size;
    const bool is_filled = dlinfo(self, RTLD_DI_SERINFO, room.begin()) == 0;
    const Dl_serpath* paths = room[0].dls_serpath;
    for (unsigned index = 0; is_filled && index < size.dls_cnt; ++index) {
      folders.AppendFormat("{}:", {paths[index].dls_name});
    }
  }
  dlclose(self);
  return folders;
#else
  return Format("{}:/lib:/usr/local/lib:/usr/lib", {user_folders});
#endif
}

// The cache holds each path as a C string, whatever its format.
Text FindInCache(const char* name) {
  constexpr size_t kLargestCache = size_t{16} * 1024 * 1024;
  Text cache;
  ReadFile(kLibraryCache, kLargestCache, cache);
  const std::string_view bytes = cache;
  const Text ending = Format("/{}", {name});
  const std::string_view with_nul(ending.c_str(), ending.size() + 1);
  for (size_t place = bytes.find(with_nul); place != bytes.npos && !ending.empty();
       place = bytes.find(with_nul, place + 1)) {
    const char* path = bytes.data() + bytes.rfind('\0', place) + 1;
    if (*path == '/' && WouldBeChosen(path)) return Text(path);
  }
  return {};
}

}  // namespace

// It is not enough to take the first object for the program: after dlmopen, that is the loader.
const char* OwnName() {
  const char* name = "";
  const auto visit = [](dl_phdr_info* object, size_t /*size*/, void* result) {
    const uintptr_t offset = reinterpret_cast<uintptr_t>(&OwnName) - object->dlpi_addr;
    for (size_t index = 0; index < object->dlpi_phnum; ++index) {
      const ElfW(Phdr)& segment = object->dlpi_phdr[index];
      if (segment.p_type != PT_LOAD || offset - segment.p_vaddr >= segment.p_memsz) continue;
      const bool is_program = reinterpret_cast<uintptr_t>(object->dlpi_phdr) == getauxval(AT_PHDR);
      if (!is_program) *static_cast<const char**>(result) = object->dlpi_name;
      return 1;
    }
    return 0;
  };
  dl_iterate_phdr(visit, static_cast<void*>(&name));
  return name;
}

Text FindLibraryFile(const char* name) {
  if (FileNameOf(name) != name) return Text(name);
  const char* variable = std::getenv("LD_LIBRARY_PATH");
  const std::string_view user_folders = variable != nullptr ? variable : "";
  const Text folders = SearchedFolders(user_folders);
  std::string_view rest = folders;
  Text path;
  bool is_users = false;
  for (std::string_view folder; path.empty() && TakeItem(rest, ':', folder);) {
    path = JoinPath(folder, name);
    if (!WouldBeChosen(path.c_str())) path.Truncate(0);
    is_users = IsListed(folder, user_folders) ||
               !(StartsWith(folder, "/lib") || StartsWith(folder, "/usr/lib"));
  }
  if (!path.empty() && is_users) return path;
  // The cache comes before the system's own folders.
  Text cached = FindInCache(name);
  return cached.empty() ? std::move(path) : std::move(cached);
}

}  // namespace switchyard::os
