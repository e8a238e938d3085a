// Runs one helper process on one request, and watches it. The loader's guard and cldoctor both use
// this, and each decides how long to wait.
#ifndef SWITCHYARD_LOADER_HELPER_SUPERVISOR_H_
#define SWITCHYARD_LOADER_HELPER_SUPERVISOR_H_

#include <cstdint>
#include <string_view>

#include "loader/base/text.h"
#include "loader/os/helper_process.h"

namespace switchyard::helper {

class Supervisor {
 public:
  // After a failure, error() has the system's words.
  bool Start(const os::HelperCommand& command, const Text& request, uint32_t answer_capacity);
  const Text& error() const { return process_.error(); }

  // Waits a moment. True once the helper has ended.
  bool Poll();

  // The time since the helper's last message, less any in which this process was stopped or the
  // machine slept.
  uint64_t silent_microseconds() const { return silent_microseconds_; }

  // The messages so far.
  std::string_view answer() const;

  // The end of what the helper has printed.
  std::string_view printed() const { return printed_; }

  // Ends the helper if it still runs.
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
