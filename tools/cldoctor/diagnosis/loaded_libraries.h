// Finds out which libraries another process loaded. On Linux this reads the dynamic linker's log.
// Windows keeps no such log, so there the loader is predicted from the DLL search order.

#ifndef SWITCHYARD_TOOLS_CLDOCTOR_DIAGNOSIS_LOADED_LIBRARIES_H_
#define SWITCHYARD_TOOLS_CLDOCTOR_DIAGNOSIS_LOADED_LIBRARIES_H_

#include "tools/cldoctor/diagnosis/program.h"

namespace switchyard::doctor {

// Variables that make every process log its libraries in `folder`.
VariableChanges VariablesToLogLibraries(const ScratchFolder& folder);

// Returns the loader that each process of the program loaded or, on Windows, would load. A loader
// that is built into another file is recognised because it opens one of `drivers`.
std::vector<LoaderUse> FindLoaderUses(const ScratchFolder& folder, const std::string& program,
                                      const std::vector<Entry>& drivers,
                                      const LoaderIdentity& system_loader);

// Returns the libraries that the logged processes looked for and did not find.
Strings FindMissingLibraries(const ScratchFolder& folder);

}  // namespace switchyard::doctor

#endif  // SWITCHYARD_TOOLS_CLDOCTOR_DIAGNOSIS_LOADED_LIBRARIES_H_
