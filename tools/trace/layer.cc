// The exports of the trace layer, for loaders of either generation.

#include "loader/abi/answer.h"
#include "loader/base/strings.h"
#include "loader/os/process.h"
#include "tools/trace/call.h"
#include "tools/trace/trace_file.h"

namespace switchyard::trace {

constinit const DispatchTable* target = nullptr;

namespace {

constinit bool started = false;

bool StartFile() {
  Text path;
  os::ReadVariable(kFileVariable, path);
  if (path.empty()) path = Format("opencl-trace-%.json", {os::ProcessId()});
  const char* fault = OpenTrace(path.c_str());
  if (fault == nullptr) return true;
  Text line("switchyard trace: ");
  AppendPrintable(path, line);
  line.AppendFormat(" %\n", {fault});
  os::WriteLogLine(line);
  return false;
}

}  // namespace

extern "C" SWITCHYARD_EXPORT cl_int CL_API_CALL clGetLayerInfo(cl_layer_info name, size_t size,
                                                               void* value, size_t* size_ret) {
  static constexpr cl_layer_api_version kVersion = CL_LAYER_API_VERSION_100;
  static constexpr char kName[] = "Switchyard trace";
  if (name == CL_LAYER_NAME) return Answer(kName, sizeof(kName), size, value, size_ret);
  if (name != CL_LAYER_API_VERSION) return CL_INVALID_VALUE;
  return Answer(&kVersion, sizeof(kVersion), size, value, size_ret);
}

extern "C" SWITCHYARD_EXPORT cl_int CL_API_CALL clInitLayer(cl_uint entries,
                                                            const DispatchTable* below,
                                                            cl_uint* entries_ret,
                                                            const DispatchTable** table_ret) {
  if (below == nullptr || entries_ret == nullptr || table_ret == nullptr) return CL_INVALID_VALUE;
  // There is one target, so a second loader in the process goes untraced.
  if (started || !StartFile()) return CL_INVALID_OPERATION;
  started = true;
  target = below;
  // An older loader has fewer slots, and never calls the rest.
  *entries_ret = std::min(entries, kSlotCount);
  *table_ret = &kTraceTable;
  return CL_SUCCESS;
}

extern "C" SWITCHYARD_EXPORT cl_int CL_API_CALL
clInitLayerWithProperties(cl_uint entries, const DispatchTable* below, cl_uint* entries_ret,
                          const DispatchTable** table_ret, const cl_properties* /*properties*/) {
  return clInitLayer(entries, below, entries_ret, table_ret);
}

extern "C" SWITCHYARD_EXPORT cl_int CL_API_CALL clDeinitLayer() {
  CloseTrace();
  started = false;
  return CL_SUCCESS;
}

}  // namespace switchyard::trace
