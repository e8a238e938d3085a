// Appends messages to the answer in shared memory. The answer's size is updated last, so the
// supervisor never sees a part of a message.

#include "loader/helper/channel.h"

#include <cstring>

#include "loader/base/compiler.h"

namespace switchyard::helper {

void Channel::Send(Kind kind, std::initializer_list<Piece> values) const {
  Text message;
  AppendMessage(kind, values, message);
  const size_t used = header_.answer_size;
  if (message.size() > header_.answer_capacity - used) return;
  std::memcpy(text() + header_.request_size + used, message.c_str(), message.size());
  AtomicStore<kRelease>(header_.answer_size, used + message.size());
}

}  // namespace switchyard::helper
