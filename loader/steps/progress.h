// Start-up announces each driver or layer before it runs that library's code. If the process then
// crashes or exits, the last announcement names the library that was running.
//
// The listener belongs to the guard (loader/guard). In a program, the listener writes the name to a
// mark file. In the guard's helper process, the listener reports each step to the parent.

#ifndef SWITCHYARD_LOADER_STEPS_PROGRESS_H_
#define SWITCHYARD_LOADER_STEPS_PROGRESS_H_

#include <cstdint>
#include <string_view>

namespace switchyard {

struct ActiveLibrary {
  std::string_view name;  // Empty when start-up is not running any library's code.
  uint16_t number = 0;    // The library's index among the drivers, or among the layers.
  bool is_layer = false;
};

using ProgressListener = void(const ActiveLibrary& library);

// Only the holder of the start-up lock may call these.
void SetProgressListener(ProgressListener* listener);
void Announce(const ActiveLibrary& library);
ActiveLibrary LastAnnounced();

}  // namespace switchyard

#endif  // SWITCHYARD_LOADER_STEPS_PROGRESS_H_
