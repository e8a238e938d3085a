// Finds the drivers that the kernel's graphics adapters name, through the D3DKMT calls. MinGW has
// no headers for these calls, so their structures are declared here.

#include <cstddef>

#include "loader/base/limits.h"
#include "loader/base/log.h"
#include "loader/os/windows/system_drivers.h"
#include "loader/os/windows/system_library.h"

namespace switchyard::os {
namespace {

struct Adapter {
  UINT handle;
  LUID luid;
  UINT source_count;
  BOOL prefers_present_regions;
};

struct Enumeration {
  UINT count;
  Adapter* adapters;
};

struct FilteredEnumeration {
  UINT64 also_include;
  Enumeration enumeration;
};

struct RegistryData {
  UINT key_kind;
  UINT flags;
  wchar_t name[260];
  UINT value_type;
  UINT physical_adapter;
  UINT output_bytes;
  UINT status;
  alignas(8) wchar_t output[4];
};

struct Query {
  UINT adapter;
  UINT kind;
  void* data;
  UINT data_bytes;
};

static_assert(sizeof(Adapter) == 20 && sizeof(RegistryData) == 552 &&
              offsetof(RegistryData, output) == 544);

constexpr auto kStatusBufferTooSmall = static_cast<LONG>(0xC0000023);
constexpr UINT64 kComputeOnlyAdapters = 1;
constexpr UINT kRegistryQuery = 48;
constexpr UINT kAdapterKey = 1;
constexpr UINT kTranslatePath = 1;
constexpr UINT kValueRead = 0;
constexpr UINT kValueTooLarge = 1;

struct Kernel {
  LONG(WINAPI* enumerate)(Enumeration*);
  LONG(WINAPI* enumerate_filtered)(FilteredEnumeration*);  // Null before Windows 10 2004.
  LONG(WINAPI* query)(Query*);
  LONG(WINAPI* close)(const UINT* handle);

  bool Load() {
    const SystemLibrary gdi("gdi32.dll");
    gdi.Find("D3DKMTEnumAdapters3", enumerate_filtered);
    // This export marks Windows 10 1803, the first to answer registry queries.
    void (*marker)() = nullptr;
    return gdi.Find("D3DKMTSubmitPresentBltToHwQueue", marker) &&
           gdi.Find("D3DKMTEnumAdapters2", enumerate) &&
           gdi.Find("D3DKMTQueryAdapterInfo", query) && gdi.Find("D3DKMTCloseAdapter", close);
  }

  // Only D3DKMTEnumAdapters3 lists adapters that have no display or 3D engine.
  LONG Enumerate(Enumeration& request) const {
    if (enumerate_filtered == nullptr) return enumerate(&request);
    FilteredEnumeration filtered = {kComputeOnlyAdapters, request};
    const LONG status = enumerate_filtered(&filtered);
    request = filtered.enumeration;
    return status;
  }
};

LONG ListAdapters(const Kernel& kernel, Vector<Adapter>& adapters) {
  LONG status = kStatusBufferTooSmall;
  for (int attempt = 0; attempt < kMaxAttempts && status == kStatusBufferTooSmall; ++attempt) {
    Enumeration request = {};
    status = kernel.Enumerate(request);
    if (status < 0 || request.count == 0) continue;
    if (request.count > kMaxCandidates || !adapters.Resize(request.count))
      return kStatusBufferTooSmall;
    request.adapters = adapters.begin();
    status = kernel.Enumerate(request);
    const size_t filled = status < 0 ? 0 : request.count;
    while (adapters.size() > filled) adapters.RemoveLast();
  }
  return status;
}

// Returns false if the adapter has no value of this type.
bool ReadAdapterValue(const Kernel& kernel, const Adapter& adapter, UINT type,
                      std::string_view source, SystemDrivers& drivers) {
  size_t extra_bytes = 0;
  for (int attempt = 0; attempt < kMaxAttempts && extra_bytes <= kMaxAnswerBytes; ++attempt) {
    const size_t bytes = sizeof(RegistryData) + extra_bytes;
    Vector<RegistryData> buffer;
    if (!buffer.Resize(bytes / sizeof(RegistryData) + 1)) return false;
    RegistryData& data = buffer[0];
    data.key_kind = kAdapterKey;
    data.flags = kTranslatePath;
    lstrcpynW(data.name, DriverValueName(), std::size(data.name));
    data.value_type = type;
    Query query = {adapter.handle, kRegistryQuery, &data, static_cast<UINT>(bytes)};
    if (kernel.query(&query) < 0) return false;
    if (data.status == kValueRead) {
      const size_t filled = std::min<size_t>(data.output_bytes, sizeof(data.output) + extra_bytes);
      AddDriverValue(type, data.output, filled, source, adapter.luid, drivers);
      return true;
    }
    if (data.status != kValueTooLarge) return false;
    extra_bytes = data.output_bytes;
  }
  Log(LogLevel::kWarn, "{}: refused a value that is too large or keeps growing", {source});
  return false;
}

}  // namespace

FileResult FindAdapterDrivers(SystemDrivers& drivers) {
  Kernel kernel = {};
  if (!kernel.Load()) return {FileStatus::kAbsent, {}};
  Vector<Adapter> adapters;
  if (const LONG status = ListAdapters(kernel, adapters); status < 0) {
    return {FileStatus::kUnreadable, Format("D3DKMTEnumAdapters returned {}", {status})};
  }
  for (size_t index = 0; index < adapters.size(); ++index) {
    const Text source = Format("graphics adapter {}", {index});
    if (!ReadAdapterValue(kernel, adapters[index], REG_SZ, source, drivers)) {
      ReadAdapterValue(kernel, adapters[index], REG_MULTI_SZ, source, drivers);
    }
    kernel.close(&adapters[index].handle);
  }
  return {};
}

}  // namespace switchyard::os
