// Gives advice for `cldoctor -- PROGRAM` on failures that happen in that program and not in others:
// a driver that does not load there, a crash or hang, or a missing start-up report. (A start-up
// report is what the loader in the user's program writes for cldoctor.)

#include "tools/cldoctor/advice/advisor.h"

namespace switchyard::doctor {
namespace {

// Returns the driver with that library if the driver works in the probe, and otherwise null.
const Entry* WorkingDriver(const Diagnosis& diagnosis, const std::string& library) {
  for (const Entry& driver : diagnosis.drivers.entries) {
    if (driver.library == library && driver.result.ok()) return &driver;
  }
  return nullptr;
}

// Reports a driver that works in the probe but does not load in the program. The evidence is the
// dynamic linker's log, which also shows why the program got an old version of a library.
void AddDriverThatFailsThere(Advisor& advisor, const ProgramRun& run, const OpenedLibrary& opened) {
  const Entry* driver = WorkingDriver(advisor.diagnosis, opened.name);
  if (opened.loaded || driver == nullptr) return;
  if (opened.old_library.empty() && run.HasReportFromItsLoader()) return;
  Problem problem = {
      "fails_in_program",
      fmt::format("{} works in other programs, but does not load in {}.", driver->name, run.name()),
      "Compare the program's own libraries and variables with yours."};
  if (!opened.error.empty()) problem.quote = {opened.error};
  for (const std::string& good : opened.old_library.empty() ? Strings{} : driver->alone.libraries) {
    if (NameOfFile(good) != NameOfFile(opened.old_library)) continue;
    problem.cause = "shadowed_library";
    problem.fix = fmt::format(
        "The program has the older {}: {}. Update that library, or preload the version that works:",
        opened.old_library, opened.old_library_reason);
    // A preloaded library takes precedence even over the program's own RPATH.
    AddOnce(advisor.preloaded, good);
    problem.command = SetVariableTo("LD_PRELOAD", JoinList(advisor.preloaded));
  }
  advisor.explained_in_program.push_back(opened.name);
  advisor.Add(std::move(problem));
}

void AddCrashOrHang(Advisor& advisor, const ProgramRun& run) {
  Strings check = {"check"};
  Problem problem = {"program_crashed", fmt::format("{} dies of {}.", run.name(), run.ending.words),
                     "cldoctor check names the call that it was in, and any misuse before that:"};
  if (run.ending.exited_after_child_crash) {
    problem.summary = fmt::format("{} ends with {}, as a script does when its program crashes.",
                                  run.name(), run.ending.words);
  }
  if (run.stopped_after_seconds != 0) {
    problem.cause = "program_timed_out";
    problem.summary = fmt::format("{} was still running after {} s, and was stopped.", run.name(),
                                  run.stopped_after_seconds);
    problem.fix = "If it hangs, cldoctor check names the call that it waits in:";
    check.push_back(fmt::format("--timeout={}", run.stopped_after_seconds));
  }
  check.emplace_back("--");
  check.insert(check.end(), run.command.begin(), run.command.end());
  problem.command = RunOwnProgram(check);
  advisor.Add(std::move(problem));
}

const char* WhyNoStartupReport(const LoaderUse& use) {
  if (use.evidence == LoaderUse::Evidence::kPredicted) {
    return "The program made no OpenCL call, or it is elevated, or it gets another loader. "
           "cldoctor cannot see a DLL that the program opens by its path, or a loader that is "
           "built in.";
  }
  if (use.loader.IsSwitchyard()) {
    return "The program made no OpenCL call, or its launcher removed OCL_ICD_STARTUP_REPORT, or it "
           "has a Switchyard from before 0.3.0.";
  }
  if (!use.loader.path.empty())
    return "Only Switchyard writes a start-up report, and the program gets another loader.";
  return "The program did not use OpenCL in this run, or used it only in a process that cldoctor "
         "cannot observe: one that is set-uid, has its variables cleared, or was started by a "
         "service or a container's daemon. Run cldoctor inside that service or container.";
}

// Runs the program again with the changed variables, and returns whether the result is better.
bool HelpsInProgram(const Diagnosis& diagnosis, const Prober& prober, const ProgramRun& before,
                    const VariableChanges& changes) {
  const ScopedVariables scope(changes);
  const ProgramRun after = RunProgram(prober, before.command, diagnosis.drivers.entries);
  const size_t devices = after.HasReportFromItsLoader() ? after.FewestDevices().value_or(0) : 0;
  return devices != 0 && !after.CrashedOrHung() &&
         (!before.HasReportFromItsLoader() || before.CrashedOrHung() ||
          devices > before.FewestDevices());
}

}  // namespace

void AddProgram(Advisor& advisor, const ProgramRun& run) {
  for (const OpenedLibrary& opened : run.use.opened) AddDriverThatFailsThere(advisor, run, opened);
  AddStartupReports(advisor, run.startup_reports);
  AddProgramsOwnLoader(advisor, run);
}

void AddProgramExit(Advisor& advisor, const ProgramRun& run) {
  if (run.CrashedOrHung()) AddCrashOrHang(advisor, run);
  if (run.HasReportFromItsLoader()) return;
  advisor.Add(
      {"no_account",
       fmt::format("Which devices {} gets is not known: its loader wrote no start-up report.",
                   run.name()),
       WhyNoStartupReport(run.use)});
}

void TryFixesInProgram(const Diagnosis& diagnosis, const Prober& prober,
                       std::vector<Problem>& problems) {
  for (Problem& problem : problems) {
    if (!diagnosis.program || problem.is_note || !problem.command ||
        problem.command->changes.empty())
      continue;
    problem.works_in_program =
        HelpsInProgram(diagnosis, prober, *diagnosis.program, problem.command->changes);
  }
}

}  // namespace switchyard::doctor
