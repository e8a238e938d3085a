// These functions ask a driver about one of its platforms, and interpret the results.

#ifndef SWITCHYARD_LOADER_DRIVER_PLATFORM_QUERY_H_
#define SWITCHYARD_LOADER_DRIVER_PLATFORM_QUERY_H_

#include <string_view>

#include "loader/abi/handle.h"
#include "loader/base/text.h"

namespace switchyard {

cl_int QueryPlatformText(cl_platform_id platform, cl_platform_info name, Text& text);

// The platform's OpenCL version, as CL_MAKE_VERSION packs it. It is 1.0 if the platform does not
// say.
cl_version VersionOf(cl_platform_id platform);

// The value of the first CL_CONTEXT_PLATFORM, or nullptr if there is none.
const cl_context_properties* FindPlatformProperty(const cl_context_properties* properties);

// Whether `name` is a whole word in the space-separated list `extensions`.
bool ListsExtension(std::string_view extensions, std::string_view name);

// Whether the queue's dispatch table is known to have the entries of that OpenCL version. An ICD 1
// table does not store its length, so this goes by the version of the queue's platform.
bool HasSlotsOf(cl_command_queue queue, unsigned major, unsigned minor);

}  // namespace switchyard

#endif  // SWITCHYARD_LOADER_DRIVER_PLATFORM_QUERY_H_
