// Simulates the functions that list app packages. The description has these lines:
//   package FOLDER

#include <utility>

#include "tests/windows/stand_ins/description.h"

namespace switchyard::stand_in {
namespace {

constexpr wchar_t kFullName[] = L"Microsoft.D3DMappingLayers_1.0_neutral__8wekyb3d8bbwe";

// Copies `text` if it fits. With the quirk, the first size that it reports is too small.
LONG Give(const wchar_t* text, UINT32* length, wchar_t* out) {
  const UINT32 needed = lstrlenW(text) + 1;
  if (std::exchange(*length, out == nullptr && HasQuirk(L"package_grows") ? 1 : needed) < needed) {
    return ERROR_INSUFFICIENT_BUFFER;
  }
  lstrcpyW(out, text);
  return ERROR_SUCCESS;
}

LONG WINAPI ListPackages(const wchar_t* family, UINT32* count, wchar_t** names, UINT32* length,
                         wchar_t* out) {
  if (HasQuirk(L"package_fails")) return ERROR_ACCESS_DENIED;
  *count = lstrcmpW(family, L"Microsoft.D3DMappingLayers_8wekyb3d8bbwe") == 0 &&
           FindFact(L"package") != nullptr;
  if (*count == 0) return ERROR_SUCCESS;
  if (names != nullptr) names[0] = out;
  return Give(kFullName, length, out);
}

LONG WINAPI GetPath(const wchar_t* name, UINT32* length, wchar_t* out) {
  if (lstrcmpW(name, kFullName) != 0) return ERROR_NOT_FOUND;
  return Give(FindFact(L"package")->fields[1], length, out);
}

}  // namespace

void* PackageStandIn(const char* name) {
  STAND_IN("GetPackagesByPackageFamily", ListPackages);
  STAND_IN("GetPackagePathByFullName", GetPath);
  return nullptr;
}

}  // namespace switchyard::stand_in
