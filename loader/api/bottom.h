// This header declares what the generated entry points, the generated bottom table and the
// hand-written routing functions share. The bottom table is the dispatch table beneath all layers,
// whose functions pass each call to a driver.

#ifndef SWITCHYARD_LOADER_API_BOTTOM_H_
#define SWITCHYARD_LOADER_API_BOTTOM_H_

#include "loader/abi/slots.h"
#include "loader/base/compiler.h"
#include "loader/dispatch/route.h"
#include "loader/driver/platform_query.h"
#include "loader/runtime/runtime.h"

SWITCHYARD_BEGIN_HIDDEN
namespace switchyard {

// The bottom table before any feature, such as OCL_ICD_DEVICES, has replaced an entry. It routes
// every call to its driver.
extern const DispatchTable kPlainTable;

// Points to kPlainTable until start-up is over. Afterwards it points to the table of the outermost
// layer, or to the bottom table if there is no layer.
extern Routes routes;

// Returns the loader's entry point for the dispatch table entry `slot` if that entry is an
// extension function. Returns nullptr otherwise.
void* ExtensionEntryPoint(unsigned slot);

void EnsureStarted();

// Handles the calls of clGetExtensionFunctionAddress that must not start the loader. If `name` is
// such a lookup, stores the result in `function` and returns true.
bool AnswersBeforeStart(const char* name, void*& function);

}  // namespace switchyard
SWITCHYARD_END_HIDDEN

#endif  // SWITCHYARD_LOADER_API_BOTTOM_H_
