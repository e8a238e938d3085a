#include "tools/cldoctor/diagnosis/loaded_libraries.h"

namespace switchyard::doctor {

VariableChanges VariablesToLogLibraries(const ScratchFolder& /*folder*/) { return {}; }

std::vector<LoaderUse> FindLoaderUses(const ScratchFolder& /*folder*/, const std::string& program,
                                      const std::vector<Entry>& /*drivers*/,
                                      const LoaderIdentity& system_loader) {
  LoaderUse use = {.sight = LoaderUse::Sight::kPredicted};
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
