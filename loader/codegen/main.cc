// generate REGISTRY_TXT DLL_REVISION OUTPUT_FOLDER [CL_XML]

#include <fstream>
#include <iostream>
#include <map>
#include <sstream>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "loader/codegen/emitters.h"
#include "loader/codegen/readers.h"

namespace switchyard::codegen {
namespace {

// Calls `read` with the file's text, and names the file in any error.
template <typename Reader>
void WithFile(const std::string& path, Reader read) {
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
      {"mock_functions.cc", EmitMockFunctions(registry)},
      {"optional_wrappers.cc", EmitOptionalWrappers(registry)},
      {"slot_data.cc", EmitSlotData(registry)},
      {"trace_wrappers.cc", EmitTraceWrappers(registry)},
      {"version_resource.s", EmitVersionResource(registry, dll_revision)},
  };
  for (const auto& [name, text] : files) {
    const std::string path = absl::StrCat(folder, "/", name);
    std::ofstream file(path, std::ios::binary);
    if (!(file << text << std::flush)) throw std::runtime_error("cannot write " + path);
  }
}

void Generate(const std::vector<std::string>& arguments) {
  if (arguments.size() != 3 && arguments.size() != 4) {
    throw std::runtime_error("usage: generate REGISTRY_TXT DLL_REVISION OUTPUT_FOLDER [CL_XML]");
  }
  Registry registry;
  WithFile(arguments[0], [&](std::string_view text) { registry = ReadProjectRegistry(text); });
  if (arguments.size() == 4) {
    WithFile(arguments[3], [&](std::string_view xml) { ApplyKhronosRegistry(xml, registry); });
  }
  WriteFiles(registry, std::stoi(arguments[1]), arguments[2]);
}

}  // namespace
}  // namespace switchyard::codegen

int main(int argc, char** argv) {
  try {
    switchyard::codegen::Generate({argv + 1, argv + argc});
  } catch (const std::exception& error) {
    std::cerr << "generate: " << error.what() << "\n";
    return 1;
  }
  return 0;
}
