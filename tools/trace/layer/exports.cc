// The exports of the trace layer, for loaders of either generation.

#include "loader/abi/answer.h"
#include "loader/os/unload.h"
#include "tools/trace/layer/build_logs.h"
#include "tools/trace/layer/hidden_profiling.h"
#include "tools/trace/layer/objects.h"
#include "tools/trace/layer/session.h"
#include "tools/trace/layer/tables.h"

namespace switchyard::trace {

constinit DispatchTable next;
constinit DispatchTable below;

extern "C" SWITCHYARD_EXPORT cl_int CL_API_CALL clGetLayerInfo(cl_layer_info name, size_t size,
                                                               void* value, size_t* size_ret) {
  static constexpr cl_layer_api_version kVersion = CL_LAYER_API_VERSION_100;
  static constexpr char kName[] = "Switchyard trace";
  if (name == CL_LAYER_NAME) return Answer(kName, sizeof(kName), size, value, size_ret);
  if (name != CL_LAYER_API_VERSION) return CL_INVALID_VALUE;
  return Answer(&kVersion, sizeof(kVersion), size, value, size_ret);
}

extern "C" SWITCHYARD_EXPORT cl_int CL_API_CALL clInitLayer(cl_uint entries,
                                                            const DispatchTable* target,
                                                            cl_uint* entries_ret,
                                                            const DispatchTable** table_ret) {
  if (target == nullptr || entries_ret == nullptr || table_ret == nullptr) return CL_INVALID_VALUE;
  // There is one target, so a second loader in the process goes untraced.
  if (IsInSession() || !StartSession()) return CL_INVALID_OPERATION;
  // Older loaders never call clDeinitLayer.
  os::CallAtUnload([](bool /*may_close*/) { EndSession(); });

  // An older loader has fewer slots, and never calls the rest.
  *entries_ret = std::min(entries, kSlotCount);
  std::memcpy(static_cast<void*>(&below), target, *entries_ret * sizeof(void*));
  next = below;
  if (options.times_devices) HideProfiling(next);
  if (options.has_summary) {
    FollowBuilds(next);
    FollowSharedMemory(next);
  }
  *table_ret = &kTraceTable;
  return CL_SUCCESS;
}

extern "C" SWITCHYARD_EXPORT cl_int CL_API_CALL
clInitLayerWithProperties(cl_uint entries, const DispatchTable* target, cl_uint* entries_ret,
                          const DispatchTable** table_ret, const cl_properties* /*properties*/) {
  return clInitLayer(entries, target, entries_ret, table_ret);
}

extern "C" SWITCHYARD_EXPORT cl_int CL_API_CALL clDeinitLayer() {
  EndSession();
  return CL_SUCCESS;
}

}  // namespace switchyard::trace
