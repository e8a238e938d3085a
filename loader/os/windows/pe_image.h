// What a DLL's own headers say, for explaining why it would not load.

#ifndef SWITCHYARD_LOADER_OS_WINDOWS_PE_IMAGE_H_
#define SWITCHYARD_LOADER_OS_WINDOWS_PE_IMAGE_H_

#include <windows.h>

#include "loader/base/load_status.h"

namespace switchyard::os {

// The name in a loaded module's export table, or "".
const char* ExportedModuleName(HMODULE module);

// Sets the cause of a load error, where the file shows more than the error does.
void ExplainLoadError(const char* path, DWORD code, Outcome& failure);

}  // namespace switchyard::os

#endif  // SWITCHYARD_LOADER_OS_WINDOWS_PE_IMAGE_H_
