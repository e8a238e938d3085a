// Simulates D3DKMT and DXGI. The structures are accessed by byte offset, so that the tests do not
// depend on the loader's declarations. The description has these lines:
//   adapter LUID VALUE_NAME TYPE DATA [compute_only]    Those that are compute-only come last.
//   dxgi LUID

#include <dxgi.h>

#include <cstring>

#include "tests/mocks/system.h"
#include "tests/windows/stand_ins/description.h"

namespace switchyard::stand_in {
namespace {

constexpr auto kTooSmall = static_cast<LONG>(0xC0000023);
constexpr auto kUnsuccessful = static_cast<LONG>(0xC0000001);
constexpr UINT kFirstHandle = 100;

template <typename Field>
Field& At(void* base, size_t offset) {
  return *reinterpret_cast<Field*>(static_cast<char*>(base) + offset);
}

UINT CountAdapters(bool with_compute_only) {
  UINT count = 0;
  while (const Fact* adapter = FindFact(L"adapter", count)) {
    if (!with_compute_only && adapter->Is(5, L"compute_only")) break;
    ++count;
  }
  return count;
}

LONG ListAdapters(void* request, UINT count) {
  static int calls = 0;
  if (HasQuirk(L"adapters_fail")) return kUnsuccessful;
  char* adapters = At<char*>(request, sizeof(void*));
  if (adapters == nullptr) {
    const bool grows =
        HasQuirk(L"adapters_never_settle") || (HasQuirk(L"adapters_grow") && calls++ == 0);
    At<UINT>(request, 0) = count - (grows ? 1 : 0);
    return 0;
  }
  if (At<UINT>(request, 0) < count) return kTooSmall;
  At<UINT>(request, 0) = count;
  for (size_t index = 0; index < count; ++index) {
    At<UINT>(adapters, 20 * index) = kFirstHandle + index;
    At<LUID>(adapters, 20 * index + 4) = {FindFact(L"adapter", index)->Number(1), 0};
  }
  return 0;
}

LONG WINAPI Enumerate2(void* request) { return ListAdapters(request, CountAdapters(false)); }

LONG WINAPI Enumerate3(void* request) {
  return ListAdapters(&At<char>(request, 8), CountAdapters((At<UINT64>(request, 0) & 1) != 0));
}

LONG WINAPI Query(void* query) {
  static wchar_t text[8192];
  const Fact& adapter = *FindFact(L"adapter", At<UINT>(query, 0) - kFirstHandle);
  void* data = At<void*>(query, 8);
  const UINT room = At<UINT>(query, 8 + sizeof(void*)) - 544;
  const bool well_formed =
      At<UINT>(query, 4) == 48 && At<UINT>(data, 0) == 1 && At<UINT>(data, 4) == 1;
  if (!well_formed || !adapter.Is(2, &At<wchar_t>(data, 8)) ||
      At<UINT>(data, 528) != adapter.Number(3)) {
    return kUnsuccessful;
  }
  const DWORD size = adapter.ToRegistryData(4, adapter.Number(3), text);
  const bool endless = adapter.Is(4, L"endless");
  At<UINT>(data, 536) = endless ? room + 2 : size;
  At<UINT>(data, 540) = endless || size > room ? 1 : 0;
  if (size <= room) std::memcpy(&At<char>(data, 544), text, size);
  return 0;
}

LONG WINAPI CloseAdapter(const UINT* handle) {
  if (HasQuirk(L"talk")) mock::Say("closed adapter %u", *handle - kFirstHandle);
  return 0;
}

// Factory and adapter in one: an object with just the methods that a loader has reason to call.
struct DxgiObject {
  void* const* methods;
  DWORD luid;
};

ULONG WINAPI Release(DxgiObject* object) {
  if (HasQuirk(L"talk")) mock::Say("released DXGI object %lu", object->luid);
  return 0;
}

HRESULT WINAPI GetDescription(DxgiObject* adapter, DXGI_ADAPTER_DESC* description) {
  description->AdapterLuid = {adapter->luid, 0};
  return S_OK;
}

HRESULT WINAPI EnumAdapters(DxgiObject* factory, UINT index, DxgiObject** adapter_ret) {
  static DxgiObject adapter;
  const Fact* fact = FindFact(L"dxgi", index);
  if (fact == nullptr) return DXGI_ERROR_NOT_FOUND;
  adapter = {factory->methods, fact->Number(1)};
  *adapter_ret = &adapter;
  return S_OK;
}

HRESULT WINAPI CreateFactory(REFIID interface_id, DxgiObject** factory_ret) {
  static void* methods[9];
  static DxgiObject factory = {methods, 0};
  if (HasQuirk(L"dxgi_fails") || interface_id != __uuidof(IDXGIFactory))
    return DXGI_ERROR_INVALID_CALL;
  methods[2] = reinterpret_cast<void*>(&Release);
  methods[7] = reinterpret_cast<void*>(&EnumAdapters);
  methods[8] = reinterpret_cast<void*>(&GetDescription);
  *factory_ret = &factory;
  return S_OK;
}

}  // namespace

void* AdapterStandIn(const char* name) {
  STAND_IN("D3DKMTEnumAdapters2", Enumerate2);
  if (!HasQuirk(L"before_2004")) STAND_IN("D3DKMTEnumAdapters3", Enumerate3);
  STAND_IN("D3DKMTQueryAdapterInfo", Query);
  STAND_IN("D3DKMTCloseAdapter", CloseAdapter);
  // Never called: its presence marks Windows 10 1803.
  if (!HasQuirk(L"before_1803")) STAND_IN("D3DKMTSubmitPresentBltToHwQueue", CloseAdapter);
  return nullptr;
}

void* DxgiStandIn(const char* name) {
  STAND_IN("CreateDXGIFactory", CreateFactory);
  return nullptr;
}

}  // namespace switchyard::stand_in
