// Repeats the library search of glibc's or musl's dynamic linker, to find the file that dlopen
// would load without loading it.

#include "loader/os/linux/library_search.h"

#include <dlfcn.h>
#include <link.h>
#include <sys/auxv.h>
#include <sys/utsname.h>

#include <cstdlib>

#include "loader/base/strings.h"
#include "loader/os/files.h"
#include "loader/os/linux/elf_check.h"
#include "loader/os/posix/input_file.h"
#include "loader/os/process.h"

namespace switchyard::os {
namespace {

std::string_view UserFolders() {
  const char* variable = std::getenv("LD_LIBRARY_PATH");
  return variable != nullptr ? variable : "";
}

#ifdef __GLIBC__

bool IsListed(std::string_view folder, std::string_view list) {
  for (std::string_view item; TakeItem(list, ':', item);) {
    if (item == folder) return true;
  }
  return false;
}

// Returns the folders that dlopen searches when this code calls it, in order and separated by
// colons.
Text SearchedFolders() {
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
}

// Searches /etc/ld.so.cache. Every format of that file holds each path as a C string, so the file
// needs no parsing.
Text FindInCache(const char* name) {
  constexpr size_t kLargestCache = size_t{16} * 1024 * 1024;
  Text cache;
  ReadFile(kLibraryCache, kLargestCache, cache);
  const std::string_view bytes = cache;
  const Text suffix = Format("/{}", {name});
  const std::string_view with_nul(suffix.c_str(), suffix.size() + 1);
  for (size_t position = bytes.find(with_nul); position != bytes.npos && !suffix.empty();
       position = bytes.find(with_nul, position + 1)) {
    const char* path = bytes.data() + bytes.rfind('\0', position) + 1;
    if (*path == '/' && WouldBeChosen(path)) return Text(path);
  }
  return {};
}

// Whether the folder comes from LD_LIBRARY_PATH or a RUNPATH, and so is searched before the cache.
bool IsUsersFolder(std::string_view folder) {
  return IsListed(folder, UserFolders()) ||
         !(StartsWith(folder, "/lib") || StartsWith(folder, "/usr/lib"));
}

Text SearchFor(const char* name) {
  const Text folders = SearchedFolders();
  std::string_view rest = folders;
  Text path;
  bool is_users = false;
  for (std::string_view folder; path.empty() && TakeItem(rest, ':', folder);) {
    path = JoinPath(folder, name);
    if (!WouldBeChosen(path.c_str())) path.Truncate(0);
    is_users = IsUsersFolder(folder);
  }
  if (!path.empty() && is_users) return path;
  // The cache comes before the system's own folders.
  Text cached = FindInCache(name);
  return cached.empty() ? std::move(path) : std::move(cached);
}

#else

// Returns a loaded library's link map, or the program's if `name` is null. Returns null in a
// statically linked program.
const link_map* FindLoadedObject(const char* name) {
  void* handle = dlopen(name, RTLD_LAZY | RTLD_NOLOAD);
  const link_map* map = nullptr;
  if (handle == nullptr || dlinfo(handle, RTLD_DI_LINKMAP, static_cast<void*>(&map)) != 0)
    dlerror();
  if (handle != nullptr) dlclose(handle);
  return map;
}

// The program's RUNPATH or else its RPATH, with $ORIGIN expanded. musl uses this list for every
// dlopen, and ignores all of it if a variable in it cannot be expanded.
Text ProgramFolders() {
  const link_map* program = FindLoadedObject(nullptr);
  if (program == nullptr || program->l_ld == nullptr) return {};
  uintptr_t strings = program->l_addr;
  const ElfW(Dyn)* list = nullptr;
  for (const ElfW(Dyn)* entry = program->l_ld; entry->d_tag != DT_NULL; ++entry) {
    if (entry->d_tag == DT_STRTAB) strings += entry->d_un.d_ptr;
    if (entry->d_tag == DT_RUNPATH || (entry->d_tag == DT_RPATH && list == nullptr)) list = entry;
  }
  if (list == nullptr) return {};
  std::string_view rest = reinterpret_cast<const char*>(strings + list->d_un.d_val);
  Text folders(TakeUntil(rest, '$'));
  while (!rest.empty()) {
    const std::string_view variable = StartsWith(rest, "{") ? "{ORIGIN}" : "ORIGIN";
    if (!StartsWith(rest, variable) || IsPrivileged()) return {};
    rest = Tail(rest, variable.size());
    folders.AppendFormat("{}{}", {FolderOf(ProgramPath()), TakeUntil(rest, '$')});
  }
  return folders;
}

// musl has no cache, and takes the first file that it can open, even one for another processor.
// Colons and line ends separate the folders, and a blank is a part of a folder's name.
Text SearchFor(const char* name) {
  const Text folders = Format(
      "{}:{}:{}", {IsPrivileged() ? "" : UserFolders(), ProgramFolders(), MuslSystemFolders()});
  for (std::string_view rest = folders; !rest.empty();) {
    const std::string_view folder = Head(rest, rest.find_first_of(":\n"));
    rest = Tail(rest, folder.size() + 1);
    if (folder.empty()) continue;
    Text path = JoinPath(folder, name);
    if (InputFile(path.c_str()).opened()) return path;
  }
  return {};
}

#endif

}  // namespace

// The program is recognised by its program headers. It is not always the first object in the list:
// after dlmopen, the first object is the loader.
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
  return FileNameOf(name) != name ? Text(name) : SearchFor(name);
}

#ifdef __GLIBC__

Text LinkerSearchFile() { return Text(kLibraryCache); }

Text ProgramSearchPath() {
  const Text folders = SearchedFolders();
  std::string_view rest = folders;
  Text path;
  for (std::string_view folder; TakeItem(rest, ':', folder);) {
    if (IsUsersFolder(folder)) path.AppendFormat("{}{}", {path.empty() ? "" : ":", folder});
  }
  return path;
}

#else

// The dynamic linker PREFIX/lib/ld-musl-ARCH.so.1 reads PREFIX/etc/ld-musl-ARCH.path.
Text LinkerSearchFile() {
  // In musl, the C library is the dynamic linker.
  const link_map* linker = FindLoadedObject("libc.so");
  const std::string_view path = linker != nullptr ? linker->l_name : "";
  const std::string_view folder = IsAbsolute(path) ? FolderOf(path) : "";
  const std::string_view prefix = folder.empty() ? "" : FolderOf(folder);
  std::string_view name = FileNameOf(path);
  if (StartsWith(name, "ld-musl-")) return Format("{}/etc/{}.path", {prefix, TakeUntil(name, '.')});
  // The linker was run as a command, under another name. On 64-bit processors, musl and the kernel
  // have the same word for ARCH.
  utsname system = {};
  uname(&system);
  return Format("{}/etc/ld-musl-{}.path", {prefix, system.machine});
}

Text ProgramSearchPath() {
  const Text own_folders = ProgramFolders();
  const bool has_both = !UserFolders().empty() && !own_folders.empty();
  return Format("{}{}{}", {UserFolders(), has_both ? ":" : "", own_folders});
}

Text MuslSystemFolders() {
  constexpr size_t kLargestFile = size_t{1024} * 1024;
  Text folders;
  const FileStatus status = ReadFile(LinkerSearchFile().c_str(), kLargestFile, folders).status;
  if (status == FileStatus::kAbsent) return Text("/lib:/usr/local/lib:/usr/lib");
  // A file that is empty or cannot be read leaves musl with no system folder. A NUL ends the list.
  return Text(status == FileStatus::kOk ? folders.c_str() : "");
}

#endif

}  // namespace switchyard::os
