// Stands between a driver and the program's callbacks.
//
// Some drivers call back with their own locks held, so a call of the layer's own could deadlock
// there. The program may call OpenCL from its callback, and the layer must then only pass that on.

#ifndef SWITCHYARD_TOOLS_TRACE_INTERCEPT_CALLBACKS_H_
#define SWITCHYARD_TOOLS_TRACE_INTERCEPT_CALLBACKS_H_

#include "tools/trace/intercept/call.h"

namespace switchyard::trace {

struct PendingBuild;

enum class CallbackKind : uint8_t { kNone, kEvent, kDestructor, kBuild, kSvmFree };

// The callback that a function takes. A context's error callback may not call OpenCL, so it is
// kNone.
CallbackKind CallbackKindOf(uint32_t slot);

struct WrappedCallback {
  CallbackKind kind;
  uint32_t slot;      // Of the call that gave the driver the callback.
  uint64_t function;  // The program's.
  void* user_data;
  void* object;  // What the callback is about. A link's program is known only once it starts.
  void* context = nullptr;  // For the layer's hooks.
  PendingBuild* build = nullptr;
};

// Before Run. Null if the call has no callback. The relay is freed when its callback has returned,
// which may be before Run returns.
WrappedCallback* WrapCallback(Call& call);

// After Run, if the call failed and so there will be no callback. Drivers differ in whether they
// call back after a build has failed, so that relay stays.
void UnwrapCallback(const Call& call, WrappedCallback* relay);

bool IsInCallback();

// The relay of the callback that this thread is in, if that is known.
const WrappedCallback* CurrentCallback();

}  // namespace switchyard::trace

#endif  // SWITCHYARD_TOOLS_TRACE_INTERCEPT_CALLBACKS_H_
