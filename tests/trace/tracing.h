// The fixture for tests of tracing: a simulated machine with a mock driver and the trace layer.

#ifndef SWITCHYARD_TESTS_TRACE_TRACING_H_
#define SWITCHYARD_TESTS_TRACE_TRACING_H_

#include <map>
#include <set>

#include "tests/fixture/json.h"
#include "tests/fixture/machine.h"

#define SKIP_UNLESS_NATIVE(reason) \
  if (Kind() != "native") GTEST_SKIP() << "does not apply: " << (reason)

namespace switchyard::test {

class Tracing : public Machine {
 protected:
  void SetUp() override {
    Install("a", {"no_record"});
    Copy(Built(LibraryFile("switchyard_trace")), LayerFile());
    Copy(Built(ProgramFile("probe")), ProbeFile());
    std::filesystem::create_directory(Path("scratch"));
    if (!OnWindows()) Set("TMPDIR", Native("scratch"));
    if (InTestKit()) Set("TMP", Native("scratch"));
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

  // Runs the probe of tests/probe under cldoctor trace.
  Result Traced(const Strings& steps, Strings options = {"-o", "trace.json"},
                MayDie may_die = MayDie::kNo) {
    options.insert(options.begin(), "trace");
    options.insert(options.end(), {"--", Native(ProbeFile())});
    options.insert(options.end(), steps.begin(), steps.end());
    Result result = Run(InstallDoctor(), options, may_die);
    // On Windows cldoctor is elevated. The probe is not, since it sees a simulated token.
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

  // The array of the trace's events. It fails unless the trace is valid JSON.
  Json Events() const { return Json::Parse(ReadFile(Path("trace.json"))).First("traceEvents"); }

  // How often each text comes among the values that a path picks from the events.
  std::map<std::string, int> CountTexts(const std::string& path) const {
    std::map<std::string, int> counts;
    for (const std::string& text : Events().Texts({path})) ++counts[text];
    return counts;
  }

  // "NAME COUNT" for each function that was called, in the order of the names.
  Strings Counts() const {
    Strings lines;
    for (const auto& [name, count] : CountTexts("cat=OpenCL/name"))
      lines.push_back(name + " " + std::to_string(count));
    return lines;
  }

  int Count(const std::string& name) const {
    return static_cast<int>(Events().Select("name=" + name).size());
  }
  int CountAll() const { return static_cast<int>(Events().Select("*").size()); }

  // The number of clFlush calls for each "pid" or each "tid", from the least to the most.
  std::vector<int> FlushesBy(const std::string& member) const {
    std::multiset<int> counts;
    for (const auto& [owner, count] : CountTexts("name=clFlush/" + member)) counts.insert(count);
    return {counts.begin(), counts.end()};
  }

  // The events' categories, each once.
  std::set<std::string> Categories() const {
    const Strings all = Events().Texts({"*/cat"});
    return {all.begin(), all.end()};
  }

  bool HasEventFolder() const { return std::filesystem::exists(Path("trace.json.records")); }
};

}  // namespace switchyard::test

#endif  // SWITCHYARD_TESTS_TRACE_TRACING_H_
