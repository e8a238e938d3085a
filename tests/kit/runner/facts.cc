#include "tests/kit/runner/facts.h"

#include <windows.h>

// This header needs windows.h to be included first.
#include <bcrypt.h>

#include "absl/strings/ascii.h"
#include "absl/strings/escaping.h"
#include "absl/strings/str_cat.h"
#include "tests/fixture/process_windows.h"

// The linker's name for the start of this program.
extern "C" IMAGE_DOS_HEADER __ImageBase;  // NOLINT

namespace switchyard::test::kit {
namespace {

template <typename Function>
Function* FindIn(const wchar_t* library, const char* name) {
  return reinterpret_cast<Function*>(
      reinterpret_cast<void*>(GetProcAddress(GetModuleHandleW(library), name)));
}

// It leaves `out` as it is if there is no such value.
void ReadMachineValue(const char* key, const char* name, DWORD type, void* out, DWORD size) {
  RegGetValueA(HKEY_LOCAL_MACHINE, key, name, type | RRF_SUBKEY_WOW6464KEY, nullptr, out, &size);
}

std::string NameOfMachine(WORD machine) {
  if (machine == IMAGE_FILE_MACHINE_AMD64) return "x86-64";
  if (machine == IMAGE_FILE_MACHINE_ARM64) return "ARM64";
  return machine == IMAGE_FILE_MACHINE_I386 ? "32-bit x86" : "unknown";
}

}  // namespace

std::string DescribeSystem() {
  // GetVersionEx would give the newest version that the program's manifest names.
  OSVERSIONINFOW version = {.dwOSVersionInfoSize = sizeof(version)};
  FindIn<LONG WINAPI(OSVERSIONINFOW*)>(L"ntdll.dll", "RtlGetVersion")(&version);
  DWORD revision = 0;
  ReadMachineValue(R"(SOFTWARE\Microsoft\Windows NT\CurrentVersion)", "UBR", RRF_RT_REG_DWORD,
                   &revision, sizeof(revision));
  const std::string windows =
      absl::StrCat("Windows ", version.dwMajorVersion, ".", version.dwMinorVersion, ", build ",
                   version.dwBuildNumber, ".", revision);
  return WineVersion().empty() ? windows : absl::StrCat("Wine ", WineVersion(), ", as ", windows);
}

unsigned ProcessorCount() {
  SYSTEM_INFO system = {};
  GetSystemInfo(&system);
  return system.dwNumberOfProcessors;
}

std::string DescribeProcessor() {
  // Only this call sees through the emulation on ARM64. It came with Windows 10 1709.
  auto* ask = FindIn<BOOL WINAPI(HANDLE, USHORT*, USHORT*)>(L"kernel32.dll", "IsWow64Process2");
  USHORT emulated = 0;
  USHORT native = 0;
  if (ask != nullptr) ask(GetCurrentProcess(), &emulated, &native);
  char name[256] = "unknown";
  ReadMachineValue(R"(HARDWARE\DESCRIPTION\System\CentralProcessor\0)", "ProcessorNameString",
                   RRF_RT_REG_SZ, name, sizeof(name));
  const auto* headers = reinterpret_cast<const IMAGE_NT_HEADERS*>(
      reinterpret_cast<uintptr_t>(&__ImageBase) + __ImageBase.e_lfanew);
  return absl::StrCat(NameOfMachine(native), ", ", absl::StripAsciiWhitespace(name), ", ",
                      ProcessorCount(), " threads; the kit is for ",
                      NameOfMachine(headers->FileHeader.Machine));
}

std::string FileVersionOf(const std::filesystem::path& dll) {
  DWORD unused = 0;
  std::vector<char> resource(GetFileVersionInfoSizeW(dll.c_str(), &unused));
  void* found = nullptr;
  UINT size = 0;
  if (resource.empty() ||
      !GetFileVersionInfoW(dll.c_str(), 0, static_cast<DWORD>(resource.size()), resource.data()) ||
      !VerQueryValueW(resource.data(), L"\\", &found, &size) || size < sizeof(VS_FIXEDFILEINFO)) {
    return "unknown";
  }
  const auto& info = *static_cast<const VS_FIXEDFILEINFO*>(found);
  return absl::StrCat(HIWORD(info.dwFileVersionMS), ".", LOWORD(info.dwFileVersionMS), ".",
                      HIWORD(info.dwFileVersionLS), ".", LOWORD(info.dwFileVersionLS));
}

std::string Sha256Of(const std::filesystem::path& file) {
  std::string content = ReadFile(file);
  std::string digest(32, '\0');
  BCRYPT_ALG_HANDLE algorithm = nullptr;
  if (BCryptOpenAlgorithmProvider(&algorithm, BCRYPT_SHA256_ALGORITHM, nullptr, 0) < 0)
    return "unknown";
  const NTSTATUS status = BCryptHash(
      algorithm, nullptr, 0, reinterpret_cast<UCHAR*>(content.data()),
      static_cast<ULONG>(content.size()), reinterpret_cast<UCHAR*>(digest.data()), digest.size());
  BCryptCloseAlgorithmProvider(algorithm, 0);
  return status >= 0 ? absl::BytesToHexString(digest) : "unknown";
}

}  // namespace switchyard::test::kit
