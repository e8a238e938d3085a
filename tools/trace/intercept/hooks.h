// Declares the functions that a layer must define in order to use the code in this folder. The
// trace layer and the check layer each define them.

#ifndef SWITCHYARD_TOOLS_TRACE_INTERCEPT_HOOKS_H_
#define SWITCHYARD_TOOLS_TRACE_INTERCEPT_HOOKS_H_

#include "tools/trace/intercept/call.h"

namespace switchyard::trace {

struct WrappedCallback;
struct FailedBuild;

// The name that clGetLayerInfo returns, and the prefix of the layer's messages.
extern const char* const kLayerName;
extern const char* const kMessagePrefix;

// Called once the tables `below` and `next` (tables.h) are filled. If the layer cannot work, this
// prints the reason and returns false.
bool StartLayer();

// Called when the loader calls clDeinitLayer.
void StopLayer();

// Called for every OpenCL call. It must call Call::Run or Call::Answer.
void Intercept(Call& call);

// Called before and after each of the program's callbacks. They run inside the driver, and must not
// call the driver. If the driver refuses to register a callback, only OnCallbackEnd is called.
void OnCallbackStart(WrappedCallback& callback);
void OnCallbackEnd(WrappedCallback& callback);

// Never called inside a callback, so it may query the driver for the build log.
void OnBuildFailed(const FailedBuild& build);

}  // namespace switchyard::trace

#endif  // SWITCHYARD_TOOLS_TRACE_INTERCEPT_HOOKS_H_
