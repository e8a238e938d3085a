// Turns the platform cache into stand-ins, and writes the cache after every driver has started.
//
// The cache has one chunk for each candidate; platform_info.h defines chunks and words. The chunk
// is empty if the driver must start at once. Otherwise it has a word that says whether the
// candidate is a duplicate, and then a chunk with the PlatformInfo of each platform.

#include "loader/on_demand/platform_cache.h"

#include "loader/base/fixed_text.h"
#include "loader/base/log.h"
#include "loader/base/strings.h"
#include "loader/on_demand/platform_info.h"
#include "loader/os/files.h"
#include "loader/os/state_files.h"

namespace switchyard::on_demand {
namespace {

// The stand-ins point into `content`. Like all of the loader's global state, these two own no heap
// memory.
constinit FixedText<kMaxStateFileBytes> content;
constinit FixedText<4096> path;

std::string_view EntryFor(const Driver& driver) {
  std::string_view rest = content.view();
  for (unsigned number = 0; number < driver.number && !rest.empty(); ++number) TakeChunk(rest);
  return TakeChunk(rest);
}

}  // namespace

bool LoadCache(const CacheFile& file) {
  if (!file.usable() || !path.Assign(file.path()) || !content.Assign(file.Read())) return false;
  Log(LogLevel::kInfo, "the platforms are those of {}", {file.path()});
  return true;
}

bool HasCache() { return !content.view().empty(); }

Outcome TakeFromCache(Driver& driver, const DispatchTable& table) {
  std::string_view entry = EntryFor(driver);
  if (entry.empty() || driver.library.empty()) return {LoadStatus::kUntried};
  if (TakeWord(entry) != 0) return {LoadStatus::kDuplicate, Text("according to the cache")};
  while (!entry.empty()) {
    const std::string_view bytes = TakeChunk(entry);
    const PlatformInfo info = PlatformInfo::Decode(bytes);
    cl_int status = CL_SUCCESS;
    std::string_view suffix;
    if (!info.FindAnswer(CL_PLATFORM_ICD_SUFFIX_KHR, status, suffix)) suffix = {};
    Platform* platform = Drivers().AddStandIn(driver, table, TakeUntil(suffix, '\0'));
    if (platform == nullptr) break;
    platform->cached_info = bytes;
    // When the driver starts, it is asked for its devices again under the guard's mark file. So the
    // program's first device query needs no mark file of its own.
    if (info.asked_for_devices) platform->NoteAskedForDevices();
  }
  return {LoadStatus::kOk, Text("it starts on demand")};
}

DeviceList CachedDevices(const Platform& platform) {
  const PlatformInfo info = PlatformInfo::Decode(platform.cached_info);
  if (!info.knows_devices) return {};
  DeviceList list = {DeviceList::State::kComplete};
  for (std::string_view rest = info.devices; !rest.empty();) {
    const Device* device =
        list.devices.Append({.type = TakeWord(rest), .name = Text(TakeChunk(rest))});
    if (device == nullptr || device->name.failed()) return {};
  }
  return list;
}

void DropCache(const Driver& driver, const char* reason) {
  Log(LogLevel::kWarn, "the cache is dropped, since {} {}", {driver.library, reason});
  os::RemoveFile(path.c_str());
}

void WriteCache(const CacheFile& file, const Search& drivers, const Vector<Text>& platform_infos,
                const Vector<PlatformDevices>& platforms) {
  if (platforms.empty() || platform_infos.size() != platforms.size()) return;
  Text entries;
  size_t next = 0;
  for (size_t number = 0; number < drivers.candidates.size(); ++number) {
    const Candidate& candidate = drivers.candidates[number];
    const bool is_duplicate = candidate.outcome.status == LoadStatus::kDuplicate;
    Text entry;
    if (is_duplicate || candidate.outcome.ok()) AppendWord(is_duplicate, entry);
    const size_t first = next;
    for (; next < platforms.size() && platforms[next].platform->driver->number == number; ++next) {
      AppendChunk(platform_infos[next], entry);
    }
    if (next != first && next - first != platforms[first].platform->driver->reported_platforms) {
      return Log(LogLevel::kInfo, "no cache is made, since a platform of {} was refused",
                 {candidate.library});
    }
    AppendChunk(entry, entries);
  }
  Log(LogLevel::kInfo, "{} {}",
      {file.Write(entries) ? "cached the platforms in" : "did not write", file.path()});
}

}  // namespace switchyard::on_demand
