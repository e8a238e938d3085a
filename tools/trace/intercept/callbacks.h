// Wraps the program's callbacks, so that a layer knows when a thread is inside one.
//
// Some drivers hold their own locks while they call back, so an OpenCL call that the layer itself
// makes there could deadlock. If the program calls OpenCL from a callback, the layer must only
// forward the program's call.

#ifndef SWITCHYARD_TOOLS_TRACE_INTERCEPT_CALLBACKS_H_
#define SWITCHYARD_TOOLS_TRACE_INTERCEPT_CALLBACKS_H_

#include "tools/trace/intercept/call.h"

namespace switchyard::trace {

struct PendingBuild;

enum class CallbackKind : uint8_t { kNone, kEvent, kDestructor, kBuild, kSvmFree };

// Returns the kind of callback that the function at dispatch table index `slot` takes. A context's
// error callback may not call OpenCL, so it counts as kNone.
CallbackKind CallbackKindOf(uint32_t slot);

struct WrappedCallback {
  CallbackKind kind;
  uint32_t slot;      // Identifies the function that registered the callback.
  uint64_t function;  // The address of the program's callback.
  void* user_data;
  // The object that the callback is about. For clLinkProgram this is the program only once the
  // callback has started.
  void* object;
  void* context = nullptr;  // For the layer's hooks.
  PendingBuild* build = nullptr;
};

// Replaces the call's callback with a wrapper. Call it before Call::Run. Returns null if the call
// has no callback to wrap. The result is freed when the callback has returned, which may be before
// Run returns.
WrappedCallback* WrapCallback(Call& call);

// Frees the wrapped callback of a call that has failed, since the driver will not call back. The
// wrapped callback of a build is kept, because some drivers do call back after a failed build.
void UnwrapCallback(const Call& call, WrappedCallback* callback);

bool IsInCallback();

// Returns the callback that this thread is running. Null if there is none, or it is not known.
const WrappedCallback* CurrentCallback();

}  // namespace switchyard::trace

#endif  // SWITCHYARD_TOOLS_TRACE_INTERCEPT_CALLBACKS_H_
