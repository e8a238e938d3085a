// What became of a driver or layer that discovery found.

#ifndef SWITCHYARD_LOADER_BASE_LOAD_STATUS_H_
#define SWITCHYARD_LOADER_BASE_LOAD_STATUS_H_

#include <cstdint>

#include "loader/base/text.h"

namespace switchyard {

enum class LoadStatus : uint8_t {
  kOk,
  kDuplicate,
  kFiltered,
  kBadManifest,
  kLoadFailed,
  kNotADriver,
  kNotALayer,
  kNoPlatforms,
  // Only cldoctor and the guard, which watch from another process, can find these two.
  kCrashed,
  kTimedOut,
  kSkippedByGuard,  // By the guard, for one of those.
  kUntried,         // Nothing speaks against it so far. Start-up leaves no candidate in this state.
};

inline const char* NameOf(LoadStatus status) {
  static constexpr const char* kNames[] = {
      "ok",          "duplicate",    "filtered", "bad_manifest", "load_failed", "not_a_driver",
      "not_a_layer", "no_platforms", "crashed",  "timed_out",    "held_back",   "untried"};
  return kNames[static_cast<int>(status)];
}

// Why a verdict came about, where that decides what the user should do.
enum class Cause : uint8_t {
  kOther,              // The verdict says all that is known.
  kNotFound,           // The manifest or the library is not there.
  kDenied,             // This user may not read it, or the library that `subject` names.
  kWrongArchitecture,  // The library is for another processor or word size.
  kMissingDependency,  // `subject` names a library that it needs.
  kOldDependency,      // `subject` is the path of a library that lacks a version that it needs.
  kDriverError,        // `code` is the OpenCL error that it returned.
  kPastLimit,          // One of those in limits.h.
};

struct Outcome {
  LoadStatus status = LoadStatus::kOk;
  Text detail;  // For people. Programs go by the other fields.
  Cause cause = Cause::kOther;
  int32_t code = 0;
  Text subject;

  bool ok() const { return status == LoadStatus::kOk; }
  bool untried() const { return status == LoadStatus::kUntried; }

  // Whether it is unused for a reason that nobody chose.
  bool IsFault() const {
    return !ok() && !untried() && status != LoadStatus::kDuplicate &&
           status != LoadStatus::kFiltered;
  }
};

inline constexpr char kOutOfMemory[] = "out of memory";

}  // namespace switchyard

#endif  // SWITCHYARD_LOADER_BASE_LOAD_STATUS_H_
