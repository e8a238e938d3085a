#include "loader/driver/driver_opener.h"

#include <algorithm>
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
  return {LoadStatus::kNoPlatforms,
          Format("refused, past the limit of {} platforms", {kMaxPlatforms}), Cause::kPastLimit};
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

}  // namespace

OpenedDriver DriverOpener::Open(const Text& name, bool resumes) {
  Outcome failure;
  os::Library library = os::OpenLibrary(name.c_str(), failure);
  if (library == nullptr) return {std::move(failure)};
  if (!resumes && Holds(known_libraries_, library)) {
    os::CloseLibrary(library);
    return {{LoadStatus::kDuplicate, Text("an earlier entry names the same library")}};
  }
  const DriverLibrary driver(library);
  if (const char* fault = driver.FindFault(*own)) {
    os::CloseLibrary(library);
    return {{LoadStatus::kNotADriver, Text(fault)}};
  }

  // From here on it stays loaded even if rejected: it may have threads or exit handlers.
  known_libraries_.InsertSorted(library, std::less<>());
  const size_t tables_before = icd2_tables_.size();
  OpenedDriver admitted = AcceptPlatforms(driver);
  for (const AcceptedPlatform& platform : admitted.platforms) {
    known_platforms_.InsertSorted(platform.id, std::less<>());
  }
  if (admitted.outcome.ok() && admitted.platforms.size() == admitted.reported_platforms &&
      std::ranges::all_of(admitted.platforms, &AcceptedPlatform::is_unloadable)) {
    unloadable_.Append(library);
  } else if (icd2_tables_.size() != tables_before) {
    needs_loader_ = true;
  }
  return admitted;
}

OpenedDriver DriverOpener::AcceptPlatforms(const DriverLibrary& driver) {
  Vector<cl_platform_id> ids;
  OpenedDriver admitted = {driver.ListPlatforms(ids), driver.lookup()};
  if (!admitted.outcome.ok()) return admitted;

  admitted.reported_platforms = static_cast<uint16_t>(ids.size());
  Vector<AcceptedPlatform>& platforms = admitted.platforms;
  for (uint16_t place = 0; place < admitted.reported_platforms; ++place) {
    AcceptedPlatform platform = {ids[place], place};
    Outcome& outcome = admitted.outcome;
    if (Holds(known_platforms_, platform.id) ||
        std::ranges::find(platforms, platform.id, &AcceptedPlatform::id) != platforms.end()) {
      outcome = {LoadStatus::kDuplicate, Text("an earlier entry gave the same platform")};
    } else if (known_platforms_.size() + platforms.size() == kMaxPlatforms) {
      outcome = PastPlatformLimit();
    } else {
      outcome = CheckPlatform(driver, platform);
    }
    if (outcome.ok() && platforms.Append(std::move(platform)) == nullptr) {
      outcome = {LoadStatus::kLoadFailed, Text(kOutOfMemory)};
    }
    if (!outcome.ok() && ids.size() > 1) {
      Log(LogLevel::kWarn, "skipped a platform: {}", {outcome.detail});
    }
  }
  if (!platforms.empty()) admitted.outcome = {};
  return admitted;
}

Outcome DriverOpener::CheckPlatform(const DriverLibrary& driver, AcceptedPlatform& platform) {
  cl_platform_id id = platform.id;
  if (id == nullptr || AsObject(id).table == nullptr) {
    return {LoadStatus::kNoPlatforms, Text("a platform or its table is NULL")};
  }
  if (Outcome outcome = SetUpDispatch(driver, id); !outcome.ok()) return outcome;
  if (own->AnyIsIn(TableOf(id))) {
    return {LoadStatus::kNoPlatforms,
            Text("its table points back at the loader; it must be linked with -Bsymbolic")};
  }
  if (const cl_int status = QueryPlatformText(id, CL_PLATFORM_ICD_SUFFIX_KHR, platform.suffix);
      status != CL_SUCCESS) {
    return {LoadStatus::kNoPlatforms, Format("CL_PLATFORM_ICD_SUFFIX_KHR gave error {}", {status}),
            Cause::kDriverError, status};
  }

  Text extensions;
  if (!skips_extension_query) {
    QueryPlatformText(id, CL_PLATFORM_EXTENSIONS, extensions);
    WarnUnlessIcd(extensions);
  }
  platform.is_unloadable = IsUnloadable(id, extensions);
  platform.version = VersionOf(id);
  return {};
}

Outcome DriverOpener::SetUpDispatch(const DriverLibrary& driver, cl_platform_id id) {
  const DispatchTable& table = *AsObject(id).table;
  const bool tagged = IsIcd2Tag(table.clGetPlatformIDs);
  if (tagged != IsIcd2Tag(table.clUnloadCompiler)) {
    return {LoadStatus::kNoPlatforms, Text("only one of its two ICD 2 tags is set")};
  }
  if (!tagged) return {};
  if (!icd2_tables_.Resize(icd2_tables_.size() + 1)) return PastPlatformLimit();
  // Another loader is using this platform, and its calls will now pass through our table.
  if (AsObject(id).dispatch_data != nullptr) needs_loader_ = true;
  return driver.SetUpIcd2(id, icd2_tables_.back());
}

void DriverOpener::CloseUnloadable() {
  for (; !unloadable_.empty(); unloadable_.RemoveLast()) os::CloseLibrary(unloadable_.back());
}

}  // namespace switchyard
