// Loads Wine's built-in opencl.dll, which calls the Linux host's loader. That DLL has the functions
// of OpenCL 1.2. It returns the host's own handles, and never calls a callback.

#ifndef SWITCHYARD_TESTING_BRIDGE_WINE_H_
#define SWITCHYARD_TESTING_BRIDGE_WINE_H_

#include "loader/abi/dispatch_table.h"

namespace switchyard::bridge {

// False on real Windows, and where Wine cannot load its DLL or the host's loader.
bool LoadWineOpenCl();

// The DLL's functions, once it is loaded. A function that the DLL lacks returns
// CL_INVALID_OPERATION.
const DispatchTable& Wine();

}  // namespace switchyard::bridge

#endif  // SWITCHYARD_TESTING_BRIDGE_WINE_H_
