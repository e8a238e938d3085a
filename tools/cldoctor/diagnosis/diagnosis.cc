// Tests the drivers, and then the layers, in the probe: first each alone, and then all together.
// When the combined test fails or loses devices, it finds the two libraries that conflict.

#include "tools/cldoctor/diagnosis/diagnosis.h"

#include "loader/helper/conflict_rule.h"
#include "loader/on_demand/cache_file.h"
#include "tools/cldoctor/diagnosis/known_drivers.h"

namespace switchyard::doctor {
namespace {

// Tests one kind of entry: either the drivers, or the layers on top of the surviving drivers. A
// survivor is an entry that neither crashes nor hangs the probe.
class EntryTester {
 public:
  EntryTester(Selection Attempt::* kind, const Prober& prober, Diagnosis& diagnosis)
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
      survivors = ResolveConflict(survivors, together.survival);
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
        // Keep even a library that the loader rejects. It is still loaded into the process, so it
        // may conflict with another library.
        if (entry.alone.survival.ok()) survivors.push_back(&entry);
      }
      previous_works = entry.result.ok();
    }
    return survivors;
  }

  // Returns the entries to keep, chosen by the same rule as the loader's guard uses. Loading `all`
  // together has just ended in `failure`, so at least one entry is dropped.
  Selection ResolveConflict(const Selection& all, const Result& failure) {
    Vector<helper::WorkingLibrary> libraries;
    for (size_t index = 0; index < all.size(); ++index) {
      const Observation& alone = all[index]->alone;
      const bool is_driver = kind_ == &Attempt::drivers;
      libraries.Append(
          {index, is_driver ? alone.Gpus() : 0, is_driver ? alone.numbered.size() : 0});
    }
    Selection kept = all;
    const auto can_join = [&](const Vector<size_t>& indices, size_t newcomer) {
      Selection library_set;
      for (const size_t index : indices) library_set.push_back(all[index]);
      const Result survival = library_set == all ? failure : Try(library_set).survival;
      if (survival.ok()) return true;
      RecordConflict(all[newcomer], library_set, survival);
      std::erase(kept, all[newcomer]);
      return false;
    };
    if (libraries.size() != all.size() || !helper::KeepWhatWorksTogether(libraries, can_join)) {
      throw OwnFailure(kOutOfMemory);
    }
    return kept;
  }

  // Gives `dropped` the failure as its result, and looks for the one other member of `library_set`
  // with which it conflicts.
  void RecordConflict(Entry* dropped, const Selection& library_set, const Result& failure) {
    const Entry* partner = nullptr;
    bool dropped_is_first = false;
    for (Entry* other : library_set) {
      dropped_is_first = dropped_is_first || other == dropped;
      if (other == dropped || partner != nullptr) continue;
      const Selection pair =
          dropped_is_first ? Selection{dropped, other} : Selection{other, dropped};
      if (pair == library_set || !Try(pair).survival.ok()) partner = other;
    }
    dropped->result = failure;
    dropped->result.detail =
        fmt::format("only together with {}: {}",
                    partner != nullptr ? partner->name : "several others", failure.detail);
    diagnosis_.conflicts.push_back({Conflict::Kind::kFatal, partner, dropped});
  }

  Selection Attempt::* kind_;
  const Prober& prober_;
  Diagnosis& diagnosis_;
};

// Returns the driver that leaves `affected` with no device when the two are loaded together.
// Returns null if no single driver has that effect.
const Entry* FindConflictingDriver(Entry* affected, const Selection& drivers,
                                   const Prober& prober) {
  bool affected_is_first = false;
  for (Entry* other : drivers) {
    if (other == affected) {
      affected_is_first = true;
      continue;
    }
    const Observation pair =
        prober.Try({affected_is_first ? Selection{affected, other} : Selection{other, affected}});
    const auto has_affected_devices = [&](const Platform& platform) {
      return platform.driver == (affected_is_first ? 0 : 1) && !platform.devices.empty();
    };
    if (std::ranges::none_of(pair.platforms, has_affected_devices)) return other;
  }
  return nullptr;
}

