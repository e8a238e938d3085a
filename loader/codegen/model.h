// These types are the generator's model of the OpenCL API, whether it was read from registry.txt or
// from cl.xml. A slot is an entry of the dispatch table.

#ifndef SWITCHYARD_LOADER_CODEGEN_MODEL_H_
#define SWITCHYARD_LOADER_CODEGEN_MODEL_H_

#include <compare>
#include <map>
#include <set>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace switchyard::codegen {

// A fault in a registry. The message says where it is.
class RegistryError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

struct Version {
  int major = 0;
  int minor = 0;

  auto operator<=>(const Version&) const = default;
};

struct Parameter {
  std::string declaration;  // As C spells it, with one style of spacing.
  std::string type;         // The part of the declaration before the name.
  std::string name;
};

struct Function {
  std::string name;
  std::string result;
  std::vector<Parameter> parameters;
  Version since;
  int slot = 0;
  bool extension = false;         // Not core, so clGetExtensionFunctionAddress returns it.
  bool elf_export_only = false;   // OpenCL.dll does not export it.
  bool windows_only = false;      // Exists only on Windows, and is exported nowhere.
  bool unregistered = false;      // A vendor's function that the Khronos registry lacks.
  bool custom = false;            // Routed by hand-written code in loader/api.
  bool starts = false;            // Starts the loader, though it takes no platform first.
  bool lists_platforms = false;   // Returns an empty list where no loader is installed.
  bool asked_by_loaders = false;  // Other loaders call it to test for a driver.

  bool ExportedOnElf() const { return !windows_only; }
  bool ExportedOnWindows() const { return !windows_only && !elf_export_only; }
  // Whether every driver's table has this slot. An ICD 1 table does not store its length, and
  // existing drivers end their tables after the slots of OpenCL 3.0.
  bool IsInEveryTable() const { return since <= Version{3, 0}; }
  bool TakesPlatform() const;
  bool HasErrorParameter() const;
};

struct Registry {
  std::vector<Function> functions;                 // In slot order.
  std::map<std::string, std::string> null_errors;  // By handle type.
  std::set<std::string> wide_types;
  std::vector<Function> slotless;    // Functions with no slot that take a platform first.
  std::set<std::string> enum_types;  // The cl_uint types that the slotless functions use.

  // The bytes that a stdcall callee pops on 32-bit x86.
  int StackBytes(const Function& function) const;
};

Version ParseVersion(std::string_view text);
Parameter ParseParameter(std::string_view declaration);

// Gives a C type or declaration the spacing that generated files use.
std::string NormalizeSpacing(std::string_view text);

}  // namespace switchyard::codegen

#endif  // SWITCHYARD_LOADER_CODEGEN_MODEL_H_
