// A machine with a mock driver and the trace layer.

#ifndef SWITCHYARD_TESTS_TRACE_TRACING_H_
#define SWITCHYARD_TESTS_TRACE_TRACING_H_

#include "tests/fixture/machine.h"

#define SKIP_UNLESS_NATIVE(reason) \
  if (Kind() != "native") GTEST_SKIP() << "does not apply: " << (reason)

namespace switchyard::test {

using ::testing::ContainsRegex;

class Tracing : public Machine {
 protected:
  void SetUp() override {
    Install("a", {"no_record"});
    Copy(Built(LibraryFile("switchyard_trace")), LayerFile());
    Copy(Built(ProgramFile("probe")), ProbeFile());
    std::filesystem::create_directory(Path("scratch"));
    if (!OnWindows()) Set("TMPDIR", Path("scratch"));
  }

  static std::string LayerFile() {
    return (OnWindows() ? "prefix/bin/" : "prefix/lib/") + LibraryFile("switchyard_trace");
  }
  static std::string ProbeFile() { return "prefix/bin/" + ProgramFile("probe"); }

  void UseDevice(Strings script = {}) {
    script.insert(script.end(), {"no_record", "commands", "gpus=1"});
    Install("a", script);
  }

  void UseLayerAlone() {
    Set("OPENCL_LAYERS", Native(LayerFile()));
    Set("OCL_TRACE_FILE", Native("trace.json"));
  }

  // The probe under cldoctor trace.
  Result Traced(const Strings& steps, Strings options = {"-o", "trace.json"},
                MayDie may_die = MayDie::kNo) {
    options.insert(options.begin(), "trace");
    options.insert(options.end(), {"--", Native(ProbeFile())});
    options.insert(options.end(), steps.begin(), steps.end());
    Result result = Run(InstallDoctor(), options, may_die);
    // Under Wine every process is elevated but the probe, which has a stand-in for its token.
    const std::string warning = "cldoctor: a privileged program ignores OPENCL_LAYERS\n";
    if (OnWindows() && result.err.starts_with(warning)) result.err.erase(0, warning.size());
    return result;
  }

  // A script in which cldoctor and probe are commands.
  Result Shell(const std::string& script) {
    if (std::filesystem::exists(Built("cldoctor"))) InstallDoctor();
    return RunOnHost({"bash", "-c", "PATH=$PWD/prefix/bin:$PATH\n" + script}, MayDie::kYes);
  }

  std::string InstallDoctor() {
    std::string file = "prefix/bin/" + ProgramFile("cldoctor");
    if (!std::filesystem::exists(Path(file))) Copy(Built(ProgramFile("cldoctor")), file);
    return file;
  }

  // It fails unless the trace is valid JSON.
  Strings Events(const std::string& filter) {
    const Result result = RunOnHost({"jq", "-rc", ".traceEvents | " + filter, "trace.json"});
    EXPECT_EQ(result.status, 0) << result.err;
    return Lines(result.out);
  }

  Strings Counts() { return Events(R"jq(group_by(.name)[] | "\(.[0].name) \(length)")jq"); }

  int Count(const std::string& name) {
    const Strings lines = Events("map(select(.name == \"" + name + "\")) | length");
    return lines.empty() ? -1 : std::stoi(lines[0]);
  }

  bool HasRecords() const { return std::filesystem::exists(Path("trace.json.records")); }
};

}  // namespace switchyard::test

#endif  // SWITCHYARD_TESTS_TRACE_TRACING_H_
