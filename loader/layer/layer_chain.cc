// This file loads, initialises and removes layers. Each layer gets a complete dispatch table, in
// which the functions that the layer does not hook come from the table beneath it.

#include "loader/layer/layer_chain.h"

#include "loader/abi/query_text.h"
#include "loader/base/log.h"

namespace switchyard {
namespace {

Outcome CheckVersion(clGetLayerInfo_t* get_info) {
  cl_layer_api_version version = 0;
  const cl_int status = get_info(CL_LAYER_API_VERSION, sizeof(version), &version, nullptr);
  if (status != CL_SUCCESS) {
    return {LoadStatus::kNotALayer, Format("CL_LAYER_API_VERSION gave error {}", {status})};
  }
  if (version != CL_LAYER_API_VERSION_100) {
    return {LoadStatus::kNotALayer, Format("its API version is {}, not 100", {version})};
  }
  return {};
}

}  // namespace

const DispatchTable& LayerChain::Outermost() const {
  return layers_.empty() ? bottom_ : layers_[layers_.size() - 1].merged;
}

Outcome LayerChain::Add(const Text& name, bool legacy_only) {
  if (layers_.size() == kMaxLayers) {
    return {LoadStatus::kLoadFailed, Format("refused, past the limit of {} layers", {kMaxLayers}),
            Cause::kPastLimit};
  }
  Outcome failure;
  os::Library library = os::OpenLibrary(name.c_str(), failure);
  if (library == nullptr) return failure;
  if (std::ranges::find(layers_, library, &Layer::library) != layers_.end()) {
    os::CloseLibrary(library);
    return {LoadStatus::kDuplicate, Text("it is in the chain already")};
  }
  auto* get_info = os::FindFunction<clGetLayerInfo_t>(library, "clGetLayerInfo");
  if (get_info == nullptr) {
    os::CloseLibrary(library);
    return {LoadStatus::kNotALayer, Text("it does not export clGetLayerInfo")};
  }
  // From here on the library stays loaded even if it is rejected, because its code has run.
  Outcome outcome = CheckVersion(get_info);
  if (outcome.ok()) outcome = Start(library, legacy_only);
  if (outcome.ok()) {
    QueryText([=](auto... arguments) { return get_info(CL_LAYER_NAME, arguments...); },
              outcome.detail);
  }
  return outcome;
}

Outcome LayerChain::Start(os::Library library, bool legacy_only) {
  auto* init = legacy_only ? nullptr
                           : os::FindFunction<InitLayerWithPropertiesFunction>(
                                 library, "clInitLayerWithProperties");
  const DispatchTable& target = Outermost();
  const DispatchTable* table = nullptr;
  cl_uint entries = 0;
  cl_int status = CL_SUCCESS;
  if (init != nullptr) {
    status = init(kSlotCount, &target, &entries, &table, nullptr);
  } else if (auto* legacy_init = os::FindFunction<InitLayerFunction>(library, "clInitLayer")) {
    needs_loader_ = true;
    status = legacy_init(kSlotCount, &target, &entries, &table);
  } else {
    return {LoadStatus::kNotALayer, Text("it does not export clInitLayer")};
  }
  if (status != CL_SUCCESS) {
    return {LoadStatus::kLoadFailed, Format("its initialisation function returned {}", {status}),
            Cause::kDriverError, status};
  }
  if (table == nullptr)
    return {LoadStatus::kLoadFailed, Text("its initialisation function gave a NULL table")};

  Layer* layer = layers_.Append({library, init == nullptr, target});
  for (unsigned slot = 0; slot < std::min(entries, kSlotCount); ++slot) {
    if (void* function = SlotsOf(*table)[slot]) SlotsOf(layer->merged)[slot] = function;
  }
  return {};
}

void LayerChain::RemoveLayers(bool close_libraries, void (*reroute)(const DispatchTable& table)) {
  while (!layers_.empty() && !layers_.back().stays) {
    os::Library library = layers_.back().library;
    layers_.RemoveLast();
    reroute(Outermost());
    if (auto* deinit = os::FindFunction<DeinitLayerFunction>(library, "clDeinitLayer")) {
      const cl_int status = deinit();
      if (status != CL_SUCCESS) Log(LogLevel::kWarn, "clDeinitLayer returned {}", {status});
    }
    if (close_libraries) os::CloseLibrary(library);
  }
}

}  // namespace switchyard
