// `cldoctor -- PROGRAM`: which loader one program gets, and what happens in it.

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
  std::string error;  // The dynamic linker's, or the dependency that it did not find.

  // The library that lacks a version that this one needs, and how that came to be chosen.
  std::string old_library;
  std::string old_library_reason;
};

// How a program came by its loader, which decides what can take that loader's place.
struct LoaderRequest {
  std::string name;   // As the program gave it.
  std::string found;  // The file, which may be a link.
  bool is_at_run_time = false;
  bool obeys_search_path = false;
};

// The loader that one process's calls reached.
struct LoaderUse {
  enum class Sight : uint8_t {
    kSeen,       // In the loader's account, or the dynamic linker's log.
    kPredicted,  // From the files, as Windows would search them.
    kNone,       // The program left no record.
  };

  Sight sight = Sight::kNone;
  LoaderIdentity loader;  // Its path is empty if the program had none.
  bool loader_was_wanted = false;
  bool loader_is_built_in = false;  // Then the path is that of the file that holds it.
  LoaderRequest request;
  std::string reason;  // Why it is that loader. Empty if that is not known.
  std::vector<OpenedLibrary> opened;
};

struct ProgramRun {
  Strings command;
  Ending ending;
  unsigned stopped_after_seconds = 0;  // Zero if it ended by itself.

  LoaderUse use;  // Of the process that tells the most.
  std::vector<StartupReport> startup_reports;

  // What the same loader gives a program that has nothing else in it.
  std::optional<Observation> in_plain_program;

  const std::string& name() const { return command[0]; }

  // Whether the loader of `use` is among those that gave an account.
  bool HasReportFromItsLoader() const;

  // Those of the process that has the fewest. Nothing if no loader gave an account.
  std::optional<size_t> FewestDevices() const;

  bool GetsNoDevice() const;
  bool CrashedOrHung() const {
    return ending.is_crash || ending.passes_on_crash || stopped_after_seconds != 0;
  }
};

// The program's output goes to stderr. `drivers` are those that a built-in loader would open.
ProgramRun RunProgram(const Prober& prober, const Strings& command,
                      const std::vector<Entry>& drivers);

void TryProgramsLoader(const Prober& prober, int64_t expected_milliseconds, ProgramRun& run);

}  // namespace switchyard::doctor

#endif  // SWITCHYARD_TOOLS_CLDOCTOR_DIAGNOSIS_PROGRAM_H_
