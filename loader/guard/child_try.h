// One try: a child starts some drivers and layers, and the parent watches how far it gets.

#ifndef SWITCHYARD_LOADER_GUARD_CHILD_TRY_H_
#define SWITCHYARD_LOADER_GUARD_CHILD_TRY_H_

#include <cstdint>

#include "loader/base/text.h"
#include "loader/base/vector.h"
#include "loader/driver/driver_set.h"
#include "loader/layer/layer_chain.h"
#include "loader/os/child.h"

namespace switchyard {

// A driver or layer to be tried.
struct Suspect {
  const Text* library;
  size_t place;  // In the order of loading.
  bool is_layer;
};

struct TryOptions {
  os::ChildWork* work;  // It must call RunTry.
  uint32_t timeout_milliseconds;
  bool skip_extension_query;
  bool legacy_layers;
};

struct TryResult {
  enum class Kind : uint8_t {
    kLived,
    kCrashed,
    kHung,
    kUnknown,  // There was no child, or it failed for a reason that says nothing of a driver.
  };

  Kind kind = Kind::kUnknown;
  size_t culprit = 0;  // The suspect that the child was in.
  Text ending;
  uint32_t gpus = 0;
  uint32_t devices = 0;

  bool failed() const { return kind == Kind::kCrashed || kind == Kind::kHung; }
};

// Drivers must come before layers. The timeout is for each step.
TryResult TryInChild(const Vector<Suspect>& suspects, const TryOptions& options);

// The child's side, on its own copy of the loader's state.
void RunTry(void* shared, const OwnEntryPoints& own, const DispatchTable& bottom,
            DriverSet& drivers, LayerChain& layers);

}  // namespace switchyard

#endif  // SWITCHYARD_LOADER_GUARD_CHILD_TRY_H_
