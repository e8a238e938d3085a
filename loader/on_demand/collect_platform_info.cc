// Lists the clGetPlatformInfo queries that are cached, and collects a platform's answers in a form
// that can be compared byte for byte with the cache.

#include "loader/on_demand/collect_platform_info.h"

#include <algorithm>
#include <cstring>

#include "loader/on_demand/platform_info.h"

namespace switchyard::on_demand {
namespace {

struct CachedQuery {
  cl_platform_info name;
  cl_version since = CL_MAKE_VERSION(1, 0, 0);
  bool lists_extensions = false;
};

constexpr CachedQuery kCachedQueries[] = {
    {CL_PLATFORM_PROFILE},
    {CL_PLATFORM_VERSION},
    {CL_PLATFORM_NAME},
    {CL_PLATFORM_VENDOR},
    {CL_PLATFORM_ICD_SUFFIX_KHR},
    {.name = CL_PLATFORM_EXTENSIONS, .lists_extensions = true},
    {CL_PLATFORM_HOST_TIMER_RESOLUTION, CL_MAKE_VERSION(2, 1, 0)},
    {CL_PLATFORM_NUMERIC_VERSION, CL_MAKE_VERSION(3, 0, 0)},
    {CL_PLATFORM_EXTENSIONS_WITH_VERSION, CL_MAKE_VERSION(3, 0, 0), /*lists_extensions=*/true}};

// Some drivers leave uninitialised bytes after each name. Unless those bytes are cleared, the
// driver's answer would differ from its own cached answer.
void ClearAfterNames(char* list, size_t size) {
  for (size_t end = sizeof(cl_name_version); end <= size; end += sizeof(cl_name_version)) {
    char* last = list + end;
    std::fill(std::find(last - CL_NAME_VERSION_MAX_NAME_SIZE, last, '\0'), last, '\0');
  }
}

// An answer that is too large is not cached, so the driver is asked each time. An error is not
// cached either, because it may be transient. The exception is the error of a platform that is too
// old to know the query.
void AskAndAppend(const Platform& platform, const CachedQuery& query, Text& answers) {
  const cl_platform_info name = query.name;
  const auto ask = [&](size_t size, void* value, size_t* size_ret) {
    return Ask<&DispatchTable::clGetPlatformInfo>(platform.id(), name, size, value, size_ret);
  };
  size_t size = 0;
  cl_int status = ask(0, nullptr, &size);
  Text answer;
  if (status == CL_SUCCESS && size != 0) {
    char* room = size <= kMaxStateFileBytes ? answer.Extend(size) : nullptr;
    if (room == nullptr) return;
    std::memset(room, 0, size);
    status = ask(size, room, nullptr);
    if (name == CL_PLATFORM_EXTENSIONS_WITH_VERSION) ClearAfterNames(room, size);
  }
  const bool is_too_old = status == CL_INVALID_VALUE && platform.version < query.since;
  if (status == CL_SUCCESS || is_too_old) PlatformInfo::AppendAnswer(name, status, answer, answers);
}

}  // namespace

Text CollectPlatformInfo(const Platform& platform, const DeviceList& list, DeviceNames names) {
  const bool knows_devices = list.state == DeviceList::State::kComplete;
  Text devices;
  for (size_t index = 0; knows_devices && index < list.devices.size(); ++index) {
    AppendWord(static_cast<uint32_t>(list.devices[index].type), devices);
    AppendChunk(list.devices[index].name, devices);
  }
  Announce(platform.driver->AsActive());
  Text answers;
  for (const CachedQuery& query : kCachedQueries) {
    if (query.lists_extensions && Drivers().skips_extension_query()) continue;
    AskAndAppend(platform, query, answers);
  }
  return PlatformInfo{.platforms_in_driver = platform.driver->reported_platforms,
                      .asked_for_devices = list.state != DeviceList::State::kNotAsked,
                      .asked_for_names = names != DeviceNames::kSkip,
                      .knows_devices = knows_devices,
                      .devices = devices,
                      .answers = answers}
      .Encode();
}

}  // namespace switchyard::on_demand
