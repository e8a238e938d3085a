// LayerChain holds the layers (cl_loader_layers) that calls pass through between the entry points
// and the drivers.

#ifndef SWITCHYARD_LOADER_LAYER_LAYER_CHAIN_H_
#define SWITCHYARD_LOADER_LAYER_LAYER_CHAIN_H_

#include "loader/abi/slots.h"
#include "loader/base/limits.h"
#include "loader/base/load_status.h"
#include "loader/base/vector.h"
#include "loader/os/library.h"

namespace switchyard {

// Layers keep pointers to the tables in this object, so the object is a global and owns no heap
// memory.
class LayerChain {
 public:
  void SetBottom(const DispatchTable& bottom) { bottom_ = bottom; }

  // Loads a layer and makes it the outermost. With `legacy_only`, the layer is initialised by
  // clInitLayer even if it has clInitLayerWithProperties. On success, the outcome's detail is the
  // layer's CL_LAYER_NAME, if the layer reports one.
  Outcome Add(const Text& name, bool legacy_only);

  bool empty() const { return layers_.empty(); }
  const DispatchTable& Outermost() const;

  // Whether any layer was initialised by clInitLayer. Such a layer may call the table beneath it
  // until the process exits, so the loader must stay loaded.
  bool needs_loader() const { return needs_loader_; }

  // Removes layers, outermost first, and stops at the first layer that was initialised by
  // clInitLayer. Before each layer's clDeinitLayer is called, `reroute` receives the table beneath
  // that layer.
  void RemoveLayers(bool close_libraries, void (*reroute)(const DispatchTable& table));

 private:
  struct Layer {
    os::Library library;
    // True if the layer was initialised by clInitLayer, and so is never removed.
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
