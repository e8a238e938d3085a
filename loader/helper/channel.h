// The memory that a helper shares with its supervisor: a header, the request, and then the answer.
// Unlike a pipe, memory outlasts a driver that closes every descriptor. Unlike a command line, it
// holds any request.
#ifndef SWITCHYARD_LOADER_HELPER_CHANNEL_H_
#define SWITCHYARD_LOADER_HELPER_CHANNEL_H_

#include "loader/helper/protocol.h"

namespace switchyard::helper {

struct ChannelHeader {
  uint32_t request_size;
  uint32_t answer_capacity;
  uint32_t answer_size;  // It grows by whole messages.
};

// The helper's side.
class Channel {
 public:
  // `shared` is what os::BecomeHelper gave.
  explicit Channel(void* shared) : header_(*static_cast<ChannelHeader*>(shared)) {}

  std::string_view request() const { return {text(), header_.request_size}; }

  // A message that does not fit is dropped.
  void Send(Kind kind, std::initializer_list<Piece> values = {}) const;

 private:
  char* text() const { return reinterpret_cast<char*>(&header_ + 1); }

  ChannelHeader& header_;
};

}  // namespace switchyard::helper

#endif  // SWITCHYARD_LOADER_HELPER_CHANNEL_H_
