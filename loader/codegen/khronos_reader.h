// This header lets the generator take function signatures from a Khronos cl.xml.

#ifndef SWITCHYARD_LOADER_CODEGEN_KHRONOS_READER_H_
#define SWITCHYARD_LOADER_CODEGEN_KHRONOS_READER_H_

#include <string_view>

#include "loader/codegen/model.h"

namespace switchyard::codegen {

// Replaces the registry's signatures, versions and 64-bit types with those of a Khronos cl.xml. The
// dispatch table's order, the exports and the routing tags do not change, because cl.xml does not
// describe them. Throws RegistryError.
void ApplyKhronosRegistry(std::string_view xml, Registry& registry);

}  // namespace switchyard::codegen

#endif  // SWITCHYARD_LOADER_CODEGEN_KHRONOS_READER_H_
