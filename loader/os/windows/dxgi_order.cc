// Orders the system's drivers as DXGI orders the graphics adapters, which reflects the user's GPU
// preference.

#include <dxgi.h>

#include "loader/base/limits.h"
#include "loader/base/strings.h"
#include "loader/os/windows/system_drivers.h"
#include "loader/os/windows/system_library.h"

namespace switchyard::os {
namespace {

// The IID of IDXGIFactory is spelled out, so that no GUID library has to be linked.
constexpr GUID kFactoryInterface = {
    0x7b7166ec, 0x21c7, 0x44ae, {0xb2, 0x1a, 0xc9, 0xae, 0x32, 0x1a, 0xe3, 0x69}};

bool operator==(const LUID& left, const LUID& right) {
  return left.LowPart == right.LowPart && left.HighPart == right.HighPart;
}

bool HasAdapter(const SystemDriver& driver) { return driver.adapter != LUID{}; }

// One GPU's driver is usually named twice, by its adapter and by its device's key.
bool NamesSeveralLibraries(const SystemDrivers& drivers) {
  return std::ranges::any_of(drivers, [&](const SystemDriver& driver) {
    return !EqualsIgnoringCase(driver.library, drivers[0].library);
  });
}

void Order(const SystemLibrary& dxgi, SystemDrivers& drivers) {
  decltype(&CreateDXGIFactory) create = nullptr;
  IDXGIFactory* factory = nullptr;
  // Inside another DLL's DllMain, CreateDXGIFactory fails as documented, and the order stays
  // unchanged.
  if (!dxgi.Find("CreateDXGIFactory", create) ||
      FAILED(create(kFactoryInterface, reinterpret_cast<void**>(&factory)))) {
    return;
  }
  SystemDriver* unplaced = drivers.begin();
  IDXGIAdapter* adapter = nullptr;
  for (UINT index = 0; index < kMaxCandidates && SUCCEEDED(factory->EnumAdapters(index, &adapter));
       ++index) {
    DXGI_ADAPTER_DESC description = {};
    const bool described = SUCCEEDED(adapter->GetDesc(&description));
    adapter->Release();
    SystemDriver* match = std::find_if(unplaced, drivers.end(), [&](const SystemDriver& driver) {
      return described && HasAdapter(driver) && driver.adapter == description.AdapterLuid;
    });
    if (match != drivers.end()) std::rotate(unplaced++, match, match + 1);
  }
  factory->Release();
}

}  // namespace

void OrderByDxgi(SystemDrivers& drivers) {
  // DXGI loads the graphics drivers, which is too slow to do when the order cannot change.
  if (!NamesSeveralLibraries(drivers) || std::ranges::none_of(drivers, HasAdapter)) return;
  const SystemLibrary dxgi("dxgi.dll");
  Order(dxgi, drivers);
  // While the system's dxgi.dll is loaded, a program that asks for a dxgi.dll of its own would get
  // the system's.
  dxgi.Free();
}

}  // namespace switchyard::os
