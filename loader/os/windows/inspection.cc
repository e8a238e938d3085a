// Implements inspection.h on Windows. It tests memory with VirtualQuery, and walks the stack with
// the system's own unwinder.

#include "loader/os/inspection.h"

#include "loader/os/library.h"
#include "loader/os/windows/wide.h"

namespace switchyard::os {

bool IsReadable(const void* start, size_t size) {
  constexpr DWORD kReadable = PAGE_READONLY | PAGE_READWRITE | PAGE_WRITECOPY | PAGE_EXECUTE_READ |
                              PAGE_EXECUTE_READWRITE | PAGE_EXECUTE_WRITECOPY;
  auto next = reinterpret_cast<uintptr_t>(start);
  const uintptr_t end = next + size;
  if (end < next) return false;
  while (next < end) {
    MEMORY_BASIC_INFORMATION region = {};
    if (VirtualQuery(reinterpret_cast<const void*>(next), &region, sizeof(region)) == 0 ||
        region.State != MEM_COMMIT || (region.Protect & kReadable) == 0 ||
        (region.Protect & PAGE_GUARD) != 0) {
      return false;
    }
    next = reinterpret_cast<uintptr_t>(region.BaseAddress) + region.RegionSize;
  }
  return true;
}

void PrepareToCaptureStacks() {}

size_t CaptureStack(uintptr_t* frames, size_t capacity) {
  return RtlCaptureStackBackTrace(/*FramesToSkip=*/0, static_cast<DWORD>(capacity),
                                  reinterpret_cast<void**>(frames), /*BackTraceHash=*/nullptr);
}

ModuleOffset FindModule(uintptr_t address) {
  HMODULE module = nullptr;
  if (!GetModuleHandleExW(
          GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS | GET_MODULE_HANDLE_EX_FLAG_UNCHANGED_REFCOUNT,
          reinterpret_cast<const wchar_t*>(address), &module)) {
    return {.offset = address};
  }
  return {PathOf(module), address - reinterpret_cast<uintptr_t>(module)};
}

uint32_t ProcessToken() {
  FILETIME created = {};
  FILETIME unused = {};
  GetProcessTimes(GetCurrentProcess(), &created, &unused, &unused, &unused);
  return created.dwLowDateTime;
}

Text HostName() {
  wchar_t name[256];
  DWORD size = ARRAYSIZE(name);
  return GetComputerNameExW(ComputerNameDnsHostname, name, &size) ? ToUtf8(name, size) : Text();
}

}  // namespace switchyard::os
