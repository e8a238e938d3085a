// This is the program that generates code from loader/abi/registry.txt. It is built in two forms:
//
// generate REGISTRY_TXT DLL_REVISION OUTPUT_FOLDER
// generate_with_cl_xml REGISTRY_TXT DLL_REVISION OUTPUT_FOLDER CL_XML
//
// With two programs, an ordinary build needs no XML library.

#include <iostream>
#include <string>
#include <vector>

#include "loader/codegen/files.h"
#include "loader/codegen/project_reader.h"

#ifdef SWITCHYARD_WITH_CL_XML
#include "loader/codegen/khronos_reader.h"
#endif

namespace switchyard::codegen {
namespace {

#ifdef SWITCHYARD_WITH_CL_XML
constexpr size_t kArgumentCount = 4;
constexpr char kUsage[] = "expected REGISTRY_TXT DLL_REVISION OUTPUT_FOLDER CL_XML";
#else
constexpr size_t kArgumentCount = 3;
constexpr char kUsage[] = "expected REGISTRY_TXT DLL_REVISION OUTPUT_FOLDER";
#endif

void Generate(const std::vector<std::string>& arguments) {
  if (arguments.size() != kArgumentCount) throw std::runtime_error(kUsage);
  Registry registry;
  WithFile(arguments[0], [&](std::string_view text) { registry = ReadProjectRegistry(text); });
#ifdef SWITCHYARD_WITH_CL_XML
  WithFile(arguments[3], [&](std::string_view xml) { ApplyKhronosRegistry(xml, registry); });
#endif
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
