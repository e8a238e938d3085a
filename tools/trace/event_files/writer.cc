// Creates and maps an event file, and copies its window to the end of the file when the window is
// full (see layout.h).

#include "tools/trace/event_files/writer.h"

#include "loader/os/inspection.h"
#include "loader/os/threads.h"

namespace switchyard::trace {
namespace {

// After a write has failed, as on a full disk, this many requests for room fail at once, with no
// system call. The next request tries to write again.
constexpr uint32_t kRequestsBetweenRetries = 1024;

// Another process may remove the empty folder after this process has created it, and before the
// event file is in it. So creating the file is retried.
constexpr int kMostAttemptsToStart = 8;

// This is not const, because a const array would take up space in the library's file.
constinit char zeros[kMappedBytes] = {};

}  // namespace

bool TraceEventWriter::MakeRoom(const EventFileDestination& destination) {
  const os::Path& folder = destination.folder;
  if (requests_until_retry_ != 0) {
    --requests_until_retry_;
    return false;
  }
  bool has_room = mapping_.address != nullptr ? EmptyWindow(folder) : Start(destination);
  if (destination.makes_folder) {
    for (int attempts = 0; mapping_.address == nullptr && attempts < kMostAttemptsToStart;
         ++attempts) {
      os::MakeFolder(folder.c_str());
      has_room = Start(destination);
    }
  }
  if (!has_room) requests_until_retry_ = kRequestsBetweenRetries;
  return has_room;
}

bool TraceEventWriter::Start(const EventFileDestination& destination) {
  name_.Clear();
  name_.AppendDecimal(process_);
  name_.Append("-");
  name_.AppendDecimal(os::Nanoseconds());
  name_.Append("-");
  name_.AppendDecimal(os::SystemThreadId());
  name_.Append(kFileSuffix);
  const os::Path path = os::PathIn(destination.folder.view(), name_.view());
  const os::File file(path.c_str(), os::File::Mode::kCreateNew);
  if (!file.opened()) return false;
  const os::Mapping mapping =
      file.WriteAt(0, {zeros, kMappedBytes}) ? file.Map(kMappedBytes) : os::Mapping{};
  if (mapping.address == nullptr) {
    os::RemoveFile(path.c_str());
    return false;
  }
  auto* fresh = reinterpret_cast<MappedFileHeader*>(mapping.address);
  fresh->process = process_;
  fresh->process_token = os::ProcessToken();
  std::memcpy(fresh->process_name, destination.process_name.c_str(),
              destination.process_name.size());
  fresh->magic = kMagic;
  mapping_ = mapping;
  return true;
}

bool TraceEventWriter::EmptyWindow(const os::Path& folder) const {
  const os::Path path = os::PathIn(folder.view(), name_.view());
  const std::string_view events(window(), BytesInWindow());
  if (!os::WriteToMappedFile(mapping_, path.c_str(), kMappedBytes + copied(), events)) return false;
  header().copied = written();
  return true;
}

void TraceEventWriter::SetProcess(uint32_t process) {
  if (process == process_) return;
  os::Unmap(mapping_);
  ++generation_;
  process_ = process;
  requests_until_retry_ = 0;
}

void TraceEventWriter::Close() {
  if (mapping_.address != nullptr) AtomicStore<kRelease>(header().is_closed, 1);
  os::Unmap(mapping_);
  ++generation_;
  requests_until_retry_ = 0;
}

}  // namespace switchyard::trace
