// This header declares the reader of loader/abi/registry.txt, the project's list of OpenCL
// functions.

#ifndef SWITCHYARD_LOADER_CODEGEN_PROJECT_READER_H_
#define SWITCHYARD_LOADER_CODEGEN_PROJECT_READER_H_

#include <string_view>

#include "loader/codegen/model.h"

namespace switchyard::codegen {

// Reads the text of the project's registry.txt. Throws RegistryError.
Registry ReadProjectRegistry(std::string_view text);

}  // namespace switchyard::codegen

#endif  // SWITCHYARD_LOADER_CODEGEN_PROJECT_READER_H_
