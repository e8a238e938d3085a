#include "tools/cldoctor/report/page.h"
#include "tools/cldoctor/report/report.h"

namespace switchyard::doctor {
namespace {

struct Answer {
  std::string text;
  Style style;
};

// It must be true for the programs that the user will run, whichever loader they get.
Answer AnswerForMachine(const Diagnosis& diagnosis) {
  const size_t count = diagnosis.together.UsableDevices();
  const std::string devices = Count(count, "usable device");
  const std::optional<Observation>& other = diagnosis.with_other_loader;
  if (diagnosis.OtherLoaderFails()) {
    return {"OpenCL programs fail now, in another loader. Switchyard has " + devices + ".",
            Style::kRed};
  }
  if (other && other->Devices() != diagnosis.together.Devices()) {
    return {fmt::format("OpenCL has {}, but programs get another loader, which lists {}.", devices,
                        other->Devices()),
            Style::kYellow};
  }
  if (count == 0) return {"OpenCL has no usable device.", Style::kRed};
  if (diagnosis.HasFatalEntry() && diagnosis.GuardSavesPrograms()) {
    return {fmt::format("OpenCL has {}, while the guard holds back what fails.", devices),
            Style::kYellow};
  }
  if (diagnosis.HasFatalEntry() && !other) {
    return {fmt::format("OpenCL programs fail now. The first fix gives them {}.", devices),
            Style::kRed};
  }
  if (diagnosis.loader.path.empty())
    return {fmt::format("OpenCL has {}, but programs find no loader.", devices), Style::kYellow};
  return {fmt::format("OpenCL has {}.", devices), Style::kGreen};
}

Answer AnswerForProgram(const ProgramRun& run) {
  if (run.sight == ProgramRun::Sight::kNone)
    return {fmt::format("What {} loads cannot be seen.", run.name), Style::kYellow};
  if (run.loader.path.empty()) {
    return run.loader_was_wanted || run.sight == ProgramRun::Sight::kPredicted
               ? Answer{run.name + " finds no OpenCL loader.", Style::kRed}
               : Answer{run.name + " did not use OpenCL in this run.", Style::kYellow};
  }
  std::string loader = run.loader.IsSwitchyard() ? "Switchyard" : "another loader than Switchyard";
  if (run.loader_is_built_in) loader = "a loader that is built in";
  std::string text = fmt::format(
      "{} {} {}", run.name, run.sight == ProgramRun::Sight::kSeen ? "gets" : "should get", loader);
  if (run.ending.kind == Ending::Kind::kKilled)
    return {text + ", and dies of " + run.ending.words + ".", Style::kRed};
  if (run.GetsNoDevice()) return {text + ", and no device.", Style::kRed};
  return {text + ".", run.loader.IsSwitchyard() ? Style::kGreen : Style::kYellow};
}

void AddProblems(const std::vector<Problem>& problems, Page& page) {
  page.StartSection("Problems", 3);
  for (const Problem& problem : problems) {
    page.AddRow("!", Style::kYellow, problem.summary);
    for (const std::string& line : problem.quote) page.AddNote("> " + line, Style::kDim);
    page.AddNote(problem.fix);
    if (const auto& lasting = problem.lasting) {
      page.AddCommand(lasting->line);
      if (problem.command) {
        page.AddNote(lasting->waits_for_login ? "That holds from your next login. For this shell:"
                                              : "Or, for this shell only:");
      }
    }
    if (const auto& command = problem.command) page.AddCommand(command->line);
  }
}

std::string NameAndVersion(const LoaderIdentity& loader) {
  return loader.name.empty() ? "" : loader.name + " " + loader.version;
}

void AddProgram(const ProgramRun& run, Page& page) {
  page.StartSection("Program", 10);
  page.AddRow("ended", Style::kPlain, run.ending.words);
  if (run.sight == ProgramRun::Sight::kNone) {
    page.AddRow(
        "unseen", Style::kYellow,
        "It is static, set-uid or not built on glibc, or its sandbox hides the temporary folder.");
  }
  if (!run.loader.path.empty()) {
    page.AddRow("loader", Style::kPlain, run.loader.path);
    page.AddNote(NameAndVersion(run.loader));
    page.AddNote("because " + run.reason);
  }
  for (const OpenedLibrary& library : run.opened) {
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
  if (run.sight == ProgramRun::Sight::kPredicted) {
    page.AddRow("unseen", Style::kYellow,
                "On Windows this comes from where the files are. cldoctor cannot see a DLL that "
                "the program opens by its path, a loader that is built in, or which drivers load "
                "there. If it gets Switchyard, OCL_ICD_LOG=info shows those.");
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
    label_width = std::max(label_width, std::string_view(NameOf(entry.result.verdict)).size() + 2);
  }
  page.StartSection(heading, label_width);
  for (const Entry& entry : found.entries) {
    Style style = entry.result.IsFault() ? Style::kRed : Style::kDim;
    if (entry.result.ok()) style = Style::kGreen;
    page.AddRow(NameOf(entry.result.verdict), style, entry.source);
    page.AddNote(entry.library);
    page.AddNote(entry.result.detail, Style::kDim);
  }
}

void AddHeldBack(const std::vector<HeldBack>& all, Page& page) {
  page.StartSection("Held back by the guard", 11);
  for (const HeldBack& held : all) {
    constexpr const char* kLabels[] = {"confirmed", "works now", "not tried"};
    page.AddRow(kLabels[static_cast<int>(held.state)],
                held.state == HeldBack::State::kConfirmed ? Style::kRed : Style::kDim,
                held.library);
    page.AddNote(held.is_clash
                     ? fmt::format("not held back, but it {} of {}", held.detail, held.program)
                     : fmt::format("from {}, in whose helper it {}", held.program, held.detail),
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
    } else {
      page.AddRow("honoured", Style::kGreen, text);
    }
    page.AddNote("from " + Describe(assignment.origin), Style::kDim);
  }
}

}  // namespace

std::string TextReport(const Diagnosis& diagnosis, const std::vector<Problem>& problems,
                       const Screen& screen) {
  Page page(screen);
  if (diagnosis.program) {
    const Answer answer = AnswerForProgram(*diagnosis.program);
    page.AddNote(answer.text, answer.style);
  }
  const Answer answer = AnswerForMachine(diagnosis);
  std::string where = diagnosis.program ? "Elsewhere: " : "";
  if (const std::string section = SectionInForce(diagnosis.settings); !section.empty())
    where = fmt::format("With the settings for [{}]: ", section);
  page.AddNote(where + answer.text, answer.style);
  AddProblems(problems, page);
  if (diagnosis.program) AddProgram(*diagnosis.program, page);
  AddPlatforms(diagnosis.together.platforms, page);
  AddHiddenDevices(diagnosis.together.numbered, page);
  page.StartListing();
  AddEntries("Drivers", diagnosis.drivers, page);
  AddEntries("Layers", diagnosis.layers, page);
  AddHeldBack(diagnosis.guard.held_back, page);
  AddPlaces(diagnosis, page);
  AddSettings(diagnosis, page);
  page.StartSection("Loader that programs get", 0);
  page.AddRow("", Style::kPlain, diagnosis.loader.path.empty() ? "none" : diagnosis.loader.path);
  page.AddNote(NameAndVersion(diagnosis.loader));
  return page.text();
}

}  // namespace switchyard::doctor
