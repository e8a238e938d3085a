#include "loader/guard/marks.h"

#include "loader/base/strings.h"
#include "loader/os/files.h"
#include "loader/os/process.h"
#include "loader/os/records.h"
#include "loader/records/records.h"

namespace switchyard {
namespace {

constexpr char kMarkKind[] = "mark-";
constexpr char kDoubtKind[] = "doubt-";

// The start of each mark's path. It is empty while marks are off.
constinit char mark_stem[1024] = {};

constinit const DriverSet* driver_set = nullptr;
constinit bool was_queried[kMaxPlatforms] = {};
constinit clGetDeviceIDs_t* get_device_ids = nullptr;
constinit clCreateContextFromType_t* create_context_from_type = nullptr;

// Null unless this is the platform's first query.
bool* FirstQueryFlag(cl_platform_id id) {
  const auto& platforms = driver_set->platforms();
  const Platform* platform = std::ranges::find(platforms, id, &Platform::id);
  if (platform == platforms.end() || platform->WasAskedForDevices()) return nullptr;
  bool* flag = &was_queried[platform - platforms.begin()];
  return __atomic_load_n(flag, __ATOMIC_RELAXED) ? nullptr : flag;
}

template <typename Query>
auto Marked(cl_platform_id platform, Query query) {
  bool* flag = FirstQueryFlag(platform);
  if (flag == nullptr) return query();
  Mark mark;
  mark.Leave();
  const auto result = query();
  mark.Remove();
  __atomic_store_n(flag, true, __ATOMIC_RELAXED);
  return result;
}

cl_int CL_API_CALL GetDeviceIds(cl_platform_id platform, cl_device_type type, cl_uint capacity,
                                cl_device_id* devices, cl_uint* count_ret) {
  return Marked(driver_set->OrDefault(platform),
                [&] { return get_device_ids(platform, type, capacity, devices, count_ret); });
}

cl_context CL_API_CALL CreateContextFromType(const cl_context_properties* properties,
                                             cl_device_type type, ContextCallback* notify,
                                             void* user_data, cl_int* errcode_ret) {
  return Marked(driver_set->NamedBy(properties), [&] {
    return create_context_from_type(properties, type, notify, user_data, errcode_ret);
  });
}

}  // namespace

void EnableMarks(const Text& folder, std::string_view program_key) {
  const Text stem = RecordStore(Text(folder.view()), kMarkKind).PathOf(program_key);
  if (stem.size() < sizeof(mark_stem)) std::memcpy(mark_stem, stem.c_str(), stem.size() + 1);
}

Text Mark::Path() const { return Format("{}-{}-{}", {mark_stem, process_, number_}); }

void Mark::Leave() {
  // A fork copies this object, but not the hold.
  if (*mark_stem == '\0' || (hold_ != nullptr && process_ == os::ProcessId())) return;
  process_ = os::ProcessId();
  // This tells threads apart, and containers that share the folder and repeat process numbers.
  number_ = static_cast<uint16_t>(os::Microseconds());
  hold_ = os::CreateHeldFile(Path());
}

void Mark::Remove() {
  if (hold_ == nullptr || process_ != os::ProcessId()) return;
  os::RemoveFile(Path());
  os::ReleaseHeldFile(std::exchange(hold_, nullptr));
}

bool CollectDoubts(const Text& folder, std::string_view program_key, unsigned oldest_seconds) {
  const RecordStore marks(Text(folder.view()), kMarkKind);
  const RecordStore doubts(Text(folder.view()), kDoubtKind);
  bool has_news = false;
  for (const Text& key : marks.Keys()) {
    const Text path = marks.PathOf(key);
    if (!os::IsAbandoned(path, oldest_seconds)) continue;
    doubts.MakeRoom();
    // This fails for a mark that its holder has just removed.
    std::string_view rest = key;
    has_news |= os::RenameFile(path, doubts.PathOf(TakeUntil(rest, '-')));
  }
  return has_news || os::MayExist(doubts.PathOf(program_key).c_str());
}

void ClearDoubt(const Text& folder, std::string_view program_key) {
  RecordStore(Text(folder.view()), kDoubtKind).Remove(program_key);
}

void MarkFirstDeviceQueries(const DriverSet& drivers, DispatchTable& bottom) {
  if (*mark_stem == '\0' || std::ranges::all_of(drivers.platforms(), &Platform::WasAskedForDevices))
    return;
  driver_set = &drivers;
  get_device_ids = std::exchange(bottom.clGetDeviceIDs, GetDeviceIds);
  create_context_from_type = std::exchange(bottom.clCreateContextFromType, CreateContextFromType);
}

}  // namespace switchyard
