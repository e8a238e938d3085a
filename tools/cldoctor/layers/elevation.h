// Handles tracing or checking from an elevated shell on Windows. The program is then elevated too,
// so its loader ignores OPENCL_LAYERS, and takes layers only from locations that the user's
// settings do not control.
//
// cldoctor does not lower the program's rights as a workaround, because the program would then
// behave differently when it is traced.

#ifndef SWITCHYARD_TOOLS_CLDOCTOR_LAYERS_ELEVATION_H_
#define SWITCHYARD_TOOLS_CLDOCTOR_LAYERS_ELEVATION_H_

#include "tools/cldoctor/layers/layer.h"
#include "tools/cldoctor/system/terminal.h"

namespace switchyard::doctor {

enum class Elevation : uint8_t {
  kNone,
  kLayerIsRegistered,  // In the Layers key, or in the settings file in the program's folder.
  kLayerIsIgnored,
};

// Returns whether `program` will be elevated when cldoctor starts it, and if so whether its loader
// will load `layer`.
Elevation ElevationOf(const OwnLayer& layer, const std::string& program);

// Explains why an elevated program did not load the layer, with the commands to register the layer.
std::string AdviceOnElevation(const OwnLayer& layer, const Screen& screen);

}  // namespace switchyard::doctor

#endif  // SWITCHYARD_TOOLS_CLDOCTOR_LAYERS_ELEVATION_H_
