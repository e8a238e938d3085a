// The two ways to fill the model. Both throw RegistryError.

#ifndef SWITCHYARD_LOADER_CODEGEN_READERS_H_
#define SWITCHYARD_LOADER_CODEGEN_READERS_H_

#include <string_view>

#include "loader/codegen/model.h"

namespace switchyard::codegen {

// Reads the text of the project's registry.txt.
Registry ReadProjectRegistry(std::string_view text);

// Replaces signatures, versions and wide types with those of a Khronos cl.xml. Slots, exports
// and routing stay, since that file has none.
void ApplyKhronosRegistry(std::string_view xml, Registry& registry);

}  // namespace switchyard::codegen

#endif  // SWITCHYARD_LOADER_CODEGEN_READERS_H_
