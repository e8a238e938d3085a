// Predicts which loader a program gets on Windows, which keeps no log of loaded libraries: an
// OpenCL.dll in the program's own folder if there is one, and otherwise the system's loader.

#include "tools/cldoctor/diagnosis/loaded_libraries.h"

namespace switchyard::doctor {

VariableChanges VariablesToLogLibraries(const ScratchFolder& /*folder*/) { return {}; }

std::vector<LoaderUse> FindLoaderUses(const ScratchFolder& /*folder*/, const std::string& program,
                                      const std::vector<Entry>& /*drivers*/,
                                      const LoaderIdentity& system_loader) {
  LoaderUse use = {.evidence = LoaderUse::Evidence::kPredicted};
  const std::string path = FindProgram(program);
  const std::string beside = JoinPath(FolderOf(path), "OpenCL.dll");
  if (!path.empty() && Exists(beside)) {
    use.loader.path = beside;
    use.reason = "it is in the program's own folder";
  } else {
    use.loader = system_loader;
    use.reason = "it is the first in the system's folders and PATH";
  }
  return {use};
}

Strings FindMissingLibraries(const ScratchFolder& /*folder*/) { return {}; }

}  // namespace switchyard::doctor
