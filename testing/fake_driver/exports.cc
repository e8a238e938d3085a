// The only function that a loader needs a driver to export. The loader finds all other functions
// through it.

#include "testing/fake_driver/description.h"

extern "C" SWITCHYARD_EXPORT void* CL_API_CALL clGetExtensionFunctionAddress(const char* name) {
  return switchyard::fake::kFakeTable.clGetExtensionFunctionAddress(name);
}
