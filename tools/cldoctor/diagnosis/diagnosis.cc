#include "tools/cldoctor/diagnosis/diagnosis.h"

#include "loader/helper/conflict_rule.h"
#include "loader/on_demand/cache_file.h"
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
      survivors = ResolveClash(survivors, together.survival);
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
        entry.result = {LoadStatus::kDuplicate, kFallbackIsNeedless};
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

  // Gives those that stay, by the same rule as the guard's. The whole of `all` has just given
  // `failure`, so one of them goes.
  Selection ResolveClash(const Selection& all, const Result& failure) {
    Vector<helper::WorkingLibrary> contenders;
    for (size_t place = 0; place < all.size(); ++place) {
      const Observation& alone = all[place]->alone;
      const bool is_driver = kind_ == &Attempt::drivers;
      contenders.Append(
          {place, is_driver ? alone.Gpus() : 0, is_driver ? alone.numbered.size() : 0});
    }
    Selection kept = all;
    const auto can_join = [&](const Vector<size_t>& places, size_t newcomer) {
      Selection library_set;
      for (const size_t place : places) library_set.push_back(all[place]);
      const Result survival = library_set == all ? failure : Try(library_set).survival;
      if (survival.ok()) return true;
      Blame(all[newcomer], library_set, survival);
      std::erase(kept, all[newcomer]);
      return false;
    };
    if (contenders.size() != all.size() || !helper::KeepWhatWorksTogether(contenders, can_join)) {
      throw OwnFailure(kOutOfMemory);
    }
    return kept;
  }

  void Blame(Entry* blamed, const Selection& library_set, const Result& failure) {
    const Entry* partner = nullptr;
    bool blamed_is_first = false;
    for (Entry* other : library_set) {
      blamed_is_first = blamed_is_first || other == blamed;
      if (other == blamed || partner != nullptr) continue;
      const Selection pair = blamed_is_first ? Selection{blamed, other} : Selection{other, blamed};
      if (pair == library_set || !Try(pair).survival.ok()) partner = other;
    }
    blamed->result = failure;
    blamed->result.detail =
        fmt::format("only together with {}: {}",
                    partner != nullptr ? partner->name : "several others", failure.detail);
    diagnosis_.conflicts.push_back({Conflict::Kind::kFatal, partner, blamed});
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
    const bool is_left_out = driver->result.status == LoadStatus::kDuplicate ||
                             driver->result.cause == Cause::kPastLimit;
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

// A file's name, less what tells its builds for different processors apart.
std::string NameOfFamily(const std::string& path) {
  std::string name = NameOfFile(path);
  for (const std::string_view word : {"x86_64", "amd64", "aarch64", "arm64", "armhf", "i386",
                                      "i686", "x86", "x64", "32", "64", "_", "-", "."}) {
    for (size_t at = name.find(word); at != name.npos; at = name.find(word))
      name.erase(at, word.size());
  }
  return name;
}

}  // namespace

Attempt WithNoKernelCaches(Attempt attempt) {
  for (const KnownDriver& known : KnownDrivers()) {
    if (known.cache_off) attempt.variables.push_back(*known.cache_off);
  }
  return attempt;
}

bool Diagnosis::IsHiddenByChoice(const Device& device) const {
  return std::ranges::any_of(together.numbered, [&](const ListedDevice& listed) {
    return listed.hidden && listed.Number() == device.number;
  });
}

size_t Diagnosis::DevicesThatCount() const {
  if (!program || !program->HasReportFromItsLoader()) return together.UsableDevices();
  // An account does not say whether a device can run a kernel.
  Strings unusable;
  for (const Platform& platform : together.platforms) {
    for (const Device& device : platform.devices) {
      if (!device.usable()) unusable.push_back(device.name);
    }
  }
  size_t fewest = SIZE_MAX;
  for (const StartupReport& startup_report : program->startup_reports) {
    size_t usable = startup_report.devices.size();
    const auto is_unusable = [&](const std::string& name) { return Contains(unusable, name); };
    usable -= std::min<size_t>(std::ranges::count_if(startup_report.devices, is_unusable),
                               unusable.size());
    fewest = std::min(fewest, usable);
  }
  return fewest;
}

bool Diagnosis::DriversHaveDevices() const {
  return std::ranges::any_of(drivers.entries,
                             [](const Entry& driver) { return driver.alone.Devices() != 0; });
}

bool Diagnosis::IsForOtherPrograms(const Entry& driver) const {
  const auto is_its_twin = [&](const Entry& other) {
    return (other.result.ok() || other.result.status == LoadStatus::kNoPlatforms) &&
           (NameOfFamily(other.library) == NameOfFamily(driver.library) ||
            NameOfFamily(other.ShortName()) == NameOfFamily(driver.ShortName()));
  };
  return driver.result.cause == Cause::kWrongArchitecture &&
         std::ranges::any_of(drivers.entries, is_its_twin);
}

bool Diagnosis::HasFatalEntry() const {
  const auto is_fatal = [](const Entry& entry) { return entry.result.IsFatal(); };
  return std::ranges::any_of(drivers.entries, is_fatal) ||
         std::ranges::any_of(layers.entries, is_fatal);
}

// One suspect is enough, since it makes every program try all drivers in a helper.
bool Diagnosis::GuardSavesPrograms() const {
  if (!loader.supports_probe_start || settings.Is(Setting::kGuard, "off")) return false;
  const bool always = settings.Is(Setting::kGuard, "always");
  const auto is_beyond_guard = [&](const Entry& entry) {
    if (entry.result.status == LoadStatus::kTimedOut)
      return !always && settings.GuardTimeoutSeconds() == 0;
    return entry.result.IsFatal() && entry.result.ending != os::Ending::Kind::kCrashed;
  };
  return (always || guard.has_suspect) && std::ranges::none_of(drivers.entries, is_beyond_guard) &&
         std::ranges::none_of(layers.entries, is_beyond_guard);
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
  const auto driver_fails = [this](const Entry& driver) {
    if (IsForOtherPrograms(driver)) return false;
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
  on_demand::CacheFile::RemoveAll();
  if (!program.empty()) {
    diagnosis.program = RunProgram(prober, program, diagnosis.drivers.entries);
    if (diagnosis.program->ending.kind == Ending::Kind::kNotStarted) return;
  }
  Round(&Attempt::drivers, prober, diagnosis).Run(diagnosis.drivers.entries);
  // Before the layers, which may hide devices on purpose.
  FindLostDevices(prober, diagnosis);
  Round(&Attempt::layers, prober, diagnosis).Run(diagnosis.layers.entries);
  diagnosis.guard = ReviewSuspects(diagnosis.drivers, diagnosis.layers, PrefixLoader(prober));
  diagnosis.without_choice = diagnosis.together;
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
