// Defines the memory that a helper process shares with its supervisor, the process that started it.
// The memory holds a header, the request and then the answer.
//
// A pipe would be lost if a driver closed every descriptor, and a command line could not hold every
// request. Shared memory has neither problem.

#ifndef SWITCHYARD_LOADER_HELPER_CHANNEL_H_
#define SWITCHYARD_LOADER_HELPER_CHANNEL_H_

#include "loader/helper/protocol.h"

namespace switchyard::helper {

struct ChannelHeader {
  uint32_t request_size;
  uint32_t answer_capacity;
  uint32_t answer_size;  // The helper process increases this by one whole message at a time.
};

// The helper process uses this class to read the request and to write the answer.
class Channel {
 public:
  // `shared` is the result of os::BecomeHelper.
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
