// Keeps the layer's objects in step with what the program's calls do.

#ifndef SWITCHYARD_TOOLS_CHECK_STATE_TRACKING_H_
#define SWITCHYARD_TOOLS_CHECK_STATE_TRACKING_H_

#include "tools/check/state/checked_call.h"

namespace switchyard::check {

// Goes around Run, for a call whose handles are sound.
class Tracking {
 public:
  // A release counts from now, since the driver may give its address to another thread at once.
  explicit Tracking(CheckedCall& call);

  // `padding` is what --bounds has added to a new buffer.
  void Finish(size_t padding);

 private:
  CheckedCall& call_;
  WeakReference released_ = {};
  uint64_t last_command_ = 0;
};

// The last call that should have given the program such an object, and failed.
struct FailedCreation {
  const Stack* place = nullptr;
  uint32_t slot = 0;
};

void NoteFailure(const CheckedCall& call);
FailedCreation LastFailedCreation(ObjectKind kind);

}  // namespace switchyard::check

#endif  // SWITCHYARD_TOOLS_CHECK_STATE_TRACKING_H_
