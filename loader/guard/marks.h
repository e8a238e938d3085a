// A process holds a mark, an empty file, while it is in a driver for the first time. A mark that
// has lost its holder means that a process ended there. That may have been Ctrl-C, so it is only a
// doubt.

#ifndef SWITCHYARD_LOADER_GUARD_MARKS_H_
#define SWITCHYARD_LOADER_GUARD_MARKS_H_

#include <cstdint>
#include <string_view>

#include "loader/driver/driver_set.h"

namespace switchyard {

// From now on this process leaves marks in `folder`, under its program's key.
void EnableMarks(const Text& folder, std::string_view program_key);

// It has no destructor, since a start-up that is interrupted would not run one.
class Mark {
 public:
  // Each does nothing where there is nothing to do.
  void Leave();
  void Remove();

 private:
  Text Path() const;

  void* hold_ = nullptr;
  uint32_t process_ = 0;
  uint16_t number_ = 0;
};

// Turns each abandoned mark into a doubt, which stays until its own program has tried in a child.
// Gives whether this program should try: it has such a doubt, or some program has just ended.
bool CollectDoubts(const Text& folder, std::string_view program_key, unsigned oldest_seconds);

void ClearDoubt(const Text& folder, std::string_view program_key);

// Makes `bottom` hold a mark during the first device query of each platform that has had none.
void MarkFirstDeviceQueries(const DriverSet& drivers, DispatchTable& bottom);

}  // namespace switchyard

#endif  // SWITCHYARD_LOADER_GUARD_MARKS_H_
