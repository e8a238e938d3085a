// Declares the Advisor, which collects problems, and the checks that the files of this folder
// share. Each Add function looks for one kind of problem and adds what it finds to the Advisor.
// An "entry" is a driver or a layer. The checks are grouped under the file that defines them.

#ifndef SWITCHYARD_TOOLS_CLDOCTOR_ADVICE_ADVISOR_H_
#define SWITCHYARD_TOOLS_CLDOCTOR_ADVICE_ADVISOR_H_

#include "tools/cldoctor/advice/advice.h"
#include "tools/cldoctor/advice/commands.h"
#include "tools/cldoctor/diagnosis/known_drivers.h"
#include "tools/cldoctor/system/host.h"

namespace switchyard::doctor {

struct Advisor {
  const Diagnosis& diagnosis;
  const Prober& prober;
  Scope scope;  // The settings file and section that permanent fixes edit.
  std::vector<Problem> problems;

  // The values that these list variables will have once the user has run every command suggested so
  // far. Each new command builds on these values, so that it does not undo an earlier command.
  std::string disabled_drivers;
  std::string disabled_layers;
  Strings search_path;
  Strings preloaded;

  // The libraries whose failure in the user's program has already been reported.
  Strings explained_in_program;

  // Adds the problem, unless a problem with the same summary is already in the list.
  void Add(Problem problem);

  bool HasUsableDevice() const { return diagnosis.together.UsableDevices() != 0; }
  bool IsLayer(const Entry& entry) const;

  // Returns the current value of OCL_ICD_ADD_VENDORS with `places` appended.
  std::string AddedVendorsWith(const Strings& places) const;

  // Returns the change that appends `folder` to the library search path.
  VariableChange SearchPathWith(const std::string& folder) const;

  // Tests one driver or layer alone in the probe, with these changes to the environment.
  Observation TryWith(const Entry& entry, const VariableChanges& variables) const;
  bool LoadsWith(const Entry& entry, const VariableChanges& variables) const;
};

// These examine a result of TryWith. Loads is true if the library could be opened. Starts is true
// if the library also initialised, even if it is a driver with no platform.
bool Loads(const Observation& seen);
bool Starts(const Observation& seen);

// filters.cc
void AddFatalEntries(Advisor& advisor);
void AddSkippedByGuard(Advisor& advisor);
void AddConflicts(Advisor& advisor);
void AddLayersThatHideDevices(Advisor& advisor);
// Gives `problem` the commands that disable `entry`. Returns false if the filter would also hide an
// entry that works, or if the filter is already too long.
bool FixByDisabling(Advisor& advisor, const Entry& entry, Problem& problem);

// load_failures.cc
void AddLoadFailure(Advisor& advisor, const Entry& entry);
void AddBadPlaces(Advisor& advisor, const Found& found, const std::string& suffix);

// search_path.cc
Strings FindLibraryNear(const Entry& entry, const std::string& name);
Strings SearchPath();
Strings SearchedFolders();
void FixByAddingFolder(Advisor& advisor, const std::string& folder, Problem& problem);
bool AddShadowedLibrary(Advisor& advisor, const Entry& entry);
void AddOtherLoader(Advisor& advisor);

// devices.cc
struct CauseSearch {
  bool found_cause = false;
  Strings missing_libraries;  // Libraries that the driver looked for and did not find.
};
// Adds a problem only if it finds out why the driver has no device.
CauseSearch AddCauseOfNoDevice(Advisor& advisor, const Entry& driver);
// Always adds a problem, which has the cause or else the likely causes.
void AddDriverWithoutDevice(Advisor& advisor, const Entry& driver);
// Each returns whether it found a cause. `start` describes the failure and begins the summary.
// `words` holds the lines that the driver printed. A "node" is a device file under /dev.
bool AddDeniedNode(Advisor& advisor, const KnownDriver* known, const std::string& start,
                   const Strings& words);
bool AddUnwritableCache(Advisor& advisor, const KnownDriver* known, const std::string& start,
                        const Strings& words);

// kernels.cc
void AddUnusableDevices(Advisor& advisor);

// experiments.cc
std::string UnknownCause(const KnownDriver* known);

// missing_drivers.cc
void AddMissingDrivers(Advisor& advisor);
bool HasGpuWithoutDevice(const Diagnosis& diagnosis, const KnownDriver& known);
std::string AdviceUnderWsl(const KnownDriver* known);

// settings.cc
void AddSettings(Advisor& advisor);
void AddChoiceThatHidesAll(Advisor& advisor);
bool AddSettingsThatHideDrivers(Advisor& advisor);

// one_program.cc
void AddProgram(Advisor& advisor, const ProgramRun& run);
void AddProgramExit(Advisor& advisor, const ProgramRun& run);

// inside_program.cc
void AddStartupReports(Advisor& advisor, const std::vector<StartupReport>& startup_reports);

// own_loader.cc
void AddProgramsOwnLoader(Advisor& advisor, const ProgramRun& run);

}  // namespace switchyard::doctor

#endif  // SWITCHYARD_TOOLS_CLDOCTOR_ADVICE_ADVISOR_H_
