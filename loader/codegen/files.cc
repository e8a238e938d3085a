// This file reads the generator's input files, and maps the name of each generated file to the
// function that produces it.

#include "loader/codegen/files.h"

#include <fstream>
#include <map>
#include <sstream>
#include <string>

#include "absl/strings/str_cat.h"
#include "loader/codegen/emitters.h"

namespace switchyard::codegen {

void WithFile(const std::string& path, const std::function<void(std::string_view)>& read) {
  std::ifstream file(path, std::ios::binary);
  if (!file) throw std::runtime_error("cannot read " + path);
  std::ostringstream text;
  text << file.rdbuf();
  try {
    read(text.str());
  } catch (const RegistryError& error) {
    throw RegistryError(absl::StrCat(path, ": ", error.what()));
  }
}

void WriteFiles(const Registry& registry, int dll_revision, const std::string& folder) {
  const std::map<std::string, std::string> files = {
      {"OpenCL.def", EmitPlainDef(registry)},
      {"OpenCL.map", EmitVersionScript(registry)},
      {"OpenCL_stdcall.def", EmitDecoratedDef(registry)},
      {"bottom.cc", EmitBottom(registry)},
      {"caller.cc", EmitCaller(registry)},
      {"custom_routes.h", EmitCustomRoutes(registry)},
      {"dispatch_table.h", EmitDispatchTable(registry)},
      {"entry_points.cc", EmitEntryPoints(registry)},
      {"fake_functions.cc", EmitFakeFunctions(registry)},
      {"function_descriptions.cc", EmitFunctionDescriptions(registry)},
      {"layer_wrappers.cc", EmitLayerWrappers(registry)},
      {"mock_functions.cc", EmitMockFunctions(registry)},
      {"optional_wrappers.c", EmitOptionalWrappers(registry)},
      {"slot_data.cc", EmitSlotData(registry)},
      {"stand_in_wrappers.cc", EmitStandInWrappers(registry)},
      {"version_resource.res", EmitVersionResourceFile(registry, dll_revision)},
      {"version_resource.s", EmitVersionResourceAssembly(registry, dll_revision)},
  };
  for (const auto& [name, text] : files) {
    const std::string path = absl::StrCat(folder, "/", name);
    std::ofstream file(path, std::ios::binary);
    if (!(file << text << std::flush)) throw std::runtime_error("cannot write " + path);
  }
}

}  // namespace switchyard::codegen
