#include "testing/fake_driver/callbacks.h"

#include "testing/fake_driver/lock.h"

namespace switchyard::fake {
namespace {

// Empty whenever no thread has the lock.
Callback* first_due = nullptr;
Callback* last_due = nullptr;

}  // namespace

void Schedule(Callback* callback, Object* subject) {
  ++subject->holds;
  callback->subject = subject;
  callback->next = nullptr;
  (first_due == nullptr ? first_due : last_due->next) = callback;
  last_due = callback;
}

bool RunDueCallbacks() {
  const bool has_any = first_due != nullptr;
  while (Callback* batch = std::exchange(first_due, nullptr)) {
    Unlock();
    for (const Callback* callback = batch; callback != nullptr; callback = callback->next)
      callback->invoke(*callback, callback->subject);
    Lock();
    while (batch != nullptr) {
      --batch->subject->holds;
      DestroyIfUnused(batch->subject);
      std::free(std::exchange(batch, batch->next));
    }
  }
  return has_any;
}

}  // namespace switchyard::fake
