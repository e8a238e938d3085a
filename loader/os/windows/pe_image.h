// Reads a DLL's PE headers, to find the DLL's built-in name or to explain why it failed to load.

#ifndef SWITCHYARD_LOADER_OS_WINDOWS_PE_IMAGE_H_
#define SWITCHYARD_LOADER_OS_WINDOWS_PE_IMAGE_H_

#include <windows.h>

#include "loader/base/load_status.h"

namespace switchyard::os {

// The name in a loaded module's export table, or "".
const char* ExportedModuleName(HMODULE module);

// Sets the cause of a failure to load, if the file's headers show more than the error code does.
void ExplainLoadError(const char* path, DWORD code, Outcome& failure);

}  // namespace switchyard::os

#endif  // SWITCHYARD_LOADER_OS_WINDOWS_PE_IMAGE_H_
