// The mock driver: the fake driver of //testing, with a script (see script.h) that makes it an ICD
// 1 or ICD 2 driver, healthy or broken.
//
// The platforms and devices are always the fake driver's. The other functions echo (see echo.h),
// unless the script has "commands" or "kernel".

#include <cstdio>
#include <cstdlib>
#include <cstring>

#include "loader/abi/slots.h"
#include "tests/mocks/driver_description.h"
#include "tests/mocks/driver_handles.h"
#include "tests/mocks/driver_kernels.h"
#include "tests/mocks/driver_queries.h"
#include "tests/mocks/script.h"
#include "tests/mocks/system.h"

#ifndef _WIN32
#include <unistd.h>
#endif

namespace switchyard::mock {
namespace {

#ifdef MOCK_UNBOUND
clGetPlatformInfo_t* own_get_platform_info = nullptr;
#endif

LastCall last_call;
DispatchTable functions;
// An ICD 2 object's table has nothing but tags, so a call through it fails.
DispatchTable tags;

void ReenterLoader(const char* when) {
  if (std::strcmp(Option("reenter", ""), when) != 0) return;
  void* loader = Open(GetVariable("PROBE_LIBRARY"));
  cl_uint count = 0;
  cl_platform_id ids[8] = {};
  Find<clGetPlatformIDs_t>(loader, "clGetPlatformIDs")(8, ids, &count);
  Say("%s: saw %u platforms", Option("name"), count);
  for (cl_uint index = 0; Has("asks_loader_for_devices") && index < count; ++index) {
    cl_uint devices = 0;
    Find<clGetDeviceIDs_t>(loader, "clGetDeviceIDs")(ids[index], CL_DEVICE_TYPE_ALL, 0, nullptr,
                                                     &devices);
    Say("%s: saw %u devices", Option("name"), devices);
  }
  Close(loader);
}

// The driver finds the loader by name, as a driver that links to the loader does.
void WaitForThreadThatCallsLoader() {
  if (std::strcmp(Option("reenter", ""), "thread") != 0) return;
  JoinThread(StartThread([] {
#ifdef _WIN32
    void* loader = Open("OpenCL.dll");
#else
    void* loader = Open("libOpenCL.so.1");
#endif
    cl_uint count = 0;
    Find<clGetPlatformIDs_t>(loader, "clGetPlatformIDs")(0, nullptr, &count);
  }));
}

void CloseDescriptors() {
#ifndef _WIN32
  for (int file = 3; Has("close_files") && file < 1024; ++file) close(file);
#endif
}

// Imitates a conflict such as that between two copies of LLVM. Of two drivers whose scripts have
// the same "rivalry", the second to start crashes.
void CrashIfInConflict() {
  const char* rivalry = Option("rivalry");
  if (rivalry == nullptr) return;
  if (GetVariable(rivalry) != nullptr) __builtin_trap();
  SetVariable(rivalry);
}

// Leaves a child process behind. The child lives for the number of milliseconds in the script's
// "helper". If "helper" has no number, the child lives for a minute in a session of its own.
void StartHelper() {
#ifndef _WIN32
  if (!Has("helper") || !ShouldMisbehave() || fork() != 0) return;
  if (Number("helper") == 0) setsid();
  Pause(Number("helper") != 0 ? Number("helper") : 60'000);
  _exit(0);
#endif
}

// Uses a library that the driver opens by itself, and aborts if that library is missing.
void UseRuntime() {
  if (!Has("runtime")) return;
  void* runtime = Open(Option("runtime"));
  if (runtime == nullptr) std::abort();
  Find<void()>(runtime, "UseRuntime")();
}

const DispatchTable* MakeTable() {
  if (!Has("empty_slots")) functions = kEchoTable;
  if (Has("commands") || Has("kernel")) functions = fake::kFakeTable;
  AddQueries(functions);
  if (Has("kernel")) AddIndexKernel(functions);
  if (Has("commands")) AddLateBuilds(functions);
  if (Has("checks_handles")) AddHandleChecks(functions);
#ifdef MOCK_UNBOUND
  own_get_platform_info = functions.clGetPlatformInfo;
  functions.clGetPlatformInfo = ::clGetPlatformInfo;
#endif
  if (const char* which = Option("icd2")) {
    DispatchTable& table = *which == '\0' ? tags : functions;
    void* tag = reinterpret_cast<void*>(CL_ICD2_TAG_KHR);
    if (std::strcmp(which, "second_tag") != 0) SlotsOf(table)[0] = tag;
    if (std::strcmp(which, "first_tag") != 0) SlotsOf(table)[31] = tag;
    return &table;
  }
  if (!Has("short_table")) return &functions;
  constexpr int kSlotsInVersion3 = 149;
  const size_t bytes = Number("slots", kSlotsInVersion3) * sizeof(void*);
  void* copy = std::memcpy(EndOfGuardedPage() - bytes, &functions, bytes);
  return static_cast<const DispatchTable*>(copy);
}

[[gnu::constructor]] void OnLoad() {
  ReadScript();
  Tell("loaded");
  if (Has("says")) std::fprintf(stderr, "%s\n", Option("says"));
  if (Has("marks")) SetVariable(Option("marks"));
  CloseDescriptors();
  StartHelper();
  if (Has("flushes")) std::fflush(nullptr);
  Misbehave("on_load");
  DescribeFromScript(MakeTable(), &last_call);
  ReenterLoader("load");
}

[[gnu::destructor]] void OnUnload() {
  Tell("unloaded");
  Misbehave("on_unload");
}

cl_int CL_API_CALL ListPlatforms(cl_uint entries, cl_platform_id* ids, cl_uint* count_ret) {
  Misbehave("on_list");
  if (ids == nullptr) {
    UseRuntime();
    CrashIfInConflict();
    ReenterLoader("list");
    WaitForThreadThatCallsLoader();
  }
  if (Has("list_error")) return Number("list_error");
  if (const char* real = Option("front_for")) {
    auto* lookup =
        Find<clGetExtensionFunctionAddress_t>(Open(real), "clGetExtensionFunctionAddress");
    return reinterpret_cast<clIcdGetPlatformIDsKHR_t*>(lookup("clIcdGetPlatformIDsKHR"))(
        entries, ids, count_ret);
  }
  fake::kFakeTable.clGetPlatformIDs(entries, ids, count_ret);
  if (ids != nullptr && Has("null_platform")) ids[0] = nullptr;
  // The script may make the driver report zero platforms with no error, or more platforms than
  // exist.
  if (count_ret != nullptr) *count_ret = Number("platforms", 1);
  return CL_SUCCESS;
}

void* CL_API_CALL FunctionByName(cl_platform_id /*platform*/, const char* wanted) {
  const char* name = kSlotNames;
  for (unsigned slot = 0; slot < kSlotCount; ++slot, name = NextSlotName(name)) {
    if (std::strcmp(name, wanted) == 0) return SlotsOf(functions)[slot];
  }
  return nullptr;
}

cl_int CL_API_CALL SetDispatchData(cl_platform_id platform, void* data) {
  if (Has("refuse_data")) return CL_INVALID_VALUE;
  if (Has("forget_data")) return CL_SUCCESS;
  platform->dispatch_data = data;
  for (cl_device_id device : platform->devices) device->dispatch_data = data;
  return CL_SUCCESS;
}

}  // namespace

LastCall* ActiveLastCall() { return Has("no_record") ? nullptr : &last_call; }

extern "C" SWITCHYARD_EXPORT void* CL_API_CALL clGetExtensionFunctionAddress(const char* name) {
  const auto is = [&](const char* known) { return std::strcmp(name, known) == 0; };
  if (is("clIcdGetPlatformIDsKHR"))
    return Has("no_list") ? nullptr : reinterpret_cast<void*>(&ListPlatforms);
  if (is("clGetPlatformInfo")) return Has("info_only_in_table") ? nullptr : SlotsOf(functions)[1];
  if (Has("icd2") && !Has("no_icd2_functions")) {
    if (is("clIcdGetFunctionAddressForPlatformKHR"))
      return reinterpret_cast<void*>(&FunctionByName);
    if (is("clIcdSetPlatformDispatchDataKHR")) return reinterpret_cast<void*>(&SetDispatchData);
  }
  return FindExtensionFunction(name);
}

#ifdef MOCK_UNBOUND
// Without -Bsymbolic, this function's address resolves to the first function of the same name in
// the process.
extern "C" SWITCHYARD_EXPORT cl_int CL_API_CALL clGetPlatformInfo(cl_platform_id platform,
                                                                  cl_platform_info name,
                                                                  size_t size, void* value,
                                                                  size_t* size_ret) {
  return own_get_platform_info(platform, name, size, value, size_ret);
}
#endif

#ifdef MOCK_EXPORTS_LIST
extern "C" SWITCHYARD_EXPORT cl_int CL_API_CALL clIcdGetPlatformIDsKHR(cl_uint entries,
                                                                       cl_platform_id* ids,
                                                                       cl_uint* count_ret) {
  return ListPlatforms(entries, ids, count_ret);
}
#endif

}  // namespace switchyard::mock
