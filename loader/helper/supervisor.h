// Runs one helper process on one request, and watches its progress. The loader's guard and cldoctor
// both use this class, and each decides for itself how long to wait.

#ifndef SWITCHYARD_LOADER_HELPER_SUPERVISOR_H_
#define SWITCHYARD_LOADER_HELPER_SUPERVISOR_H_

#include <cstdint>
#include <string_view>

#include "loader/base/text.h"
#include "loader/os/helper_process.h"

namespace switchyard::helper {

class Supervisor {
 public:
  // After a failure, error() has the system's error message.
  bool Start(const os::HelperCommand& command, const Text& request, uint32_t answer_capacity);
  const Text& error() const { return process_.error(); }

  // Waits briefly. Returns true once the helper process has ended.
  bool Poll();

  // The time since the helper process's last message. Time during which this process was stopped or
  // the machine slept is not counted.
  uint64_t silent_microseconds() const { return silent_microseconds_; }

  // The messages that the helper process has sent so far.
  std::string_view answer() const;

  // The last part of what the helper process has printed.
  std::string_view printed() const { return printed_; }

  // Kills the helper process if it is still running, and returns how it ended.
  os::Ending Finish() { return process_.Finish(); }

 private:
  os::HelperProcess process_;
  size_t request_size_ = 0;
  size_t answer_capacity_ = 0;
  size_t last_answer_size_ = 0;
  uint32_t last_poll_ = 0;
  uint64_t silent_microseconds_ = 0;
  Text printed_;
};

}  // namespace switchyard::helper

#endif  // SWITCHYARD_LOADER_HELPER_SUPERVISOR_H_
