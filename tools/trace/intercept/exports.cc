// Defines the functions that a layer exports. They serve both older loaders, which call
// clInitLayer, and newer ones, which call clInitLayerWithProperties and clDeinitLayer.

#include "tools/trace/intercept/exports.h"

#include <atomic>

#include "loader/abi/answer.h"
#include "tools/trace/intercept/hooks.h"
#include "tools/trace/intercept/recorder.h"
#include "tools/trace/intercept/tables.h"

namespace switchyard::trace {
namespace {

constinit std::atomic<bool> has_loader = false;
constinit std::atomic<bool> has_refused_loader = false;

}  // namespace

constinit DispatchTable next;
constinit DispatchTable below;

bool HasRefusedALoader() { return has_refused_loader; }

extern "C" SWITCHYARD_EXPORT cl_int CL_API_CALL clGetLayerInfo(cl_layer_info name, size_t size,
                                                               void* value, size_t* size_ret) {
  static constexpr cl_layer_api_version kVersion = CL_LAYER_API_VERSION_100;
  if (name == CL_LAYER_NAME)
    return Answer(kLayerName, std::strlen(kLayerName) + 1, size, value, size_ret);
  if (name != CL_LAYER_API_VERSION) return CL_INVALID_VALUE;
  return Answer(&kVersion, sizeof(kVersion), size, value, size_ret);
}

extern "C" SWITCHYARD_EXPORT cl_int CL_API_CALL clInitLayer(cl_uint entries,
                                                            const DispatchTable* target,
                                                            cl_uint* entries_ret,
                                                            const DispatchTable** table_ret) {
  if (target == nullptr || entries_ret == nullptr || table_ret == nullptr) return CL_INVALID_VALUE;
  // A call does not say which loader it came through, so the layer can serve only one loader.
  if (has_loader.exchange(true)) {
    has_refused_loader = true;
    ReportSecondLoader();
    return CL_INVALID_OPERATION;
  }
  // An older loader has a shorter dispatch table, and never calls the remaining entries.
  *entries_ret = std::min(entries, kSlotCount);
  std::memcpy(static_cast<void*>(&below), target, *entries_ret * sizeof(void*));
  next = below;
  if (!StartLayer()) {
    has_loader = false;
    return CL_INVALID_OPERATION;
  }
  *table_ret = &kWrapperTable;
  return CL_SUCCESS;
}

extern "C" SWITCHYARD_EXPORT cl_int CL_API_CALL
clInitLayerWithProperties(cl_uint entries, const DispatchTable* target, cl_uint* entries_ret,
                          const DispatchTable** table_ret, const cl_properties* /*properties*/) {
  return clInitLayer(entries, target, entries_ret, table_ret);
}

extern "C" SWITCHYARD_EXPORT cl_int CL_API_CALL clDeinitLayer() {
  StopLayer();
  has_loader = false;
  return CL_SUCCESS;
}

}  // namespace switchyard::trace
