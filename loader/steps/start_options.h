#ifndef SWITCHYARD_LOADER_STEPS_START_OPTIONS_H_
#define SWITCHYARD_LOADER_STEPS_START_OPTIONS_H_

#include <string_view>

#include "loader/base/strings.h"

namespace switchyard {

// All that decides what start-up asks of its drivers and layers. The guard's helper gets the same
// options, so that it asks the same questions.
struct StartOptions {
  bool skips_extension_query = false;
  bool uses_legacy_layer_init = false;
  bool sorts_platforms = false;
  bool fills_cache = false;
  unsigned default_platform = 0;
  std::string_view device_terms;  // OCL_ICD_DEVICES.

  bool HasChoice() const { return HasItems(device_terms, ','); }
};

}  // namespace switchyard

#endif  // SWITCHYARD_LOADER_STEPS_START_OPTIONS_H_
