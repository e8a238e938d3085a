#include "tools/cldoctor/diagnosis/diagnosis.h"

#include "loader/on_demand/record.h"
#include "tools/cldoctor/diagnosis/known_drivers.h"

namespace switchyard::doctor {
namespace {

// Tries one kind of entry: drivers, or else layers on top of the drivers that survived.
class Round {
 public:
  Round(Selection Attempt::* kind, const Prober& prober, Diagnosis& diagnosis)
      : kind_(kind), prober_(prober), diagnosis_(diagnosis) {}

  // Gives every entry its result, and adds those that can be loaded together to the survivors.
  void Run(std::vector<Entry>& entries) {
    Selection survivors = TryEachAlone(entries);
    while (!survivors.empty()) {
      Observation together = survivors.size() == 1 ? survivors[0]->alone : Try(survivors);
      if (together.survival.ok()) {
        const size_t first = together.results.size() - survivors.size();
        for (size_t index = 0; index < survivors.size(); ++index) {
          survivors[index]->result = together.results[first + index];
        }
        diagnosis_.together = std::move(together);
        break;
      }
      std::erase(survivors, BlameOne(survivors, together.survival));
    }
    diagnosis_.survivors.*kind_ = survivors;
  }

 private:
  Observation Try(const Selection& selection) const {
    Attempt attempt = diagnosis_.survivors;
    attempt.*kind_ = selection;
    return prober_.Try(attempt);
  }

  Selection TryEachAlone(std::vector<Entry>& entries) const {
    Selection survivors;
    bool previous_works = false;
    for (Entry& entry : entries) {
      if (entry.is_fallback && previous_works) {
        entry.result = {Verdict::kDuplicate, kFallbackIsNeedless};
      } else if (entry.result.ok()) {
        entry.alone = Try({&entry});
        entry.result =
            entry.alone.survival.ok() ? entry.alone.results.back() : entry.alone.survival;
        // Even a library that is turned down has been in the process, and may upset another.
        if (entry.alone.survival.ok()) survivors.push_back(&entry);
      }
      previous_works = entry.result.ok();
    }
    return survivors;
  }

  // Finds the shortest start of the list that fails, and blames its last member.
  Entry* BlameOne(const Selection& failing, Result failure) {
    size_t works = 1;
    size_t fails = failing.size();
    while (fails > works + 1) {
      const size_t middle = (works + fails) / 2;
      const Result survival = Try({failing.begin(), failing.begin() + middle}).survival;
      if (survival.ok()) {
        works = middle;
      } else {
        fails = middle;
        failure = survival;
      }
    }
    Entry* second = failing[fails - 1];
    const Entry* first = fails == 2 ? failing[0] : nullptr;
    for (size_t index = 0; first == nullptr && index + 1 < fails; ++index) {
      if (!Try({failing[index], second}).survival.ok()) first = failing[index];
    }
    second->result = {
        failure.verdict,
        fmt::format("only together with {}: {}", first != nullptr ? first->name : "those before it",
                    failure.detail)};
    diagnosis_.conflicts.push_back({Conflict::Kind::kFatal, first, second});
    return second;
  }

