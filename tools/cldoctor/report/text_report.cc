// Formats cldoctor's report as text: the headlines and problems first, and then the platforms,
// drivers, layers, search locations and settings that are the evidence for them.

#include "tools/cldoctor/report/page.h"
#include "tools/cldoctor/report/report.h"

namespace switchyard::doctor {
namespace {

void AddProblems(const std::vector<Problem>& problems, bool are_notes, Page& page) {
  page.StartSection(are_notes ? "Notes" : "Problems", 3);
  for (const Problem& problem : problems) {
    if (problem.is_note != are_notes) continue;
    page.AddRow(are_notes ? "-" : "!", are_notes ? Style::kDim : Style::kYellow, problem.summary);
    for (const std::string& line : problem.quote) page.AddNote("> " + line, Style::kDim);
    page.AddNote(problem.fix);
    if (const auto& lasting = problem.lasting) {
      page.AddCommand(lasting->line);
      if (problem.command) {
        page.AddNote(lasting->waits_for_login
                         ? "That takes effect at your next login. For this shell:"
                         : "Or, for this shell only:");
      }
    }
    if (const auto& command = problem.command) page.AddCommand(command->line);
    if (problem.works_in_program == true)
      page.AddNote("The program was run with that fix, and it helps.", Style::kGreen);
    if (problem.works_in_program == false)
      page.AddNote("The program was run with that fix, and it is not enough.", Style::kRed);
  }
}

std::string NameAndVersion(const LoaderIdentity& loader) {
  return loader.version.empty() ? loader.name : loader.name + " " + loader.version;
}

void AddStartupReport(const StartupReport& startup_report, Page& page) {
  page.AddRow("process", Style::kPlain,
              fmt::format("{}, {}", startup_report.process, startup_report.program));
  for (const SettingInProgram& setting : startup_report.settings) {
    if (setting.name == NameOf(Setting::kStartupReport)) continue;
    page.AddNote(
        fmt::format(
            "{}={}{}", setting.name, setting.value,
            setting.file.empty() ? "" : fmt::format(" ({}:{})", setting.file, setting.line)),
        Style::kDim);
  }
  for (const SearchedPlace& place : startup_report.places)
    page.AddNote(fmt::format("{}: {}", NameOf(place.state), place.name), Style::kDim);
  for (const auto* entries : {&startup_report.drivers, &startup_report.layers}) {
    for (const Entry& entry : *entries) {
      page.AddNote(fmt::format("{}: {}", NameOf(entry.result.status), entry.name),
                   entry.result.IsFault() ? Style::kRed : Style::kPlain);
    }
  }
  for (const std::string& device : startup_report.devices)
    page.AddNote("device: " + device, Style::kGreen);
  if (!startup_report.is_complete) page.AddNote("it ended during start-up", Style::kRed);
}

void AddStartupReports(const std::vector<StartupReport>& startup_reports, Page& page) {
  constexpr size_t kMostShown = 4;
  size_t shown = 0;
  for (const bool has_devices : {false, true}) {
    for (const StartupReport& startup_report : startup_reports) {
      if (startup_report.devices.empty() != has_devices && shown++ < kMostShown)
        AddStartupReport(startup_report, page);
    }
  }
  if (shown > kMostShown)
    page.AddRow("", Style::kPlain, fmt::format("--json has {} more.", shown - kMostShown));
}

void AddProgram(const ProgramRun& run, Page& page) {
  const LoaderUse& use = run.use;
  page.StartSection("Program", 10);
  page.AddRow("ended", Style::kPlain,
              run.stopped_after_seconds != 0 ? "by the timeout" : run.ending.words);
  if (use.evidence == LoaderUse::Evidence::kNone) {
    page.AddRow(
        "unseen", Style::kYellow,
        "It is static, set-uid or not built on glibc, or its sandbox hides the temporary folder.");
  }
  if (!use.loader.path.empty()) {
    page.AddRow("loader", Style::kPlain, use.loader.path);
    page.AddNote(NameAndVersion(use.loader));
    if (!use.reason.empty()) page.AddNote("because " + use.reason);
  }
  AddStartupReports(run.startup_reports, page);
  if (run.HasReportFromItsLoader()) return;
  for (const OpenedLibrary& library : use.opened) {
    page.AddRow(library.loaded ? "loaded" : "failed", library.loaded ? Style::kGreen : Style::kRed,
                library.path.empty() ? library.name : library.path);
    page.AddNote(library.error, Style::kDim);
  }
  if (run.in_plain_program) {
    const Observation& seen = *run.in_plain_program;
    page.AddRow("lists", Style::kPlain,
                fmt::format("In a plain program, this loader {}.",
                            seen.survival.ok() ? "lists " + Count(seen.Devices(), "device")
                                               : "fails: " + seen.survival.detail));
    for (const Platform& platform : seen.platforms) {
      for (const Device& device : platform.devices)
        page.AddNote(platform.name + ": " + device.name, Style::kDim);
    }
  }
}

void AddPlatforms(const std::vector<Platform>& platforms, Page& page) {
  int highest = 0;
  for (const Platform& platform : platforms) highest = std::max(highest, platform.number);
  page.StartSection("Platforms", std::to_string(highest).size() + 2);
  for (const Platform& platform : platforms) {
    page.AddRow(platform.number >= 0 ? std::to_string(platform.number) : "-", Style::kPlain,
                platform.name);
    page.AddNote(platform.version, Style::kDim);
    if (platform.devices.empty()) page.AddNote("no devices", Style::kDim, 2);
    for (const Device& device : platform.devices) {
      const char* state =
          device.kernel.state == KernelCheck::State::kPassed ? " (runs a kernel)" : "";
      if (!device.usable())
        state = device.available ? " (cannot run a kernel)" : " (not available)";
      page.AddNote(fmt::format("{} {}: {}{}", device.number, device.type, device.name, state),
                   device.usable() ? Style::kPlain : Style::kRed, 2);
    }
  }
}

void AddHiddenDevices(const std::vector<ListedDevice>& devices, Page& page) {
  page.StartSection(fmt::format("Hidden by {}", NameOf(Setting::kDevices)), 0);
  for (const ListedDevice& device : devices) {
    if (!device.hidden) continue;
    page.AddRow("", Style::kPlain,
                fmt::format("{} {}: {}", device.Number(), NameOfType(device.type), device.name));
  }
}

void AddEntries(const char* heading, const Found& found, Page& page) {
  size_t label_width = 0;
  for (const Entry& entry : found.entries) {
    label_width = std::max(label_width, std::string_view(NameOf(entry.result.status)).size() + 2);
  }
  page.StartSection(heading, label_width);
  for (const Entry& entry : found.entries) {
    Style style = entry.result.IsFault() ? Style::kRed : Style::kDim;
    if (entry.result.ok()) style = Style::kGreen;
    page.AddRow(NameOf(entry.result.status), style, entry.source);
    page.AddNote(entry.library);
    page.AddNote(entry.result.detail, Style::kDim);
  }
}

void AddSkippedByGuard(const std::vector<SkippedByGuard>& all, Page& page) {
  page.StartSection("Skipped by the guard", 11);
  for (const SkippedByGuard& skipped : all) {
    constexpr const char* kLabels[] = {"confirmed", "works now", "not tried"};
    page.AddRow(kLabels[static_cast<int>(skipped.state)],
                skipped.state == SkippedByGuard::State::kConfirmed ? Style::kRed : Style::kDim,
                skipped.library);
    page.AddNote(
        skipped.is_clash
            ? fmt::format("not skipped, but it {} of {}", skipped.detail, skipped.program)
            : fmt::format("for {}, in whose helper process it {}", skipped.program, skipped.detail),
        Style::kDim);
  }
}

void AddPlaces(const Diagnosis& diagnosis, Page& page) {
  page.StartSection("Searched", 12);
  const auto add = [&](PlaceState state, std::string_view name) {
    Style style = state == PlaceState::kFound ? Style::kGreen : Style::kDim;
    if (state == PlaceState::kUnreadable) style = Style::kRed;
    page.AddRow(NameOf(state), style, name);
  };
  for (const SettingsFile& file : diagnosis.settings.files()) add(StateOf(file), file.path);
  for (const Found* found : {&diagnosis.drivers, &diagnosis.layers}) {
    for (const SearchedPlace& place : found->places) add(place.state, place.name);
  }
}

void AddSettings(const Diagnosis& diagnosis, Page& page) {
  using State = Assignment::State;
  page.StartSection("Settings", 12);
  for (const Assignment& assignment : InTableOrder(diagnosis.settings)) {
    const std::string text =
        fmt::format("{}={}", NameOf(assignment.setting), assignment.value.view());
    if (assignment.state == State::kIgnored) {
      page.AddRow("ignored", Style::kRed, text);
    } else if (assignment.state != State::kInForce) {
      page.AddRow(assignment.state == State::kOverridden ? "overridden" : "for others", Style::kDim,
                  text);
    } else if (CheckAssignment(diagnosis, assignment)) {
      page.AddRow("invalid", Style::kRed, text);
    } else if (!WhyNotInEffect(diagnosis, assignment).empty()) {
      page.AddRow("no effect", Style::kYellow, text);
    } else {
      page.AddRow("honoured", Style::kGreen, text);
    }
    page.AddNote("from " + Describe(assignment.origin), Style::kDim);
  }
}

}  // namespace

std::string TextReport(const Diagnosis& diagnosis, const std::vector<Problem>& problems,
                       size_t expected_devices, const Screen& screen) {
  Page page(screen);
  for (const Headline& line : Headlines(diagnosis, expected_devices))
    page.AddNote(line.text, line.style);
  AddProblems(problems, /*are_notes=*/false, page);
  if (diagnosis.program) AddProgram(*diagnosis.program, page);
  AddPlatforms(diagnosis.together.platforms, page);
  AddHiddenDevices(diagnosis.together.numbered, page);
  AddProblems(problems, /*are_notes=*/true, page);
  page.StartListing();
  AddEntries("Drivers", diagnosis.drivers, page);
  AddEntries("Layers", diagnosis.layers, page);
  AddSkippedByGuard(diagnosis.guard.skipped, page);
  AddPlaces(diagnosis, page);
  AddSettings(diagnosis, page);
  page.StartSection("Loader that programs get", 0);
  page.AddRow("", Style::kPlain, diagnosis.loader.path.empty() ? "none" : diagnosis.loader.path);
  page.AddNote(NameAndVersion(diagnosis.loader));
  return page.text();
}

}  // namespace switchyard::doctor
