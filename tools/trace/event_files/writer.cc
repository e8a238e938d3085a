#include "tools/trace/event_files/writer.h"

#include "loader/os/inspection.h"
#include "loader/os/threads.h"

namespace switchyard::trace {
namespace {

// While the disk is full, only one record in so many pays for asking it again.
constexpr uint32_t kRefusalsBetweenTries = 1024;

// Another process may remove the folder, if it is empty, between our making and using it.
constexpr int kMostTriesToStart = 8;

// Not const, which would put it in the library's file.
constinit char zeros[kMappedBytes] = {};

}  // namespace

bool TraceEventWriter::MakeRoom(const EventFileDestination& destination) {
  const os::Path& folder = destination.folder;
  if (refusals_left_ != 0) {
    --refusals_left_;
    return false;
  }
  bool has_room = mapping_.address != nullptr ? EmptyWindow(folder) : Start(destination);
  if (destination.makes_folder) {
    for (int tries = 0; mapping_.address == nullptr && tries < kMostTriesToStart; ++tries) {
      os::MakeFolder(folder.c_str());
      has_room = Start(destination);
    }
  }
  if (!has_room) refusals_left_ = kRefusalsBetweenTries;
  return has_room;
}

bool TraceEventWriter::Start(const EventFileDestination& destination) {
  name_.Clear();
  name_.AppendDecimal(process_);
  name_.Append("-");
  name_.AppendDecimal(os::Nanoseconds());
  name_.Append("-");
  name_.AppendDecimal(os::SystemThreadId());
  name_.Append(kFileEnding);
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
  const std::string_view records(window(), BytesInWindow());
  if (!os::WriteBehind(mapping_, path.c_str(), kMappedBytes + copied(), records)) return false;
  header().copied = written();
  return true;
}

void TraceEventWriter::BelongTo(uint32_t process) {
  if (process == process_) return;
  os::Unmap(mapping_);
  ++generation_;
  process_ = process;
  refusals_left_ = 0;
}

void TraceEventWriter::Close() {
  if (mapping_.address != nullptr) AtomicStore<kRelease>(header().is_closed, 1);
  os::Unmap(mapping_);
  ++generation_;
  refusals_left_ = 0;
}

}  // namespace switchyard::trace
