// The layers between the entry points and the drivers (cl_loader_layers).

#ifndef SWITCHYARD_LOADER_LAYER_LAYER_CHAIN_H_
#define SWITCHYARD_LOADER_LAYER_LAYER_CHAIN_H_

#include "loader/abi/slots.h"
#include "loader/base/limits.h"
#include "loader/base/load_status.h"
#include "loader/base/vector.h"
#include "loader/os/library.h"

namespace switchyard {

// Layers keep pointers to these tables, so it lives as a global and owns no heap.
class LayerChain {
 public:
  void SetBottom(const DispatchTable& bottom) { bottom_ = bottom; }

  // Loads a layer and makes it the outermost. With `legacy_only`, it starts by clInitLayer.
  // An ok outcome has the layer's own name as its detail, if it tells one.
  Outcome Add(const Text& name, bool legacy_only);

  bool empty() const { return layers_.empty(); }
  const DispatchTable& Outermost() const;

  // Whether a layer started by clInitLayer. Such a layer may call down until the process ends.
  bool needs_loader() const { return needs_loader_; }

  // Removes layers from the outside in, as far as the first that must stay. Before a layer is told
  // to stop, `reroute` gets the table beneath it.
  void Dismantle(bool close_libraries, void (*reroute)(const DispatchTable& table));

 private:
  struct Layer {
    os::Library library;
    bool stays;
    DispatchTable merged;
  };

  Outcome Start(os::Library library, bool legacy_only);

  bool needs_loader_ = false;
  DispatchTable bottom_;
  FixedVector<Layer, kMaxLayers> layers_;
};

}  // namespace switchyard

#endif  // SWITCHYARD_LOADER_LAYER_LAYER_CHAIN_H_
