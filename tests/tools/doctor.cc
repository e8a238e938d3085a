#include "tests/tools/doctor.h"

#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"

namespace switchyard::test {

namespace {

// Returns the probe's list of platforms, without the lines that drivers print around it.
std::string ListIn(const std::string& output) {
  const size_t start = output.find('[');
  return start != std::string::npos ? output.substr(start, output.find(']') + 1 - start) : output;
}

}  // namespace

Doctor::Doctor() {
  Copy(Built(ProgramFile("cldoctor")), "prefix/bin/" + ProgramFile("cldoctor"));
  Copy(Built(ProgramFile("probe")), "prefix/bin/" + ProgramFile("probe"));
  Copy(Built(ProgramFile("cldoctor-probe")),
       OnWindows() ? "prefix/bin/cldoctor-probe.exe" : "prefix/libexec/switchyard/cldoctor-probe");
  UseSettingsFiles();
  // With the guard on, a crash in one program would make the next program skip the driver.
  Set("OCL_ICD_GUARD", "off");
  if (!OnWindows()) {
    // Name the settings file explicitly, so that the loader does not read the host's files.
    Write(UserSettings(), "");
    Set("OCL_ICD_SETTINGS", Native(UserSettings()));
    return;
  }
  UseDefaultPlaces();
  // Wine's own loader, in System32, would otherwise show the host's drivers.
  Write("prefix/lib/libOpenCL.so.1", "not a library");
}

Strings Doctor::WithGpu(Strings script) {
  script.insert(script.end(), {"gpus=1", "kernel"});
  return script;
}

Json Doctor::JsonReport(int status, const Strings& options) {
  Strings arguments = {"--json", "--timeout=60"};
  arguments.insert(arguments.end(), options.begin(), options.end());
  const Result result = RunBuilt("cldoctor", arguments);
  EXPECT_EQ(result.status, status) << result.err << result.out;
  return Json::Parse(result.out);
}

Strings Doctor::CausesIn(const Json& report) {
  Strings causes = report.Texts({"problems/*/cause"});
  std::erase(causes, "driver_not_installed");
  if (OnWindows())
    std::erase_if(causes, [](const std::string& cause) { return cause.ends_with("_loader"); });
  return causes;
}

std::string Doctor::Report(const Strings& options) {
  return Folded(RunBuilt("cldoctor", options).out);
}

std::string Doctor::Folded(const std::string& text) {
  return absl::StrJoin(absl::StrSplit(text, absl::ByAnyChar(" \n"), absl::SkipEmpty()), " ");
}

std::string Doctor::PlatformsWithDevices() {
  return ListIn(RunBuilt("probe", {"with_devices"}).out);
}

std::string Doctor::AfterFix(const std::string& cause, int status) {
  const Strings fix = JsonReport(status).First(Problem(cause)).Texts({"run", "variable", "value"});
  if (fix[0] == "null") return "no command for " + cause;
  if (OnWindows()) {
    Set(fix.at(1), fix.at(2));
    return PlatformsWithDevices();
  }
  const Result result = Shell(fix[0] + " && " + Unprivileged() + "prefix/bin/probe with_devices");
  EXPECT_EQ(result.status, 0) << fix[0] << result.err;
  return ListIn(result.out);
}

std::string Doctor::Unprivileged() {
  return IsAdministrator() ? "setpriv --bounding-set=-all --inh-caps=-all " : "";
}

void Doctor::Compile(const std::string& path, const std::string& source, const std::string& flags) {
  Write(path + ".c", source);
  const Result result = Shell("gcc -w -fPIC -o " + path + " " + path + ".c " + flags);
  ASSERT_EQ(result.status, 0) << result.err;
}

}  // namespace switchyard::test
