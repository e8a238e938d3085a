// This file remembers which driver or layer start-up announced last, and passes each announcement
// to the one listener.

#include "loader/steps/progress.h"

namespace switchyard {
namespace {

constinit ProgressListener* current_listener = nullptr;
constinit ActiveLibrary last_announced;

}  // namespace

void SetProgressListener(ProgressListener* listener) { current_listener = listener; }

void Announce(const ActiveLibrary& library) {
  last_announced = library;
  if (current_listener != nullptr) current_listener(library);
}

ActiveLibrary LastAnnounced() { return last_announced; }

}  // namespace switchyard
