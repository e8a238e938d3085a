// Writes the first lines of the report, which sum up whether OpenCL works on the machine and in the
// user's program. Many users read only these lines.

#include "tools/cldoctor/report/report.h"

namespace switchyard::doctor {
namespace {

// The headline must be true for the programs that the user will run, whichever loader they get.
Headline ForMachine(const Diagnosis& diagnosis) {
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
  if (diagnosis.HasFatalEntry() && diagnosis.GuardSkipsFatalEntries()) {
    return {fmt::format("OpenCL has {}, while the guard skips what fails.", devices),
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

Headline ForProgram(const ProgramRun& run, size_t usable_devices) {
  const LoaderUse& use = run.use;
  std::string ending;
  if (run.stopped_after_seconds != 0) {
    ending = fmt::format("is still running after {} s", run.stopped_after_seconds);
  } else if (run.ending.kind == Ending::Kind::kKilled || run.ending.is_crash) {
    ending = "dies of " + run.ending.words;
  } else if (run.ending.exited_after_child_crash) {
    ending = "ends with " + run.ending.words;
  }
  if (use.loader.path.empty()) {
    if (!ending.empty()) return {fmt::format("{} {}.", run.name(), ending), Style::kRed};
    if (use.evidence == LoaderUse::Evidence::kNone)
      return {fmt::format("What {} loads cannot be seen.", run.name()), Style::kYellow};
    if (use.loader_was_wanted || use.evidence == LoaderUse::Evidence::kPredicted)
      return {run.name() + " finds no OpenCL loader.", Style::kRed};
    return {fmt::format("No use of OpenCL was seen in {}.", run.name()), Style::kYellow};
  }
  std::string loader =
      use.loader_is_built_in ? "a loader that is built in" : "another loader than Switchyard";
  if (use.loader.IsSwitchyard()) loader = "Switchyard";
  const std::string start =
      fmt::format("{} {} {}", run.name(),
                  use.evidence == LoaderUse::Evidence::kSeen ? "gets" : "should get", loader);
  if (!ending.empty()) return {fmt::format("{}, and {}.", start, ending), Style::kRed};
  if (run.GetsNoDevice()) return {start + ", and no device.", Style::kRed};
  if (!run.HasReportFromItsLoader())
    return {start + ". Its devices could not be seen.", Style::kYellow};
  if (usable_devices == 0) return {start + ", and no usable device.", Style::kRed};
  return {fmt::format("{}, and {}.", start, Count(usable_devices, "device")), Style::kGreen};
}

}  // namespace

std::vector<Headline> Headlines(const Diagnosis& diagnosis, size_t expected_devices) {
  std::vector<Headline> lines;
  const size_t devices = diagnosis.RelevantDeviceCount();
  if (diagnosis.program) lines.push_back(ForProgram(*diagnosis.program, devices));
  std::string where = diagnosis.program ? "Elsewhere: " : "";
  if (const std::string section = SectionInForce(diagnosis.settings); !section.empty())
    where = fmt::format("With the settings for [{}]: ", section);
  lines.push_back(ForMachine(diagnosis));
  lines.back().text.insert(0, where);
  if (expected_devices > 1 && devices < expected_devices)
    lines[0] = {fmt::format("{} Expected: {}.", lines[0].text, expected_devices), Style::kRed};
  return lines;
}

}  // namespace switchyard::doctor
