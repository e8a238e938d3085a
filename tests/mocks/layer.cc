// A layer that follows its script, and announces each clFinish that passes through it.

#include "loader/abi/answer.h"
#include "loader/abi/dispatch_table.h"
#include "tests/mocks/script.h"
#include "tests/mocks/system.h"

namespace switchyard::mock {
namespace {

const DispatchTable* target = nullptr;
DispatchTable table;

[[gnu::constructor]] void OnLoad() {
  ReadScript();
  Tell("loaded");
}

[[gnu::destructor]] void OnUnload() { Tell("unloaded"); }

cl_int CL_API_CALL Finish(cl_command_queue queue) {
  if (!Has("quiet")) Say("%s: clFinish", Option("name"));
  return target->clFinish(queue);
}

void CallDown() {
  if (!Has("call_down")) return;
  cl_uint count = 0;
  target->clGetPlatformIDs(0, nullptr, &count);
  Say("%s: saw %u platforms", Option("name"), count);
}

cl_int CL_API_CALL GetDeviceIds(cl_platform_id platform, cl_device_type type, cl_uint entries,
                                cl_device_id* devices, cl_uint* count_ret) {
  if (Has("hides_devices")) return CL_DEVICE_NOT_FOUND;
  const cl_int status = target->clGetDeviceIDs(platform, type, entries, devices, count_ret);
  if (count_ret != nullptr) Say("%s: saw %u devices", Option("name"), *count_ret);
  return status;
}

// Says which of the listed platforms a device belongs to.
cl_int CL_API_CALL GetDeviceInfo(cl_device_id device, cl_device_info name, size_t size, void* value,
                                 size_t* size_ret) {
  const cl_int status = target->clGetDeviceInfo(device, name, size, value, size_ret);
  cl_platform_id platforms[4] = {};
  target->clGetPlatformIDs(4, platforms, nullptr);
  for (int place = 0; name == CL_DEVICE_PLATFORM && place < 4; ++place) {
    if (platforms[place] == *static_cast<cl_platform_id*>(value))
      Say("%s: owner %d", Option("name"), place);
  }
  return status;
}

cl_int Init(cl_uint entries, const DispatchTable* below, cl_uint* entries_ret,
            const DispatchTable** table_ret) {
  Misbehave("on_init");
  if (entries < static_cast<cl_uint>(Number("needs_entries"))) return CL_INVALID_VALUE;
  if (Has("init_error")) return Number("init_error");
  target = below;
  CallDown();
  table.clFinish = Finish;
  if (Has("count_devices") || Has("hides_devices")) table.clGetDeviceIDs = GetDeviceIds;
  if (Has("watches_owners")) table.clGetDeviceInfo = GetDeviceInfo;
  *entries_ret = Number("entries", kSlotCount);
  *table_ret = Has("null_table") ? nullptr : &table;
  // Returns a dispatch table of empty entries, with no readable memory after its last entry.
  if (Has("guarded")) {
    *table_ret =
        reinterpret_cast<DispatchTable*>(EndOfGuardedPage() - *entries_ret * sizeof(void*));
  }
  return CL_SUCCESS;
}

}  // namespace

extern "C" SWITCHYARD_EXPORT cl_int CL_API_CALL clGetLayerInfo(cl_layer_info name, size_t size,
                                                               void* value, size_t* size_ret) {
  const cl_uint version = Number("api_version", CL_LAYER_API_VERSION_100);
  if (name == CL_LAYER_API_VERSION) return Answer(&version, sizeof(version), size, value, size_ret);
  if (!Has("title")) return CL_INVALID_VALUE;
  const char* title = Option("title", "");
  return Answer(title, std::strlen(title) + 1, size, value, size_ret);
}

#ifndef MOCK_NEW_ONLY
extern "C" SWITCHYARD_EXPORT cl_int CL_API_CALL clInitLayer(cl_uint entries,
                                                            const DispatchTable* below,
                                                            cl_uint* entries_ret,
                                                            const DispatchTable** table_ret) {
  Tell("old init");
  return Init(entries, below, entries_ret, table_ret);
}
#endif

#ifndef MOCK_OLD_ONLY
extern "C" SWITCHYARD_EXPORT cl_int CL_API_CALL
clInitLayerWithProperties(cl_uint entries, const DispatchTable* below, cl_uint* entries_ret,
                          const DispatchTable** table_ret, const cl_properties* /*properties*/) {
  Tell("new init");
  return Init(entries, below, entries_ret, table_ret);
}
#endif

extern "C" SWITCHYARD_EXPORT cl_int CL_API_CALL clDeinitLayer() {
  Tell("deinit");
  CallDown();
  return CL_SUCCESS;
}

}  // namespace switchyard::mock
