#ifndef SWITCHYARD_TOOLS_TRACE_ERROR_NAMES_H_
#define SWITCHYARD_TOOLS_TRACE_ERROR_NAMES_H_

#include "loader/abi/opencl.h"

namespace switchyard::trace {

// Null for success, and for a vendor's own code.
const char* ErrorName(cl_int error);

}  // namespace switchyard::trace

#endif  // SWITCHYARD_TOOLS_TRACE_ERROR_NAMES_H_
