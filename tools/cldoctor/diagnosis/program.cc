// Runs the user's program for `cldoctor -- PROGRAM`. It combines the dynamic linker's log with the
// loaders' start-up reports to decide which loader the program used.

#include "tools/cldoctor/diagnosis/program.h"

#include <csignal>

#include "loader/settings/patterns.h"
#include "tools/cldoctor/diagnosis/loaded_libraries.h"
#include "tools/cldoctor/system/startup_report_file.h"
#include "tools/cldoctor/system/terminal.h"

namespace switchyard::doctor {
namespace {

bool WroteStartupReport(const std::vector<StartupReport>& startup_reports, const LoaderUse& use) {
  return std::ranges::any_of(startup_reports, [&](const StartupReport& startup_report) {
    return os::IsSameFileName(startup_report.loader, use.loader.path);
  });
}

// Returns whether the process opened drivers through a loader that wrote no start-up report.
// Built-in loaders are excluded: under a sanitizer, the sanitizer's runtime appears to open every
// library, and so looks like a built-in loader.
bool UsedLoaderWithoutReport(const std::vector<StartupReport>& startup_reports,
                             const LoaderUse& use) {
  return !use.opened.empty() && !use.loader_is_built_in &&
         !WroteStartupReport(startup_reports, use);
}

// Picks the process that best shows how the program uses OpenCL.
LoaderUse MostInformativeUse(const std::vector<LoaderUse>& uses,
                             const std::vector<StartupReport>& startup_reports) {
  const auto weight = [&](const LoaderUse& use) {
    return int{use.loader_was_wanted} + int{!use.loader.path.empty()} +
           2 * int{!use.opened.empty()} + 4 * int{UsedLoaderWithoutReport(startup_reports, use)};
  };
  LoaderUse use = uses.empty() ? LoaderUse() : *std::ranges::max_element(uses, {}, weight);
  if (startup_reports.empty() || UsedLoaderWithoutReport(startup_reports, use)) return use;
  if (!WroteStartupReport(startup_reports, use))
    use = {.loader = {.path = startup_reports[0].loader}};
  use.evidence = LoaderUse::Evidence::kSeen;
  use.loader.name = "Switchyard";
  use.loader_is_built_in = !MatchesAny("libOpenCL*,OpenCL*.dll", NameOfFile(use.loader.path));
  if (use.loader_is_built_in) use.reason = "it is built in";
  return use;
}

// The program is killed only if the user gave --timeout, since many programs run until they are
// closed.
Ending RunWithTimeout(const Prober& prober, ProgramRun& run) {
  const int64_t deadline = Milliseconds() + int64_t{prober.timeout().seconds} * 1000;
  bool has_warned = false;
  const auto watch = [&] {
    if (has_warned || Milliseconds() < deadline) return NextStep::kContinue;
    if (prober.has_timeout_option()) {
      run.stopped_after_seconds = prober.timeout().seconds;
      return NextStep::kKill;
    }
    has_warned = true;
    Complain(run.name() + " is still running. The report comes when it ends, or on Ctrl-C.");
    return NextStep::kContinue;
  };
  return RunInForeground(run.command, ProgramOutput::kToStandardError, watch);
}

ProgramRun RunAndCollectLogs(const Prober& prober, const Strings& command,
                             const std::vector<Entry>& drivers) {
  const ScratchFolder folder;
  const StartupReportFile report_file(folder);
  ProgramRun run = {.command = command};
  {
    const ScopedVariables log(VariablesToLogLibraries(folder));
    const ScopedVariables startup_report(
        {{NameOf(Setting::kStartupReport), JoinList(report_file.paths())}});
    run.ending = RunWithTimeout(prober, run);
  }
  run.startup_reports = ReadStartupReports(report_file.path());
  run.use = MostInformativeUse(FindLoaderUses(folder, run.name(), drivers, prober.system_loader()),
                               run.startup_reports);
  return run;
}

}  // namespace

bool ProgramRun::HasReportFromItsLoader() const { return WroteStartupReport(startup_reports, use); }

std::optional<size_t> ProgramRun::FewestDevices() const {
  if (startup_reports.empty()) return std::nullopt;
  const auto count = [](const StartupReport& startup_report) {
    return startup_report.devices.size();
  };
  return count(*std::ranges::min_element(startup_reports, {}, count));
}

bool ProgramRun::GetsNoDevice() const {
  if (FewestDevices() == size_t{0}) return true;
  if (HasReportFromItsLoader()) return false;
  if (use.loader.path.empty()) return use.loader_was_wanted;
  if (!use.opened.empty() && std::ranges::none_of(use.opened, &OpenedLibrary::loaded)) return true;
  if (!in_plain_program || in_plain_program->UsableDevices() != 0) return false;
  // A script may have given the program other variables than cldoctor's, and so other drivers. The
  // probe's result applies only if the probe loaded every library that the program's loader did.
  return std::ranges::all_of(use.opened, [&](const OpenedLibrary& library) {
    return !library.loaded || Contains(in_plain_program->libraries, library.path);
  });
}

ProgramRun RunProgram(const Prober& prober, const Strings& command,
                      const std::vector<Entry>& drivers) {
  ProgramRun run = RunAndCollectLogs(prober, command, drivers);
  // If cldoctor received a signal and passed it on to the program, end by that signal with no
  // report.
  if (run.ending.forwarded_signal != 0) std::raise(run.ending.forwarded_signal);
  return run;
}

void TryProgramsLoader(const Prober& prober, int64_t expected_milliseconds, ProgramRun& run) {
  if (run.use.loader.path.empty() || run.use.loader_is_built_in) return;
  const LoaderIdentity identity = prober.Identify(run.use.loader.path);
  // The probe cannot open a loader that is built for another architecture.
  if (identity.path.empty()) return;
  run.use.loader = identity;
  run.in_plain_program = prober.TryAsProgram(identity, expected_milliseconds);
}

}  // namespace switchyard::doctor
