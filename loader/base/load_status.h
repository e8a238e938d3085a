// These types say whether a driver or layer loaded, and if not, why.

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
  // Only cldoctor and the guard (the loader's crash recovery, in loader/guard) can find the next
  // two, because they watch a library load in another process.
  kCrashed,
  kTimedOut,
  kSkippedByGuard,  // The guard skipped the library because of a crash or a timeout.
  kUntried,  // Not loaded yet, and not ruled out. No candidate has this status after start-up.
};

inline const char* NameOf(LoadStatus status) {
  static constexpr const char* kNames[] = {
      "ok",          "duplicate",    "filtered", "bad_manifest", "load_failed", "not_a_driver",
      "not_a_layer", "no_platforms", "crashed",  "timed_out",    "held_back",   "untried"};
  return kNames[static_cast<int>(status)];
}

// The reason for a load status, in the cases where the reason decides what the user should do.
enum class Cause : uint8_t {
  kOther,              // The load status says all that is known.
  kNotFound,           // The manifest or the library is not there.
  kDenied,             // This user may not read the file, or the library that `subject` names.
  kWrongArchitecture,  // The library is for another processor or word size.
  kMissingDependency,  // `subject` names a needed library that is missing.
  kOldDependency,      // `subject` is the path of a needed library that lacks a needed version.
  kDriverError,        // `code` is the OpenCL error that the driver or layer returned.
  kPastLimit,          // A limit in limits.h was exceeded.
};

struct Outcome {
  LoadStatus status = LoadStatus::kOk;
  Text detail;  // A message for people. Code must decide by the other fields.
  Cause cause = Cause::kOther;
  int32_t code = 0;
  Text subject;

  bool ok() const { return status == LoadStatus::kOk; }
  bool untried() const { return status == LoadStatus::kUntried; }

  // Whether the library failed. A duplicate, or a library that a filter excludes, has not failed.
  bool IsFault() const {
    return !ok() && !untried() && status != LoadStatus::kDuplicate &&
           status != LoadStatus::kFiltered;
  }
};

inline constexpr char kOutOfMemory[] = "out of memory";

}  // namespace switchyard

#endif  // SWITCHYARD_LOADER_BASE_LOAD_STATUS_H_
