// What became of a driver or layer that discovery found.

#ifndef SWITCHYARD_LOADER_BASE_VERDICT_H_
#define SWITCHYARD_LOADER_BASE_VERDICT_H_

#include <cstdint>

#include "loader/base/text.h"

namespace switchyard {

enum class Verdict : uint8_t {
  kOk,
  kDuplicate,
  kFiltered,
  kBadManifest,
  kLoadFailed,
  kNotADriver,
  kNotALayer,
  kNoPlatforms,
  // Only cldoctor, which watches from another process, can find these two.
  kCrashed,
  kTimedOut,
};

inline const char* NameOf(Verdict verdict) {
  static constexpr char kNames[][13] = {
      "ok",           "duplicate",   "filtered",     "bad_manifest", "load_failed",
      "not_a_driver", "not_a_layer", "no_platforms", "crashed",      "timed_out"};
  return kNames[static_cast<int>(verdict)];
}

struct Outcome {
  Verdict verdict = Verdict::kOk;
  Text detail;

  bool ok() const { return verdict == Verdict::kOk; }

  // Whether it is unused for a reason that nobody chose.
  bool IsFault() const {
    return !ok() && verdict != Verdict::kDuplicate && verdict != Verdict::kFiltered;
  }
};

inline constexpr char kOutOfMemory[] = "out of memory";

}  // namespace switchyard

#endif  // SWITCHYARD_LOADER_BASE_VERDICT_H_
