#include "loader/base/strings.h"
#include "loader/os/windows/system_drivers.h"
#include "loader/os/windows/wide.h"

namespace switchyard::os {

const wchar_t* DriverValueName() {
  BOOL emulated = FALSE;
  if (sizeof(void*) == 4) IsWow64Process(GetCurrentProcess(), &emulated);
  return emulated ? L"OpenCLDriverNameWow" : L"OpenCLDriverName";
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
