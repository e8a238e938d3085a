// Encodes and decodes trace events. An encoded event is a 32-bit size, the fields of EventHeader,
// and the event's fields. A number is stored seven bits to a byte, lowest bits first, and a byte's
// top bit says that more bytes follow.

#ifndef SWITCHYARD_TOOLS_TRACE_EVENT_FILES_CODING_H_
#define SWITCHYARD_TOOLS_TRACE_EVENT_FILES_CODING_H_

#include <cstring>
#include <type_traits>

#include "loader/base/strings.h"
#include "tools/trace/event_files/trace_events.h"

namespace switchyard::trace {

using TraceEventSize = uint32_t;

// The base of Encoder and Decoder. `Coder` must have the functions Number and Bytes.
template <typename Coder>
class FieldCoder {
 public:
  void operator()(auto&... fields) { (Code(fields), ...); }

 private:
  friend Coder;
  FieldCoder() = default;

  void Code(std::string_view& text) {
    const char* bytes = text.data();
    size_t size = text.size();
    static_cast<Coder*>(this)->Bytes(bytes, size);
    text = {bytes, size};
  }
  void Code(auto& number) { static_cast<Coder*>(this)->Number(number); }
};

class Encoder : public FieldCoder<Encoder> {
 public:
  explicit Encoder(char* out) : next_(out) {}

  void Number(auto number) {
    auto rest = static_cast<uint64_t>(number);
    char* next = next_;
    for (; rest >= 0x80; rest >>= 7) *next++ = static_cast<char>(rest | 0x80);
    *next++ = static_cast<char>(rest);
    next_ = next;
  }
  void Count(uint8_t count, size_t /*most*/) { Number(count); }
  void Word(uint64_t word) {
    std::memcpy(next_, &word, sizeof(word));
    next_ += sizeof(word);
  }
  void Bytes(const char* bytes, size_t size) {
    Number(size);
    if (size != 0) std::memcpy(next_, bytes, size);
    next_ += size;
  }

  char* end() const { return next_; }

 private:
  char* next_;
};

// The traced program may have corrupted the mapped file, so the decoder checks every size. Decoded
// strings are views of the decoder's input.
class Decoder : public FieldCoder<Decoder> {
 public:
  explicit Decoder(std::string_view bytes) : rest_(bytes) {}

  template <typename Value>
  void Number(Value& number) {
    number = static_cast<Value>(TakeNumber());
  }
  void Count(uint8_t& count, size_t most) { count = static_cast<uint8_t>(TakeAtMost(most)); }
  void Word(uint64_t& word) {
    word = 0;
    if (rest_.size() < sizeof(word)) failed_ = true;
    if (!failed_) std::memcpy(&word, rest_.data(), sizeof(word));
    rest_ = Tail(rest_, sizeof(word));
  }
  void Bytes(const char*& bytes, size_t& size) {
    size = static_cast<size_t>(TakeAtMost(kLongestBuildLog));
    if (size > rest_.size()) failed_ = true;
    if (failed_) size = 0;
    bytes = rest_.data();
    rest_ = Tail(rest_, size);
  }

  bool failed() const { return failed_; }

 private:
  uint64_t TakeNumber() {
    uint64_t number = 0;
    for (unsigned shift = 0; shift < 64 && !rest_.empty(); shift += 7) {
      const auto byte = static_cast<uint8_t>(*rest_.data());
      rest_ = Tail(rest_, 1);
      number |= uint64_t{byte & 0x7FU} << shift;
      if (byte < 0x80) return number;
    }
    failed_ = true;
    return 0;
  }

  uint64_t TakeAtMost(uint64_t most) {
    const uint64_t number = TakeNumber();
    if (number > most) failed_ = true;
    return failed_ ? 0 : number;
  }

  std::string_view rest_;
  bool failed_ = false;
};

// Numbers and short names take less than this in any trace event.
inline constexpr size_t kMostFixedBytes = 512;

template <typename Event>
inline constexpr size_t kMostBytesOf = kMostFixedBytes + kLongestString;
template <>
inline constexpr size_t kMostBytesOf<CallEvent> = kMostFixedBytes + kMostDetails * kLongestString;
template <>
inline constexpr size_t kMostBytesOf<BuildLogEvent> =
    kMostFixedBytes + kLongestString + kLongestBuildLog;

// No kind of trace event may need more bytes than this.
inline constexpr size_t kLargestTraceEvent = kLongestBuildLog + 16 * kLongestString;

// `out` must have room for kMostBytesOf<Event>. Returns the number of bytes written.
template <typename Event>
size_t Encode(EventHeader event_header, Event& trace_event, char* out) {
  Encoder encoder(out + sizeof(TraceEventSize));
  event_header.Fields(encoder);
  trace_event.Fields(encoder);
  const auto size = static_cast<TraceEventSize>(encoder.end() - out);
  std::memcpy(out, &size, sizeof(size));
  return size;
}

// The kinds of trace event that a reader expects.
template <typename... Events>
struct TraceEventTypes {};

using TraceLayerEvents = TraceEventTypes<CallEvent, UnfinishedCallEvent, CommandTimesEvent,
                                         TrackEvent, ObjectEvent, BuildLogEvent>;

// Decodes the event in `fields`, and calls visit(event_header, trace_event). Returns false if the
// event is malformed, or is not of an expected kind.
template <typename... Events, typename Visit>
bool Decode(TraceEventTypes<Events...> /*expected*/, const EventHeader& event_header,
            Decoder fields, Visit visit) {
  const auto decode = [&](auto trace_event) {
    trace_event.Fields(fields);
    if (!fields.failed()) visit(event_header, trace_event);
    return !fields.failed();
  };
  return ((event_header.kind == Events::kKind && decode(Events{})) || ...);
}

}  // namespace switchyard::trace

#endif  // SWITCHYARD_TOOLS_TRACE_EVENT_FILES_CODING_H_
