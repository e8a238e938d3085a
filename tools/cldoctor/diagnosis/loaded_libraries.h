// What the system can tell about the libraries that other processes load. Linux has the dynamic
// linker's log. Windows keeps no record that we could read afterwards.

#ifndef SWITCHYARD_TOOLS_CLDOCTOR_DIAGNOSIS_LOADED_LIBRARIES_H_
#define SWITCHYARD_TOOLS_CLDOCTOR_DIAGNOSIS_LOADED_LIBRARIES_H_

#include "tools/cldoctor/diagnosis/program.h"

namespace switchyard::doctor {

// Variables that make every process log its libraries in `folder`.
VariableChanges VariablesToLogLibraries(const ScratchFolder& folder);

// What each process of the program loaded, or on Windows would load. `drivers` are those that a
// built-in loader would open.
std::vector<LoaderUse> FindLoaderUses(const ScratchFolder& folder, const std::string& program,
                                      const std::vector<Entry>& drivers,
                                      const LoaderIdentity& system_loader);

// The names that any of those processes looked for in vain.
Strings FindMissingLibraries(const ScratchFolder& folder);

}  // namespace switchyard::doctor

#endif  // SWITCHYARD_TOOLS_CLDOCTOR_DIAGNOSIS_LOADED_LIBRARIES_H_
