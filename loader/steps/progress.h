// Start-up announces each driver or layer before it runs that library's code. If the process then
// ends, the last announcement tells where. The guard's marks listen, and so does its helper.
#ifndef SWITCHYARD_LOADER_STEPS_PROGRESS_H_
#define SWITCHYARD_LOADER_STEPS_PROGRESS_H_

#include <cstdint>
#include <string_view>

namespace switchyard {

struct ActiveLibrary {
  std::string_view name;  // Empty when start-up has left all libraries.
  uint16_t number = 0;    // Its place among the drivers, or among the layers.
  bool is_layer = false;
};

using ProgressListener = void(const ActiveLibrary& library);

// Only the holder of the start-up lock may call these.
void SetProgressListener(ProgressListener* listener);
void Announce(const ActiveLibrary& library);
ActiveLibrary LastAnnounced();

}  // namespace switchyard

#endif  // SWITCHYARD_LOADER_STEPS_PROGRESS_H_
