#include "loader/driver/driver_set.h"

#include <algorithm>
#include <cstring>
#include <functional>

#include "loader/base/log.h"
#include "loader/driver/platform_query.h"

namespace switchyard {
namespace {

template <typename SortedPointers>
bool Holds(const SortedPointers& set, void* pointer) {
  return std::binary_search(set.begin(), set.end(), pointer, std::less<>());
}

Outcome PastPlatformLimit() {
  return {Verdict::kNoPlatforms, Format("refused, past the limit of {} platforms", {kMaxPlatforms}),
          Cause::kPastLimit};
}

void WarnUnlessIcd(const Text& extensions) {
  if (IsLogging(LogLevel::kWarn) && !ListsExtension(extensions, "cl_khr_icd")) {
    Log(LogLevel::kWarn, "a platform does not list cl_khr_icd, and is used all the same");
  }
}

bool IsUnloadable(cl_platform_id id, const Text& extensions) {
  cl_bool unloadable = CL_FALSE;
  return ListsExtension(extensions, "cl_khr_icd_unloadable") &&
         Ask<&DispatchTable::clGetPlatformInfo>(id, cl_platform_info{CL_PLATFORM_UNLOADABLE_KHR},
                                                sizeof(unloadable), &unloadable,
                                                nullptr) == CL_SUCCESS &&
         unloadable != CL_FALSE;
}

bool ComesBefore(const Platform& left, const Platform& right) {
  if (left.gpus != right.gpus) return left.gpus > right.gpus;
  if (left.cpus != right.cpus) return left.cpus > right.cpus;
  return left.devices.count > right.devices.count;
}

// Those in between move back by one.
void MoveForward(Platform* from, Platform* to) {
  const Platform platform = *from;
  std::move_backward(to, from, from + 1);
  *to = platform;
}

}  // namespace

Outcome DriverSet::Admit(const Text& name, const AdmitOptions& options) {
  Outcome failure;
  os::Library library = os::OpenLibrary(name.c_str(), failure);
  if (library == nullptr) return failure;
  if (!options.resumes && Holds(known_libraries_, library)) {
    os::CloseLibrary(library);
    return {Verdict::kDuplicate, Text("an earlier entry names the same library")};
  }
  const DriverLibrary driver(library);
  if (const char* fault = driver.FindFault(*options.own)) {
    os::CloseLibrary(library);
    return {Verdict::kNotADriver, Text(fault)};
  }
  // From here on it stays loaded even if rejected: it may have threads or exit handlers.
  known_libraries_.InsertSorted(library, std::less<>());
  const size_t tables_before = icd2_tables_.size();
  bool unloadable = true;
  Outcome outcome = AdmitPlatforms(driver, options, unloadable);
  if (outcome.ok() && unloadable) {
    unloadable_.Append(library);
  } else if (icd2_tables_.size() != tables_before) {
    needs_loader_ = true;
  }
  return outcome;
}

Outcome DriverSet::AdmitPlatforms(const DriverLibrary& driver, const AdmitOptions& options,
                                  bool& unloadable) {
  Vector<cl_platform_id> ids;
  Outcome outcome = driver.ListPlatforms(ids);
  if (!outcome.ok()) return outcome;
  const size_t count_before = platforms_.size();
  const auto count = static_cast<uint16_t>(ids.size());
  for (uint16_t place = 0; place < count; ++place) {
    bool agrees = false;
    outcome = AdmitPlatform(
        driver, {ids[place], driver.lookup(), options.candidate, place, count, options.keeps_place},
        options, agrees);
    unloadable = unloadable && agrees;
    if (!outcome.ok() && ids.size() > 1) {
      Log(LogLevel::kWarn, "skipped a platform: {}", {outcome.detail});
    }
  }
  if (platforms_.size() != count_before) return {};
  return outcome;
}

Outcome DriverSet::AdmitPlatform(const DriverLibrary& driver, Platform platform,
                                 const AdmitOptions& options, bool& unloadable) {
  cl_platform_id id = platform.id;
  if (id == nullptr || AsObject(id).table == nullptr) {
    return {Verdict::kNoPlatforms, Text("a platform or its table is NULL")};
  }
  if (Contains(id)) return {Verdict::kDuplicate, Text("an earlier entry gave the same platform")};
  if (platforms_.size() == kMaxPlatforms) return PastPlatformLimit();
  if (Outcome outcome = SetUpDispatch(driver, id); !outcome.ok()) return outcome;

  if (options.own->AnyIsIn(TableOf(id))) {
    return {Verdict::kNoPlatforms,
            Text("its table points back at the loader; it must be linked with -Bsymbolic")};
  }

  Text answer;
  if (const cl_int status = QueryPlatformText(id, CL_PLATFORM_ICD_SUFFIX_KHR, answer);
      status != CL_SUCCESS) {
    return {Verdict::kNoPlatforms, Format("CL_PLATFORM_ICD_SUFFIX_KHR gave error {}", {status}),
            Cause::kDriverError, status};
  }
  Text extensions;
  if (!options.skip_extension_query) {
    QueryPlatformText(id, CL_PLATFORM_EXTENSIONS, extensions);
    WarnUnlessIcd(extensions);
  }
  unloadable = IsUnloadable(id, extensions);
  Add(platform, answer);
  return {};
}

void DriverSet::Add(Platform platform, std::string_view suffix) {
  if (suffix.size() <= kMaxSuffixBytes) {
    std::copy(suffix.begin(), suffix.end(), platform.suffix);
  } else {
    Log(LogLevel::kWarn, "refused a suffix past the limit of {} bytes", {kMaxSuffixBytes});
  }
  known_platforms_.InsertSorted(platform.id, std::less<>());
  platforms_.Append(platform);
}

void DriverSet::AddStandIn(cl_platform_id id, std::string_view suffix, bool is_icd2,
                           bool was_asked_for_devices) {
  awaits_icd2_ |= is_icd2;
  Add({.id = id, .devices = {was_asked_for_devices ? devices_.end() : nullptr}}, suffix);
}

Outcome DriverSet::SetUpDispatch(const DriverLibrary& driver, cl_platform_id id) {
  const DispatchTable& table = *AsObject(id).table;
  const bool tagged = IsIcd2Tag(table.clGetPlatformIDs);
  if (tagged != IsIcd2Tag(table.clUnloadCompiler)) {
    return {Verdict::kNoPlatforms, Text("only one of its two ICD 2 tags is set")};
  }
  if (!tagged) return {};
  if (!icd2_tables_.Resize(icd2_tables_.size() + 1)) return PastPlatformLimit();
  // Another loader is using this platform, and its calls will now pass through our table.
  if (AsObject(id).dispatch_data != nullptr) needs_loader_ = true;
  return driver.SetUpIcd2(id, icd2_tables_.back());
}

bool DriverSet::Contains(cl_platform_id platform) const {
  return Holds(known_platforms_, platform);
}

void DriverSet::SortByDevices() {
  Platform* first = std::ranges::find(platforms_, false, &Platform::keeps_place);
  // Counting makes a driver probe its hardware, so it is not done for nothing.
  if (platforms_.end() - first < 2) return;
  for (size_t index = first - platforms_.begin(); index < platforms_.size(); ++index) {
    DevicesOf(index);
  }
  // An insertion sort, since std::stable_sort allocates with new.
  for (Platform* next = first + 1; next != platforms_.end(); ++next) {
    if (ComesBefore(*next, next[-1]))
      MoveForward(next, std::upper_bound(first, next, *next, ComesBefore));
  }
}

Devices DriverSet::DevicesOf(size_t index) {
  Platform& platform = platforms_[index];
  if (platform.WasAskedForDevices()) return platform.devices;
  const size_t room = std::min(kMaxDevicesInPlatform, kMaxDevices - devices_.size());
  cl_device_id ids[kMaxDevicesInPlatform];
  // A driver may count a device and leave its place as it was.
  std::memset(static_cast<void*>(ids), 0, room * sizeof(void*));
  // A query that is interrupted gets a second chance, but no third.
  const size_t count =
      platform.device_queries++ < 2 ? ListDevices(platform.id, kMaxDevicesInPlatform, ids) : 0;
  if (count > room) Log(LogLevel::kWarn, "refused {} devices past the limit", {count - room});
  const Device* first = devices_.end();
  platform.gpus = platform.cpus = 0;
  for (size_t number = 0; number < std::min(count, room); ++number) {
    if (ids[number] == nullptr) continue;
    const cl_device_type type = TypeOf(ids[number]);
    devices_.Append({ids[number], type});
    if ((type & CL_DEVICE_TYPE_GPU) != 0) ++platform.gpus;
    if ((type & CL_DEVICE_TYPE_CPU) != 0) ++platform.cpus;
  }
  platform.devices = {first, static_cast<size_t>(devices_.end() - first)};
  return platform.devices;
}

bool DriverSet::MoveTo(size_t index, cl_platform_id platform) {
  Platform* place = platforms_.begin() + index;
  Platform* found = std::ranges::find(place, platforms_.end(), platform, &Platform::id);
  if (found == platforms_.end()) return false;
  MoveForward(found, place);
  return true;
}

void DriverSet::HideFrom(size_t index) {
  while (platforms_.size() > index) platforms_.RemoveLast();
}

cl_platform_id DriverSet::OrDefault(cl_platform_id platform) const {
  if (platform != nullptr || default_index_ >= platforms_.size()) return platform;
  return platforms_[default_index_].id;
}

cl_platform_id DriverSet::NamedBy(const cl_context_properties* properties) const {
  const cl_context_properties* value = FindPlatformProperty(properties);
  if (value == nullptr) return OrDefault(nullptr);
  auto* platform = reinterpret_cast<cl_platform_id>(*value);
  return Contains(platform) ? platform : nullptr;
}

void DriverSet::CloseUnloadable() {
  for (; !unloadable_.empty(); unloadable_.RemoveLast()) os::CloseLibrary(unloadable_.back());
}

}  // namespace switchyard
