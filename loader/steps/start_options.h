// StartOptions holds the settings that decide which calls start-up makes to drivers and layers.

#ifndef SWITCHYARD_LOADER_STEPS_START_OPTIONS_H_
#define SWITCHYARD_LOADER_STEPS_START_OPTIONS_H_

#include <string_view>

#include "loader/base/strings.h"

namespace switchyard {

// The guard (loader/guard) passes the same options to its helper process, so that the helper
// process makes the same calls as the program would.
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
