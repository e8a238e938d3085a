// What the files of this folder share. Each Add function is in the file that its comment names.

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
  Scope scope;  // Where a lasting fix belongs.
  std::vector<Problem> problems;

  // These lists as they will be once the commands so far have run. Each new command starts from
  // them, so that it does not undo an earlier one.
  std::string disabled_drivers;
  std::string disabled_layers;
  Strings search_path;
  Strings preloaded;

  Strings explained_in_program;  // The libraries whose failure there has its problem.

  // A problem that is there already, such as one node that two drivers need, is not repeated.
  void Add(Problem problem);

  bool HasUsableDevice() const { return diagnosis.together.UsableDevices() != 0; }
  bool IsLayer(const Entry& entry) const;

  // The value of OCL_ICD_ADD_VENDORS that has these places too.
  std::string AddedVendorsWith(const Strings& places) const;

  // The library search path, with that folder at its end.
  VariableChange SearchPathWith(const std::string& folder) const;

  // Tries one driver or layer by itself, under other variables.
  Observation TryWith(const Entry& entry, const VariableChanges& variables) const;
  bool LoadsWith(const Entry& entry, const VariableChanges& variables) const;
};

// For what TryWith saw. A driver that starts may still have no platform.
bool Loads(const Observation& seen);
bool Starts(const Observation& seen);

// filters.cc
void AddFatalEntries(Advisor& advisor);
void AddSkippedByGuard(Advisor& advisor);
void AddConflicts(Advisor& advisor);
void AddLayersThatHideDevices(Advisor& advisor);
bool Hide(Advisor& advisor, const Entry& entry, Problem& problem);  // False if no filter can.

// load_failures.cc
void AddLoadFailure(Advisor& advisor, const Entry& entry);
void AddBadPlaces(Advisor& advisor, const Found& found, const std::string& ending);

// search_path.cc
Strings FindLibraryNear(const Entry& entry, const std::string& name);
Strings SearchPath();
Strings SearchedFolders();
void FixByAddingFolder(Advisor& advisor, const std::string& folder, Problem& problem);
bool AddShadowedLibrary(Advisor& advisor, const Entry& entry);
void AddOtherLoader(Advisor& advisor);

// devices.cc
// Each gives whether it found a cause. `start` says what is wrong, and `words` are the driver's.
bool AddDriverWithoutDevice(Advisor& advisor, const Entry& driver);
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
void AddProgramsEnding(Advisor& advisor, const ProgramRun& run);

// inside_program.cc
void AddStartupReports(Advisor& advisor, const std::vector<StartupReport>& startup_reports);

// own_loader.cc
void AddProgramsOwnLoader(Advisor& advisor, const ProgramRun& run);

}  // namespace switchyard::doctor

#endif  // SWITCHYARD_TOOLS_CLDOCTOR_ADVICE_ADVISOR_H_
