#include <dxgi.h>

#include "loader/base/limits.h"
#include "loader/os/windows/system_drivers.h"
#include "loader/os/windows/system_library.h"

namespace switchyard::os {
namespace {

// Spelled out, so that no GUID library has to be linked.
constexpr GUID kFactoryInterface = {
    0x7b7166ec, 0x21c7, 0x44ae, {0xb2, 0x1a, 0xc9, 0xae, 0x32, 0x1a, 0xe3, 0x69}};

bool operator==(const LUID& left, const LUID& right) {
  return left.LowPart == right.LowPart && left.HighPart == right.HighPart;
}

bool HasAdapter(const SystemDriver& driver) { return driver.adapter != LUID{}; }

}  // namespace

void OrderByDxgi(SystemDrivers& drivers) {
  // DXGI loads the graphics drivers, which is too dear when no order could change.
  if (drivers.size() < 2 || std::ranges::none_of(drivers, HasAdapter)) return;
  decltype(&CreateDXGIFactory) create = nullptr;
  IDXGIFactory* factory = nullptr;
  // Under another DLL's DllMain this fails, as it is documented to, and the order stays.
  if (!SystemLibrary("dxgi.dll").Find("CreateDXGIFactory", create) ||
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

}  // namespace switchyard::os
