// .icd and .lay files.

#ifndef SWITCHYARD_LOADER_DISCOVERY_MANIFEST_H_
#define SWITCHYARD_LOADER_DISCOVERY_MANIFEST_H_

#include <string_view>

#include "loader/base/load_status.h"
#include "loader/base/text.h"

namespace switchyard {

// Finds the library's name in a file's bytes. Gives what is wrong with them, or nullptr.
const char* ParseManifest(std::string_view content, std::string_view& library);

// Gives the name to load, in which ./ and ../ start from the file's own folder.
Outcome ReadManifest(const Text& path, Text& library);

}  // namespace switchyard

#endif  // SWITCHYARD_LOADER_DISCOVERY_MANIFEST_H_