  Selection Attempt::* kind_;
  const Prober& prober_;
  Diagnosis& diagnosis_;
};

// The driver in whose company `loser` has no device, or null if it takes more than one.
const Entry* FindRival(Entry* loser, const Selection& drivers, const Prober& prober) {
  bool loser_is_first = false;
  for (Entry* other : drivers) {
    if (other == loser) {
      loser_is_first = true;
      continue;
    }
    const Observation pair =
        prober.Try({loser_is_first ? Selection{loser, other} : Selection{other, loser}});
    const auto is_losers = [&](const Platform& platform) {
      return platform.driver == (loser_is_first ? 0 : 1) && !platform.devices.empty();
    };
    if (std::ranges::none_of(pair.platforms, is_losers)) return other;
  }
  return nullptr;
}

void FindLostDevices(const Prober& prober, Diagnosis& diagnosis) {
  for (Entry* driver : diagnosis.survivors.drivers) {
    const bool is_left_out =
        driver->result.verdict == Verdict::kDuplicate || driver->result.cause == Cause::kPastLimit;
    if (is_left_out || driver->alone.Devices() == 0 || diagnosis.DevicesOf(*driver) != 0) continue;
    diagnosis.conflicts.push_back({Conflict::Kind::kLosesDevices,
                                   FindRival(driver, diagnosis.survivors.drivers, prober), driver});
  }
}

// Last, so that a device which is hidden on purpose is not blamed on its driver.
void ChooseDevices(const Prober& prober, Diagnosis& diagnosis) {
  const std::string_view terms = diagnosis.settings.Get(Setting::kDevices);
  if (!HasItems(terms, ',') || diagnosis.together.platforms.empty()) return;
  diagnosis.survivors.variables.push_back({NameOf(Setting::kDevices), std::string(terms)});
  diagnosis.together = prober.Try(diagnosis.survivors);
}

// A kernel from a driver's cache would hide a compiler that no longer works.
Attempt WithNoKernelCaches(Attempt attempt) {
  for (const KnownDriver& known : KnownDrivers()) {
    if (known.cache_off) attempt.variables.push_back(*known.cache_off);
  }
  return attempt;
}

}  // namespace

bool Diagnosis::HasFatalEntry() const {
  const auto is_fatal = [](const Entry& entry) { return entry.result.IsFatal(); };
  return std::ranges::any_of(drivers.entries, is_fatal) ||
         std::ranges::any_of(layers.entries, is_fatal);
}

// One verdict is enough, since it makes every program try all drivers in a child.
bool Diagnosis::GuardSavesPrograms() const {
  if (!loader.takes_trials || !GuardIsActive(settings)) return false;
  return settings.Is(Setting::kGuard, "always") ||
         std::ranges::count(held_back, HeldBack::State::kConfirmed, &HeldBack::state) != 0;
}

bool Diagnosis::ChoiceHidesAll() const {
  return !together.numbered.empty() &&
         std::ranges::all_of(together.numbered, &ListedDevice::hidden);
}

const Entry* Diagnosis::DriverOf(const Platform& platform) const {
  const auto index = static_cast<size_t>(platform.driver);
  return index < survivors.drivers.size() ? survivors.drivers[index] : nullptr;
}

size_t Diagnosis::DevicesOf(const Entry& driver) const {
  size_t count = 0;
  for (const Platform& platform : together.platforms) {
    if (DriverOf(platform) == &driver) count += platform.devices.size();
  }
  return count;
}

bool Diagnosis::HasAnyFailure() const {
  const auto driver_fails = [](const Entry& driver) {
    return driver.result.IsFault() || (driver.result.ok() && driver.alone.Devices() == 0);
  };
  const auto layer_fails = [](const Entry& layer) { return layer.result.IsFault(); };
  return std::ranges::any_of(drivers.entries, driver_fails) ||
         std::ranges::any_of(layers.entries, layer_fails) || drivers.refused != 0 ||
         !conflicts.empty() || together.UsableDevices() != together.Devices() || OtherLoaderFails();
}

void Diagnose(Prober& prober, Kernels kernels, const Strings& program, Diagnosis& diagnosis) {
  prober.UseSettings(diagnosis.settings);
  // So that programs next see what we are about to.
  on_demand::Record::RemoveAll();
  if (!program.empty()) {
    diagnosis.program = RunProgram(program, diagnosis.drivers.entries, diagnosis.loader);
    if (diagnosis.program->ending.kind == Ending::Kind::kNotStarted) return;
  }
  Round(&Attempt::drivers, prober, diagnosis).Run(diagnosis.drivers.entries);
  // Before the layers, which may hide devices on purpose.
  FindLostDevices(prober, diagnosis);
  Round(&Attempt::layers, prober, diagnosis).Run(diagnosis.layers.entries);
  diagnosis.held_back = ReviewVerdicts(diagnosis.drivers, diagnosis.layers);
  ChooseDevices(prober, diagnosis);
  if (kernels == Kernels::kRun) {
    prober.CheckKernels(WithNoKernelCaches(diagnosis.survivors), diagnosis.together);
  }
  if (!diagnosis.loader.path.empty() && !diagnosis.loader.IsSwitchyard()) {
    diagnosis.with_other_loader =
        prober.TryAsProgram(diagnosis.loader, diagnosis.together.start_milliseconds);
  }
  if (diagnosis.program) {
    TryProgramsLoader(prober, diagnosis.together.start_milliseconds, *diagnosis.program);
  }
}

}  // namespace switchyard::doctor
