// The test's description of Windows: the file named by PROBE_WINDOWS, with one fact a line and
// tabs between its fields. Machine::Describe writes it.

#ifndef SWITCHYARD_TESTS_WINDOWS_STAND_INS_DESCRIPTION_H_
#define SWITCHYARD_TESTS_WINDOWS_STAND_INS_DESCRIPTION_H_

#include <windows.h>

#include <cstddef>

namespace switchyard::stand_in {

struct Fact {
  const wchar_t* fields[8];

  bool Is(size_t field, const wchar_t* text) const { return lstrcmpW(fields[field], text) == 0; }
  DWORD Number(size_t field) const;

  // Writes a field as registry data: a REG_MULTI_SZ breaks at each |. Gives the size in bytes.
  DWORD ToRegistryData(size_t field, DWORD type, wchar_t* out) const;
};

void ReadDescription();

// The facts whose first field is `kind`, by number. Null past the last.
const Fact* FindFact(const wchar_t* kind, size_t index = 0);
size_t CountFacts(const wchar_t* kind);

// Whether there is a "quirk" line with this name.
bool HasQuirk(const wchar_t* name);

// Each returns the simulated version of the Windows function `name`, or nullptr.
void* AdapterStandIn(const char* name);
void* DeviceStandIn(const char* name);
void* PackageStandIn(const char* name);
void* DxgiStandIn(const char* name);

}  // namespace switchyard::stand_in

#define STAND_IN(windows_name, function) \
  if (lstrcmpA(name, windows_name) == 0) return reinterpret_cast<void*>(&(function))

#endif  // SWITCHYARD_TESTS_WINDOWS_STAND_INS_DESCRIPTION_H_
