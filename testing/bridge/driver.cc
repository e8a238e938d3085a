// The bridge's interface to a loader: one exported function, through which the loader finds the
// platforms.

#include <windows.h>

#include <string_view>

#include "loader/abi/slots.h"
#include "testing/bridge/lock.h"
#include "testing/bridge/table_parts.h"
#include "testing/bridge/wrapper.h"

namespace switchyard::bridge {
namespace {

clIcdGetPlatformIDsKHR_t GetPlatformIds;

// A function that nothing in table_parts.h fills in returns CL_INVALID_OPERATION.
void FillTable(DispatchTable& table) {
  table = kStubTable;
  table.clGetPlatformIDs = GetPlatformIds;
  AddPlainCalls(table);
  AddQueries(table);
  AddContextCreation(table);
  AddKernelArguments(table);
  AddCallbacks(table);
  AddCallsWithProperties(table);
}

// The thread that polls for callbacks may outlive a loader that unloads its drivers.
void StayLoaded() {
  HMODULE module = nullptr;
  GetModuleHandleExW(GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS | GET_MODULE_HANDLE_EX_FLAG_PIN,
                     reinterpret_cast<const wchar_t*>(&StayLoaded), &module);
}

bool EnsureStarted() {
  static constinit SRWLOCK lock = SRWLOCK_INIT;
  static constinit bool has_started = false;
  const ScopedLock locked(lock);
  if (!has_started && LoadWineOpenCl()) {
    FillTable(BridgeTable());
    StayLoaded();
    has_started = true;
  }
  return has_started;
}

cl_int CL_API_CALL GetPlatformIds(cl_uint capacity, cl_platform_id* platforms, cl_uint* count_ret) {
  if (platforms != nullptr ? capacity == 0 : count_ret == nullptr) return CL_INVALID_VALUE;
  if (count_ret != nullptr) *count_ret = 0;
  if (!EnsureStarted()) return CL_PLATFORM_NOT_FOUND_KHR;
  cl_uint count = 0;
  const cl_int status = Wine().clGetPlatformIDs(capacity, platforms, &count);
  if (status != CL_SUCCESS) return status;
  if (count == 0) return CL_PLATFORM_NOT_FOUND_KHR;
  for (cl_uint index = 0; platforms != nullptr && index < std::min(capacity, count); ++index) {
    Wrapper* wrapper = WrapPermanent(kTypeOf<cl_platform_id>, platforms[index]);
    if (wrapper == nullptr) return CL_OUT_OF_HOST_MEMORY;
    platforms[index] = reinterpret_cast<cl_platform_id>(wrapper);
  }
  if (count_ret != nullptr) *count_ret = count;
  return CL_SUCCESS;
}

}  // namespace

extern "C" void* CL_API_CALL clGetExtensionFunctionAddress(const char* name) {
  const bool is_known = name != nullptr && std::string_view(name) == "clIcdGetPlatformIDsKHR";
  return is_known ? reinterpret_cast<void*>(&GetPlatformIds) : nullptr;
}

}  // namespace switchyard::bridge