void FindLostDevices(const Prober& prober, Diagnosis& diagnosis) {
  for (Entry* driver : diagnosis.survivors.drivers) {
    const bool is_left_out = driver->result.status == LoadStatus::kDuplicate ||
                             driver->result.cause == Cause::kPastLimit;
    if (is_left_out || driver->alone.Devices() == 0 || diagnosis.DevicesOf(*driver) != 0) continue;
    diagnosis.conflicts.push_back(
        {Conflict::Kind::kLosesDevices,
         FindConflictingDriver(driver, diagnosis.survivors.drivers, prober), driver});
  }
}

// Applies OCL_ICD_DEVICES. This comes after the other tests, so that a device which is hidden on
// purpose is not reported as a fault of its driver.
void ChooseDevices(const Prober& prober, Diagnosis& diagnosis) {
  const std::string_view terms = diagnosis.settings.Get(Setting::kDevices);
  if (!HasItems(terms, ',') || diagnosis.together.platforms.empty()) return;
  diagnosis.survivors.variables.push_back({NameOf(Setting::kDevices), std::string(terms)});
  diagnosis.together = prober.Try(diagnosis.survivors);
}

// Returns the file's name without the parts that name an architecture, so that the builds of one
// driver for different processors give the same result.
std::string NameWithoutArchitecture(const std::string& path) {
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

size_t Diagnosis::RelevantDeviceCount() const {
  if (!program || !program->HasReportFromItsLoader()) return together.UsableDevices();
  // A start-up report does not say whether a device can run a kernel, so subtract the devices that
  // were unusable in cldoctor's own test.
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

bool Diagnosis::IsForOtherArchitecture(const Entry& driver) const {
  const auto is_native_build = [&](const Entry& other) {
    return (other.result.ok() || other.result.status == LoadStatus::kNoPlatforms) &&
           (NameWithoutArchitecture(other.library) == NameWithoutArchitecture(driver.library) ||
            NameWithoutArchitecture(other.ShortName()) ==
                NameWithoutArchitecture(driver.ShortName()));
  };
  return driver.result.cause == Cause::kWrongArchitecture &&
         std::ranges::any_of(drivers.entries, is_native_build);
}

bool Diagnosis::HasFatalEntry() const {
  const auto is_fatal = [](const Entry& entry) { return entry.result.IsFatal(); };
  return std::ranges::any_of(drivers.entries, is_fatal) ||
         std::ranges::any_of(layers.entries, is_fatal);
}

// One suspect (a library in which a program ended) is enough, because it makes every program test
// all drivers in a helper process.
bool Diagnosis::GuardSkipsFatalEntries() const {
  if (!loader.supports_probe_start || settings.Is(Setting::kGuard, "off")) return false;
  const bool always = settings.Is(Setting::kGuard, "always");
  const auto guard_cannot_skip = [&](const Entry& entry) {
    if (entry.result.status == LoadStatus::kTimedOut)
      return !always && settings.GuardTimeoutSeconds() == 0;
    return entry.result.IsFatal() && entry.result.ending != os::Ending::Kind::kCrashed;
  };
  return (always || guard.has_suspect) &&
         std::ranges::none_of(drivers.entries, guard_cannot_skip) &&
         std::ranges::none_of(layers.entries, guard_cannot_skip);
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
    if (IsForOtherArchitecture(driver)) return false;
    return driver.result.IsFault() || (driver.result.ok() && driver.alone.Devices() == 0);
  };
  const auto layer_fails = [](const Entry& layer) { return layer.result.IsFault(); };
  return std::ranges::any_of(drivers.entries, driver_fails) ||
         std::ranges::any_of(layers.entries, layer_fails) || drivers.refused != 0 ||
         !conflicts.empty() || together.UsableDevices() != together.Devices() || OtherLoaderFails();
}

void Diagnose(Prober& prober, Kernels kernels, const Strings& program, Diagnosis& diagnosis) {
  prober.UseSettings(diagnosis.settings);
  // Clear the platform cache, so that programs that start on demand see the same as this diagnosis.
  on_demand::CacheFile::RemoveAll();
  if (!program.empty()) {
    diagnosis.program = RunProgram(prober, program, diagnosis.drivers.entries);
    if (diagnosis.program->ending.kind == Ending::Kind::kNotStarted) return;
  }
  EntryTester(&Attempt::drivers, prober, diagnosis).Run(diagnosis.drivers.entries);
  // Look for lost devices before loading the layers, which may hide devices on purpose.
  FindLostDevices(prober, diagnosis);
  EntryTester(&Attempt::layers, prober, diagnosis).Run(diagnosis.layers.entries);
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
