// These functions read the generator's input and write its output. Both throw std::runtime_error on
// failure.

#ifndef SWITCHYARD_LOADER_CODEGEN_FILES_H_
#define SWITCHYARD_LOADER_CODEGEN_FILES_H_

#include <functional>
#include <string>
#include <string_view>

#include "loader/codegen/model.h"

namespace switchyard::codegen {

// Calls `read` with the file's text, and names the file in any error.
void WithFile(const std::string& path, const std::function<void(std::string_view)>& read);

// Writes every generated file into `folder`.
void WriteFiles(const Registry& registry, int dll_revision, const std::string& folder);

}  // namespace switchyard::codegen

#endif  // SWITCHYARD_LOADER_CODEGEN_FILES_H_
