// Loads a cached driver under the start-up lock, and drops the platform cache if the driver's
// answers differ from the cached ones. It also asks a helper process whether a driver that had no
// device has one now.

#include "loader/on_demand/late_start.h"

#include "loader/base/compiler.h"
#include "loader/base/log.h"
#include "loader/dispatch/gates.h"
#include "loader/guard/guard.h"
#include "loader/on_demand/collect_platform_info.h"
#include "loader/on_demand/platform_cache.h"
#include "loader/on_demand/platform_info.h"
#include "loader/steps/start_lock.h"

namespace switchyard::on_demand {
namespace {

bool AgreesWithCache(Platform& platform) {
  if (platform.id() == nullptr) return false;
  const PlatformInfo cached = PlatformInfo::Decode(platform.cached_info);
  const DeviceNames names = cached.asked_for_names ? DeviceNames::kAsk : DeviceNames::kSkip;
  const DeviceList list =
      cached.asked_for_devices ? QueryDevicesAsStep(platform, names) : DeviceList();
  return CollectPlatformInfo(platform, list, names).view() == platform.cached_info;
}

class LateStart final : public LockedWork {
 public:
  explicit LateStart(Driver& driver) : driver_(driver) {}

  bool IsDone() const override { return driver_.HasFinishedStarting(); }

  void Run(bool is_nested) override {
    if (is_nested && driver_.state() == Driver::State::kStarting) return;
    const ActiveLibrary outer = is_nested ? LastAnnounced() : ActiveLibrary();
    Start();
    // From here on this process uses the driver's own answers. The comparison only keeps later runs
    // from using a stale cache.
    CompareWithCache();
    Announce(outer);
  }

 private:
  void Start() {
    Log(LogLevel::kInfo, "loading {} on demand", {driver_.library});
    driver_.set_state(Driver::State::kStarting);
    UpdateGates();
    const Outcome outcome = Drivers().Start(driver_, Text(driver_.library));
    UpdateGates();
    if (!outcome.ok()) Log(LogLevel::kError, "{}: {}", {driver_.library, outcome.detail});
    if (Drivers().needs_loader()) os::PinSelf();
  }

  void CompareWithCache() {
    for (Platform& platform : Drivers().platforms()) {
      if (platform.driver != &driver_ || AgreesWithCache(platform)) continue;
      return DropCache(driver_, platform.id() != nullptr ? "has other answers or devices now"
                                                         : "no longer gives a platform");
    }
  }

  Driver& driver_;
};

// Asks a helper process whether a driver has any device. Each driver is asked at most once in a
// process.
class DeviceCheck final : public LockedWork {
 public:
  explicit DeviceCheck(Driver& driver) : driver_(driver), answer_(answers_[driver.number]) {}

  bool IsDone() const override { return Answer() != kNotAsked; }
  bool FoundNone() const { return Answer() == kNone; }

  void Run(bool /*is_nested*/) override {
    using guard::HelperFinding;
    const HelperFinding finding = guard::AskHelperForDevices(
        driver_.library, {.skips_extension_query = Drivers().skips_extension_query()});
    // A driver that timed out is marked as failed, so that no other call loads it in this run.
    if (finding == HelperFinding::kTimedOut) driver_.set_state(Driver::State::kFailed);
    const bool has_none = finding != HelperFinding::kMayHaveDevice;
    AtomicStore<kRelaxed>(answer_, has_none ? kNone : kMaybeSome);
  }

 private:
  static constexpr uint8_t kNotAsked = 0;
  static constexpr uint8_t kNone = 1;
  static constexpr uint8_t kMaybeSome = 2;
  static inline constinit uint8_t answers_[kMaxCandidates] = {};

  uint8_t Answer() const { return AtomicLoad<kRelaxed>(answer_); }

  Driver& driver_;
  uint8_t& answer_;
};

}  // namespace

cl_platform_id StartAndGetHandle(Platform& platform) {
  LateStart start(*platform.driver);
  RunWithStartLock(start);
  return platform.id();
}

bool IsStillWithoutDevices(const Platform& platform) {
  if (platform.driver->state() != Driver::State::kCached) return false;
  DeviceCheck check(*platform.driver);
  RunWithStartLock(check);
  return check.FoundNone();
}

}  // namespace switchyard::on_demand
