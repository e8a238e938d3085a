// Updates the layer's objects to match the effects of the program's calls.

#ifndef SWITCHYARD_TOOLS_CHECK_STATE_TRACKING_H_
#define SWITCHYARD_TOOLS_CHECK_STATE_TRACKING_H_

#include "tools/check/state/checked_call.h"

namespace switchyard::check {

// Tracks one call whose handles are valid. Construct this before the driver gets the call, and call
// Finish afterwards.
class Tracking {
 public:
  // A release is counted here, before the driver gets the call, since the driver may at once reuse
  // the object's address for another thread.
  explicit Tracking(CheckedCall& call);

  // `padding` is what --bounds has added to a new buffer.
  void Finish(size_t padding);

 private:
  CheckedCall& call_;
  WeakReference released_ = {};
  uint64_t last_command_ = 0;
};

// The last call that failed to give the program an object of some kind. A later null or invalid
// handle of that kind is reported as a consequence of that failure.
struct FailedCreation {
  const Stack* call_site = nullptr;
  uint32_t slot = 0;
};

void NoteFailure(const CheckedCall& call);
FailedCreation LastFailedCreation(ObjectKind kind);

}  // namespace switchyard::check

#endif  // SWITCHYARD_TOOLS_CHECK_STATE_TRACKING_H_
