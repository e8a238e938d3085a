// What a layer must define to be built on this folder. The trace and the check each do.

#ifndef SWITCHYARD_TOOLS_TRACE_INTERCEPT_HOOKS_H_
#define SWITCHYARD_TOOLS_TRACE_INTERCEPT_HOOKS_H_

#include "tools/trace/intercept/call.h"

namespace switchyard::trace {

struct WrappedCallback;
struct FailedBuild;

// For clGetLayerInfo, and for the start of the layer's own messages.
extern const char* const kLayerName;
extern const char* const kMessagePrefix;

// `below` and `next` are filled. False, after a complaint, if the layer cannot work.
bool StartLayer();

// The loader has let go of the layer.
void StopLayer();

// Every call comes here. It must call Run or Answer.
void Intercept(Call& call);

// These go around each callback of the program's, inside the driver. They must not call the driver.
// If the driver refuses a callback, only the second is called.
void OnCallbackStart(WrappedCallback& relay);
void OnCallbackEnd(WrappedCallback& relay);

// Never called inside a callback, so it may ask for the log.
void OnBuildFailed(const FailedBuild& build);

}  // namespace switchyard::trace

#endif  // SWITCHYARD_TOOLS_TRACE_INTERCEPT_HOOKS_H_
