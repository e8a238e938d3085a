// Reads an event file in pieces: the events that were copied out of the window, then the window,
// and then the open calls (see layout.h). The file's writer may still be running.

#include "tools/trace/event_files/reader.h"

#include <algorithm>

namespace switchyard::trace {
namespace {

FileHeader ReadHeader(const char* path) {
  FileHeader header = {};
  return os::File(path, os::File::Mode::kRead).ReadAt(0, &header, sizeof(header)) ? header
                                                                                  : FileHeader{};
}

// Returns zero if `bytes` is too short to hold a size.
size_t SizeOfFirstEvent(std::string_view bytes) {
  TraceEventSize size = 0;
  if (bytes.size() >= sizeof(size)) std::memcpy(&size, bytes.data(), sizeof(size));
  return size;
}

}  // namespace

TraceEventReader::TraceEventReader(const char* path, uint64_t start)
    : path_(path), bytes_read_(start) {
  // Check for a writer before reading the header, which is final only once the writer has ended.
  const bool is_mapped = os::IsMapped(path);
  const FileHeader header = ReadHeader(path);
  if (header.magic != kMagic) {
    if (header.magic != 0)
      state_ = header.magic == kMagicOfMerged ? State::kMerged : State::kOtherVersion;
    return;
  }
  state_ = is_mapped && header.is_closed == 0 ? State::kInUse : State::kEnded;
  header_ = header;
  if (header.written < header.copied || header.written - header.copied > kWindowBytes) {
    is_damaged_ = true;
    header_.written = header_.copied;
  }
}

size_t TraceEventReader::BufferSize() const {
  return static_cast<size_t>(std::clamp<uint64_t>(header_.written, kOpenCallBytes, kLargestBuffer));
}

bool TraceEventReader::Next() {
  std::string_view encoded = open_calls_read_ == 0 ? NextWritten() : std::string_view();
  if (encoded.empty()) encoded = NextOpenCall();
  if (encoded.empty()) return false;
  fields_ = Decoder(Tail(encoded, sizeof(TraceEventSize)));
  event_header_.Fields(fields_);
  if (fields_.failed()) NoteMalformedEvent();
  return !fields_.failed();
}

std::string_view TraceEventReader::NextWritten() {
  size_t size = SizeOfFirstEvent(unread_);
  while (size == 0 || size > unread_.size()) {
    if (unread_.size() > kLargestTraceEvent || !Refill()) {
      if (!unread_.empty()) is_damaged_ = true;
      return {};
    }
    size = SizeOfFirstEvent(unread_);
  }
  const std::string_view encoded = Head(unread_, size);
  unread_ = Tail(unread_, size);
  return encoded;
}

std::string_view TraceEventReader::NextOpenCall() {
  if (header_.magic != kMagic) return {};
  const os::File file(path_, os::File::Mode::kRead);
  while (open_calls_read_ < kMostOpenCalls) {
    const size_t offset = kOpenCallsOffset + open_calls_read_++ * kOpenCallBytes;
    if (!file.ReadAt(offset, buffer_, kOpenCallBytes)) return {};
    const std::string_view entry(buffer_, kOpenCallBytes);
    if (const size_t size = SizeOfFirstEvent(entry)) return Head(entry, size);
  }
  return {};
}

bool TraceEventReader::Refill() {
  if (bytes_read_ >= header_.written) return false;
  const bool is_at_window = bytes_read_ >= header_.copied;
  const uint64_t left = (is_at_window ? header_.written : header_.copied) - bytes_read_;
  const auto size = static_cast<size_t>(std::min<uint64_t>(left, kWindowBytes));
  if (!unread_.empty()) std::memmove(buffer_, unread_.data(), unread_.size());
  unread_ = {buffer_, unread_.size()};
  char* out = buffer_ + unread_.size();
  const os::File file(path_, os::File::Mode::kRead);
  if (is_at_window ? !ReadWindow(file, out, size)
                   : !file.ReadAt(kMappedBytes + bytes_read_, out, size)) {
    is_damaged_ = true;
    return false;
  }
  unread_ = {buffer_, unread_.size() + size};
  bytes_read_ += size;
  return true;
}

bool TraceEventReader::ReadWindow(const os::File& file, char* out, size_t size) {
  FileHeader now = {};
  if (!file.ReadAt(kWindowOffset + (bytes_read_ - header_.copied), out, size) ||
      !file.ReadAt(0, &now, sizeof(now)))
    return false;
  // A writer that still runs may have copied the window out, and begun to use it again.
  return now.copied == header_.copied || file.ReadAt(kMappedBytes + bytes_read_, out, size);
}

}  // namespace switchyard::trace
