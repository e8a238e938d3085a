// What the generator knows about OpenCL, whichever registry it came from.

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
  bool extension = false;         // Not core, so the address lookups know its name.
  bool elf_export_only = false;   // OpenCL.dll does not export it.
  bool windows_only = false;      // Exists only on Windows, and is exported nowhere.
  bool unregistered = false;      // A vendor's function that the Khronos registry lacks.
  bool custom = false;            // Does not simply go by its first argument.
  bool starts = false;            // Starts the loader, though its first argument is no platform.
  bool lists_platforms = false;   // Has an answer even where no loader is installed.
  bool asked_by_loaders = false;  // Another loader calls it to learn whether we are a driver.

  bool ExportedOnElf() const { return !windows_only; }
  bool ExportedOnWindows() const { return !windows_only && !elf_export_only; }
  // An ICD 1 table carries no length, and drivers in use end theirs after the slots of OpenCL 3.0.
  bool IsInEveryTable() const { return since <= Version{3, 0}; }
  bool TakesPlatform() const;
  bool HasErrorParameter() const;
};

struct Registry {
  std::vector<Function> functions;                 // In slot order.
  std::map<std::string, std::string> null_errors;  // By handle type.
  std::set<std::string> wide_types;
  std::vector<Function> slotless;    // Extension functions that take a platform first.
  std::set<std::string> enum_types;  // Those of theirs that are a cl_uint.

  // The bytes that a stdcall callee pops on 32-bit x86.
  int StackBytes(const Function& function) const;
};

Version ParseVersion(std::string_view text);
Parameter ParseParameter(std::string_view declaration);

// Gives a C type or declaration the spacing that generated files use.
std::string NormalizeSpacing(std::string_view text);

}  // namespace switchyard::codegen

#endif  // SWITCHYARD_LOADER_CODEGEN_MODEL_H_
