// Runs the user's program for `cldoctor -- PROGRAM`, and finds out which loader the program gets
// and which drivers and devices that loader finds.

#ifndef SWITCHYARD_TOOLS_CLDOCTOR_DIAGNOSIS_PROGRAM_H_
#define SWITCHYARD_TOOLS_CLDOCTOR_DIAGNOSIS_PROGRAM_H_

#include "tools/cldoctor/diagnosis/prober.h"
#include "tools/cldoctor/diagnosis/startup_report.h"
#include "tools/cldoctor/system/child.h"
#include "tools/cldoctor/system/host.h"

namespace switchyard::doctor {

// A library that the program's loader asked for.
struct OpenedLibrary {
  std::string name;
  std::string path;  // Empty if there was no such file.
  bool loaded = false;
  std::string error;  // The dynamic linker's error, or the dependency that it did not find.

  // If a dependency lacks a symbol version that this library needs, these hold the dependency's
  // path and the reason why the dynamic linker chose that file.
  std::string old_library;
  std::string old_library_reason;
};

// How a program asked for its loader. This decides how Switchyard can replace that loader.
struct LoaderRequest {
  std::string name;   // As the program gave it.
  std::string found;  // The file, which may be a link.
  bool is_at_run_time = false;
  bool obeys_search_path = false;
};

// The loader that one process's calls reached.
struct LoaderUse {
  enum class Evidence : uint8_t {
    kSeen,       // Seen in the loader's start-up report or in the dynamic linker's log.
    kPredicted,  // Predicted from the order in which Windows searches for DLLs.
    kNone,       // The program left neither a start-up report nor a log.
  };

  Evidence evidence = Evidence::kNone;
  LoaderIdentity loader;  // Its path is empty if the program had none.
  bool loader_was_wanted = false;
  bool loader_is_built_in = false;  // If true, loader.path is the file that contains the loader.
  LoaderRequest request;
  std::string reason;  // Why the process got this loader. Empty if that is not known.
  std::vector<OpenedLibrary> opened;
};

struct ProgramRun {
  Strings command;
  Ending ending;
  unsigned stopped_after_seconds = 0;  // Zero if it ended by itself.

  LoaderUse use;  // From the process that best shows how the program uses OpenCL.
  std::vector<StartupReport> startup_reports;

  // The test run of the same loader in the probe, which has none of the program's own libraries.
  std::optional<Observation> in_plain_program;

  const std::string& name() const { return command[0]; }

  // Whether the loader of `use` wrote a start-up report.
  bool HasReportFromItsLoader() const;

  // Returns the smallest number of devices in any start-up report, or nullopt if there is no
  // report.
  std::optional<size_t> FewestDevices() const;

  bool GetsNoDevice() const;
  bool CrashedOrHung() const {
    return ending.is_crash || ending.exited_after_child_crash || stopped_after_seconds != 0;
  }
};

// Runs the program, with its output sent to stderr. A loader that is built into another file is
// recognised because it opens one of `drivers`.
ProgramRun RunProgram(const Prober& prober, const Strings& command,
                      const std::vector<Entry>& drivers);

// Tests the program's loader in the probe, and stores the result in run.in_plain_program.
void TryProgramsLoader(const Prober& prober, int64_t expected_milliseconds, ProgramRun& run);

}  // namespace switchyard::doctor

#endif  // SWITCHYARD_TOOLS_CLDOCTOR_DIAGNOSIS_PROGRAM_H_
