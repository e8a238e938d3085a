// Finds out what a program would meet on this machine.

#ifndef SWITCHYARD_TOOLS_CLDOCTOR_DIAGNOSIS_DIAGNOSIS_H_
#define SWITCHYARD_TOOLS_CLDOCTOR_DIAGNOSIS_DIAGNOSIS_H_

#include "tools/cldoctor/diagnosis/guard_review.h"
#include "tools/cldoctor/diagnosis/prober.h"
#include "tools/cldoctor/diagnosis/program.h"
#include "tools/cldoctor/system/settings.h"

namespace switchyard::doctor {

// It points into itself, so it can be moved but not copied.
struct Diagnosis {
  Settings settings;
  LoaderIdentity loader;  // The one that programs get.
  Found drivers;
  Found layers;
  std::vector<Conflict> conflicts;
  GuardReview guard;

  Attempt survivors;     // All that can be in one process.
  Observation together;  // What those give: the platforms in their final order.

  // The same with no choice of devices in force.
  Observation without_choice;

  // What a program meets in fact, if it gets another loader than Switchyard.
  std::optional<Observation> with_other_loader;

  // For `cldoctor -- PROGRAM`.
  std::optional<ProgramRun> program;

  // What the default places hold, even if a setting replaces them or a filter hides some.
  Found registered;

  // The drivers, and then the registered ones that are not among them.
  std::vector<Entry> AllDrivers() const;

  // Whether there are devices, and OCL_ICD_DEVICES matches none.
  bool ChoiceHidesAll() const;

  bool IsHiddenByChoice(const Device& device) const;

  // The machine's usable devices, or with a program those that its loader says it has.
  size_t DevicesThatCount() const;

  // Whether any driver has a device, even one that is hidden or cannot run a kernel.
  bool DriversHaveDevices() const;

  // Whether it is a driver's build for another processor, beside the one for this.
  bool IsForOtherPrograms(const Entry& driver) const;

  bool HasFatalEntry() const;

  // Whether programs live all the same, because the guard keeps such entries from them.
  bool GuardSavesPrograms() const;

  bool OtherLoaderFails() const { return with_other_loader && !with_other_loader->survival.ok(); }
  const Entry* DriverOf(const Platform& platform) const;
  size_t DevicesOf(const Entry& driver) const;

  // Whether any driver, layer or device fails, or finds nothing to drive.
  bool HasAnyFailure() const;
};

enum class Kernels : bool { kSkip, kRun };

// A kernel from a driver's cache would hide a compiler that no longer works.
Attempt WithNoKernelCaches(Attempt attempt);

// The loader whose prefix counts: the Switchyard that programs get, or failing that our own.
Text PrefixLoader(const Prober& prober);

// The first step, for a program with these names. It loads nothing.
Diagnosis Discover(const Prober& prober, const Strings& program_names);

// Whether a filter's line leaves the entry out. `disable` is the filter for the entry's kind.
bool Hides(const Assignment& assignment, const Entry& entry, Setting disable);

// Brings back the entries that only those filters hide.
void IgnoreFiltersNearerThan(Source source, Diagnosis& diagnosis);

// Tries what Discover found. With a `program`, that is run too.
void Diagnose(Prober& prober, Kernels kernels, const Strings& program, Diagnosis& diagnosis);

}  // namespace switchyard::doctor

#endif  // SWITCHYARD_TOOLS_CLDOCTOR_DIAGNOSIS_DIAGNOSIS_H_
