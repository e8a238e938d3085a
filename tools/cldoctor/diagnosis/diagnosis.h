// Finds out which drivers, layers and devices a program would get on this machine, and which of
// them fail. Libraries are loaded only in the probe (cldoctor-probe), which is a separate process.

#ifndef SWITCHYARD_TOOLS_CLDOCTOR_DIAGNOSIS_DIAGNOSIS_H_
#define SWITCHYARD_TOOLS_CLDOCTOR_DIAGNOSIS_DIAGNOSIS_H_

#include "tools/cldoctor/diagnosis/guard_review.h"
#include "tools/cldoctor/diagnosis/prober.h"
#include "tools/cldoctor/diagnosis/program.h"
#include "tools/cldoctor/system/settings.h"

namespace switchyard::doctor {

// A Diagnosis holds pointers to its own entries, so it can be moved but must not be copied.
struct Diagnosis {
  Settings settings;
  LoaderIdentity loader;  // The loader that the system gives programs.
  Found drivers;
  Found layers;
  std::vector<Conflict> conflicts;
  GuardReview guard;

  Attempt survivors;     // The entries that load together without a crash or hang.
  Observation together;  // The test run of `survivors`, with the platforms in their final order.

  // The test run of `survivors` without OCL_ICD_DEVICES (the "choice" of devices).
  Observation without_choice;

  // What programs really get, if their loader is not Switchyard.
  std::optional<Observation> with_other_loader;

  // For `cldoctor -- PROGRAM`.
  std::optional<ProgramRun> program;

  // The drivers in the default search locations, even if a setting replaces those locations or a
  // filter hides some drivers.
  Found registered;

  // Returns the entries of `drivers`, followed by those of `registered` that are not among them.
  std::vector<Entry> AllDrivers() const;

  // Whether there are devices, and OCL_ICD_DEVICES matches none.
  bool ChoiceHidesAll() const;

  bool IsHiddenByChoice(const Device& device) const;

  // Returns the number of usable devices on the machine. If a program was run and its loader wrote
  // a start-up report, returns the number for the program's process that has the fewest.
  size_t RelevantDeviceCount() const;

  // Whether any driver has a device, even one that is hidden or cannot run a kernel.
  bool DriversHaveDevices() const;

  // Whether `driver` is built for another architecture, and its build for this architecture is
  // installed too.
  bool IsForOtherArchitecture(const Entry& driver) const;

  // Whether any driver or layer crashes or hangs.
  bool HasFatalEntry() const;

  // Whether programs run despite the entries that crash or hang, because the guard skips those
  // entries. The guard is the loader's recovery from a library that fails as it starts.
  bool GuardSkipsFatalEntries() const;

  bool OtherLoaderFails() const { return with_other_loader && !with_other_loader->survival.ok(); }
  const Entry* DriverOf(const Platform& platform) const;
  size_t DevicesOf(const Entry& driver) const;

  // Whether any driver, layer, device or other loader fails, or any driver finds no device.
  bool HasAnyFailure() const;
};

enum class Kernels : bool { kSkip, kRun };

// Adds the variables that turn off drivers' kernel caches. A cached kernel would hide a broken
// compiler.
Attempt WithNoKernelCaches(Attempt attempt);

// Returns the path that decides which installation prefix is searched for settings and drivers.
// This is the Switchyard that programs get or, if they get none, cldoctor itself.
Text PrefixLoader(const Prober& prober);

// Reads the settings for a program with these names, and finds the drivers and layers. This is the
// first step of a diagnosis, and it loads no driver or layer.
Diagnosis Discover(const Prober& prober, const Strings& program_names);

// Returns whether `assignment` is a filter that hides `entry`. `disable` is kDriversDisable if the
// entry is a driver, and kLayersDisable if it is a layer.
bool Hides(const Assignment& assignment, const Entry& entry, Setting disable);

// Restores the entries that are hidden only by filters from sources that take precedence over
// `source`.
void IgnoreFiltersNearerThan(Source source, Diagnosis& diagnosis);

// Tests the drivers and layers that Discover found. If `program` is not empty, runs that command
// too.
void Diagnose(Prober& prober, Kernels kernels, const Strings& program, Diagnosis& diagnosis);

}  // namespace switchyard::doctor

#endif  // SWITCHYARD_TOOLS_CLDOCTOR_DIAGNOSIS_DIAGNOSIS_H_
