// This file loads one driver and decides which of its platforms are usable. It rejects duplicate
// libraries and platforms, and platforms whose dispatch table is broken.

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
  if (const char* fault = driver.WhyNotADriver(*own)) {
    os::CloseLibrary(library);
    return {{LoadStatus::kNotADriver, Text(fault)}};
  }

  // From here on the library stays loaded even if it is rejected, because it may have started
  // threads or registered exit handlers.
  known_libraries_.InsertSorted(library, std::less<>());
  const size_t tables_before = icd2_tables_.size();
  OpenedDriver opened = AcceptPlatforms(driver);
  for (const AcceptedPlatform& platform : opened.platforms) {
    known_platforms_.InsertSorted(platform.id, std::less<>());
  }
  if (opened.outcome.ok() && opened.platforms.size() == opened.reported_platforms &&
      std::ranges::all_of(opened.platforms, &AcceptedPlatform::is_unloadable)) {
    unloadable_.Append(library);
  } else if (icd2_tables_.size() != tables_before) {
    needs_loader_ = true;
  }
  return opened;
}

OpenedDriver DriverOpener::AcceptPlatforms(const DriverLibrary& driver) {
  Vector<cl_platform_id> ids;
  OpenedDriver opened = {driver.ListPlatforms(ids), driver.lookup()};
  if (!opened.outcome.ok()) return opened;

  opened.reported_platforms = static_cast<uint16_t>(ids.size());
  Vector<AcceptedPlatform>& platforms = opened.platforms;
  for (uint16_t index = 0; index < opened.reported_platforms; ++index) {
    AcceptedPlatform platform = {ids[index], index};
    Outcome& outcome = opened.outcome;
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
  if (!platforms.empty()) opened.outcome = {};
  return opened;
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
  // If the dispatch data is set, another loader is using this platform. That loader's calls will
  // pass through our table, so this loader must stay loaded.
  if (AsObject(id).dispatch_data != nullptr) needs_loader_ = true;
  return driver.SetUpIcd2(id, icd2_tables_.back());
}

void DriverOpener::CloseUnloadable() {
  for (; !unloadable_.empty(); unloadable_.RemoveLast()) os::CloseLibrary(unloadable_.back());
}

}  // namespace switchyard
