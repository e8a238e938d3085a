// These functions read a manifest, which is a .icd or .lay file that names the library of a driver
// or layer.

#ifndef SWITCHYARD_LOADER_DISCOVERY_MANIFEST_H_
#define SWITCHYARD_LOADER_DISCOVERY_MANIFEST_H_

#include <string_view>

#include "loader/base/load_status.h"
#include "loader/base/text.h"

namespace switchyard {

// Finds the library's name in a manifest's content. Returns an error message, or nullptr on
// success.
const char* ParseManifest(std::string_view content, std::string_view& library);

// Reads a manifest and stores the name to load in `library`. A name that starts with ./ or ../ is
// resolved against the manifest's folder.
Outcome ReadManifest(const Text& path, Text& library);

}  // namespace switchyard

#endif  // SWITCHYARD_LOADER_DISCOVERY_MANIFEST_H_
