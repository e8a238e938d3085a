// Sends a request to a helper process through shared memory, polls for the answer, and measures how
// long the helper process has sent nothing.

#include "loader/helper/supervisor.h"

#include "loader/base/compiler.h"
#include "loader/helper/channel.h"
#include "loader/os/process.h"

namespace switchyard::helper {

bool Supervisor::Start(const os::HelperCommand& command, const Text& request,
                       uint32_t answer_capacity) {
  request_size_ = request.size();
  answer_capacity_ = answer_capacity;
  const ChannelHeader header = {static_cast<uint32_t>(request_size_), answer_capacity, 0};
  Text content({reinterpret_cast<const char*>(&header), sizeof(header)});
  content.Append(request);
  if (request.failed() || content.failed()) return false;
  last_poll_ = os::Microseconds();
  return process_.Start(command, content, answer_capacity);
}

bool Supervisor::Poll() {
  constexpr size_t kPrintedBytesKept = 4096;
  const bool has_ended = process_.Wait(printed_);
  if (printed_.size() > kPrintedBytesKept) {
    printed_.Keep(Tail(printed_, printed_.size() - kPrintedBytesKept));
  }

  // A longer gap between two polls means that this process was not running.
  constexpr uint32_t kLongestGap = 200'000;
  const uint32_t now = os::Microseconds();
  silent_microseconds_ += std::min(now - std::exchange(last_poll_, now), kLongestGap);
  const size_t answer_size = answer().size();
  if (std::exchange(last_answer_size_, answer_size) != answer_size) silent_microseconds_ = 0;
  return has_ended;
}

// A driver may have written anywhere in the helper process's memory, including the header, so the
// size is checked against the capacity.
std::string_view Supervisor::answer() const {
  const auto* header = static_cast<const ChannelHeader*>(process_.shared());
  const size_t size = AtomicLoad<kAcquire>(header->answer_size);
  return {reinterpret_cast<const char*>(header + 1) + request_size_,
          std::min(size, answer_capacity_)};
}

}  // namespace switchyard::helper
