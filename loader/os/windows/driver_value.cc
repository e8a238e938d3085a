// Chooses and parses the registry value in which a graphics adapter or a display device names its
// OpenCL drivers.

#include "loader/base/strings.h"
#include "loader/os/windows/system_drivers.h"
#include "loader/os/windows/system_library.h"
#include "loader/os/windows/wide.h"

namespace switchyard::os {

namespace {

// On ARM64, IsWow64Process returns false for an x86 program, so IsWow64Process2 is tried first.
bool IsOn64BitWindows() {
  BOOL(WINAPI * ask)(HANDLE process, USHORT * own_machine, USHORT * native_machine) = nullptr;
  USHORT own_machine = IMAGE_FILE_MACHINE_UNKNOWN;
  USHORT native_machine = IMAGE_FILE_MACHINE_UNKNOWN;
  if (SystemLibrary("kernel32.dll").Find("IsWow64Process2", ask) &&
      ask(GetCurrentProcess(), &own_machine, &native_machine)) {
    return own_machine != IMAGE_FILE_MACHINE_UNKNOWN;
  }
  BOOL is_emulated = FALSE;
  IsWow64Process(GetCurrentProcess(), &is_emulated);
  return is_emulated != FALSE;
}

}  // namespace

const wchar_t* DriverValueName() {
  return sizeof(void*) == 4 && IsOn64BitWindows() ? L"OpenCLDriverNameWow" : L"OpenCLDriverName";
}

void AddDriverValue(DWORD type, const wchar_t* data, size_t bytes, std::string_view source,
                    LUID adapter, SystemDrivers& drivers) {
  if (type != REG_SZ && type != REG_MULTI_SZ) return;
  const Text text = ToUtf8(data, bytes / sizeof(wchar_t));
  std::string_view list = text;
  if (type == REG_SZ) list = Head(list, list.find('\0'));
  for (std::string_view library; TakeMultiStringItem(list, library);) {
    drivers.Append({Text(source), Text(library), adapter});
  }
}

}  // namespace switchyard::os
