// Parses PE headers and import tables, to tell that a DLL was built for another processor or to
// name the dependency that is missing.

#include "loader/os/windows/pe_image.h"

#include "loader/base/strings.h"
#include "loader/os/files.h"
#include "loader/os/load_failure.h"
#include "loader/os/windows/wide.h"

// The linker's name for the start of the module that holds this code.
extern "C" IMAGE_DOS_HEADER __ImageBase;  // NOLINT

namespace switchyard::os {
namespace {

template <typename Part>
const Part* At(const void* image, size_t offset) {
  return reinterpret_cast<const Part*>(reinterpret_cast<uintptr_t>(image) + offset);
}

const IMAGE_NT_HEADERS& HeadersOf(const void* image) {
  return *At<IMAGE_NT_HEADERS>(image, At<IMAGE_DOS_HEADER>(image, 0)->e_lfanew);
}

template <typename Table>
const Table* DirectoryOf(const void* image, int index) {
  const DWORD offset = HeadersOf(image).OptionalHeader.DataDirectory[index].VirtualAddress;
  return offset != 0 ? At<Table>(image, offset) : nullptr;
}

const char* DescribeMachine(WORD machine) {
  constexpr WORD kArm64 = 0xAA64;
  if (machine == IMAGE_FILE_MACHINE_I386) return "32-bit x86";
  if (machine == IMAGE_FILE_MACHINE_AMD64) return "64-bit x86";
  return machine == kArm64 ? "64-bit ARM" : "foreign";
}

void ExplainArchitecture(const char* path, Outcome& failure) {
  constexpr size_t kHeaderBytes = 4096;
  Text start;
  ReadFile(path, kHeaderBytes, start);
  if (start.size() < sizeof(IMAGE_NT_HEADERS) || !StartsWith(start, "MZ")) return;
  const auto offset = static_cast<size_t>(At<IMAGE_DOS_HEADER>(start.c_str(), 0)->e_lfanew);
  if (offset > start.size() - sizeof(IMAGE_NT_HEADERS)) return;
  const WORD theirs = HeadersOf(start.c_str()).FileHeader.Machine;
  const WORD ours = HeadersOf(&__ImageBase).FileHeader.Machine;
  if (theirs == ours) return;
  SetWrongArchitecture(failure);
  failure.detail.AppendFormat("a {} library in a {} process: ",
                              {DescribeMachine(theirs), DescribeMachine(ours)});
}

// Maps a DLL without running it or loading what it imports.
HMODULE MapImage(const Wide& name) {
  return LoadLibraryExW(name.c_str(), nullptr, LOAD_LIBRARY_AS_IMAGE_RESOURCE);
}

bool IsOnSearchPath(const char* name) {
  // API sets are names for Windows' own libraries, and not files.
  if (StartsWith(name, "api-ms-") || StartsWith(name, "ext-ms-")) return true;
  HMODULE module = MapImage(Wide(name));
  if (module != nullptr) FreeLibrary(module);
  return module != nullptr;
}

// Follows imports through the DLLs beside the driver. `visits_left` ends any cycle.
Text FindMissingImport(const char* path, int& visits_left) {
  HMODULE module = visits_left-- > 0 ? MapImage(FullPath(path)) : nullptr;
  if (module == nullptr) return {};
  // The handle's two low bits say how the DLL was mapped, and are not a part of its address.
  const auto* image =
      reinterpret_cast<const void*>(reinterpret_cast<uintptr_t>(module) & ~uintptr_t{3});
  Text missing;
  if (HeadersOf(image).OptionalHeader.Magic == IMAGE_NT_OPTIONAL_HDR_MAGIC) {
    const auto* import = DirectoryOf<IMAGE_IMPORT_DESCRIPTOR>(image, IMAGE_DIRECTORY_ENTRY_IMPORT);
    for (; import != nullptr && import->Name != 0 && missing.empty(); ++import) {
      const char* name = At<char>(image, import->Name);
      if (const Text beside = JoinPath(FolderOf(path), name); MayExist(beside.c_str())) {
        missing = FindMissingImport(beside.c_str(), visits_left);
      } else if (!IsOnSearchPath(name)) {
        missing.Append(name);
      }
    }
  }
  FreeLibrary(module);
  return missing;
}

}  // namespace

const char* ExportedModuleName(HMODULE module) {
  const auto* exports = DirectoryOf<IMAGE_EXPORT_DIRECTORY>(module, IMAGE_DIRECTORY_ENTRY_EXPORT);
  return exports != nullptr && exports->Name != 0 ? At<char>(module, exports->Name) : "";
}

void ExplainLoadError(const char* path, DWORD code, Outcome& failure) {
  if (code == ERROR_BAD_EXE_FORMAT) ExplainArchitecture(path, failure);
  if (code != ERROR_MOD_NOT_FOUND) return;
  int visits_left = 64;
  const Text missing = FindMissingImport(path, visits_left);
  if (!missing.empty()) SetMissingDependency(missing, failure);
}

}  // namespace switchyard::os
