// How cldoctor behaves as a command: its output, its processes, and failures of its own.

#include "tests/tools/doctor.h"

namespace switchyard::test {
namespace {

using Manners = Doctor;

class MannersOnLinux : public Doctor {
 protected:
  void SetUp() override { SKIP_ON_WINDOWS("it needs a POSIX shell or terminal"); }

  std::string OnTerminal(const std::string& command) {
    return RunOnHost({"script", "--quiet", "--command", "stty columns 80; " + command, "/dev/null"})
        .out;
  }
};

TEST_F(Manners, TextLeadsWithTheAnswerAndTheFix) {
  EXPECT_THAT(RunBuilt("cldoctor").out,
              StartsWith("OpenCL has no usable device.\n\nProblems\n  !  "));
  AddGood();
  EXPECT_THAT(RunBuilt("cldoctor").out,
              StartsWith(OnWindows() ? "OpenCL has 1 usable device, but programs find no loader.\n"
                                     : "OpenCL has 1 usable device.\n"));
  Add("bad", Mock("bad", {"on_list=crash"}));
  EXPECT_THAT(RunBuilt("cldoctor").out,
              ContainsRegex("^OpenCL programs fail now.*OCL_ICD_DRIVERS_DISABLE ?= ?'bad.icd'"));
}

TEST_F(MannersOnLinux, ColourIsOnlyForATerminal) {
  const auto plain = AllOf(HasSubstr("OpenCL"), Not(HasSubstr("\x1b")));
  EXPECT_THAT(RunBuilt("cldoctor").out, plain);
  EXPECT_THAT(OnTerminal("prefix/bin/cldoctor"),
              HasSubstr("\x1b[31mOpenCL has no usable device.\x1b[0m"));
  Set("NO_COLOR", "1");
  EXPECT_THAT(OnTerminal("prefix/bin/cldoctor"), plain);
}

TEST_F(MannersOnLinux, TheReportFitsEightyColumnsAndItsCommandsCanBePasted) {
  std::string sentence;
  for (int count = 0; count < 30; ++count) sentence += "unbroken ";
  Add("good", MockAt("a/rather/deep/folder/for/the/drivers/of/this/maker/of/chips/libgood.so",
                     "good", WithGpu({"version=" + sentence})));
  Write("vendors/the driver of acme.icd.txt", Mock("acme", WithGpu()));
  Set("NO_COLOR", "1");
  std::string report = OnTerminal("prefix/bin/cldoctor");
  std::erase(report, '\r');
  std::string command;
  size_t whole_words = 0;
  for (const std::string& line : Lines(report)) {
    if (line.find(" mv ") != std::string::npos || command.ends_with("\\\n")) {
      command += line + "\n";
      continue;
    }
    EXPECT_LE(line.size(), 80U) << line;
    for (size_t at = 0; (at = line.find("unbroken", at)) != std::string::npos; ++at) ++whole_words;
  }
  EXPECT_EQ(whole_words, 30U);
  EXPECT_THAT(command, HasSubstr("\\\n"));
  EXPECT_EQ(Shell(command + "prefix/bin/probe with_devices").out, "[good acme]\n");
}

TEST_F(MannersOnLinux, ASlowTestRunShowsProgressOnATerminalOnly) {
  Add("slow", Mock("slow", WithGpu({"on_load=slow", "on_list=slow"})));
  EXPECT_THAT(OnTerminal("prefix/bin/cldoctor --quick"),
              ContainsRegex("\r[0-9]+ s: trying slow.icd.*\r +\r"));
  EXPECT_EQ(RunBuilt("cldoctor", {"--quick"}).err, "");
}

TEST_F(Manners, ADriversTextStaysText) {
  Add("odd", Mock("odd", WithGpu({"title=\"\\\x1b[2J\xff\xc3\xa9"})));
  Add("loud", Mock("loud", {"says=\x1b[2J\xff"}));
  EXPECT_THAT(Ask({"platforms/*/name"}), Contains("\"\\\x1b[2J\xef\xbf\xbd\xc3\xa9"));
  for (const Strings& arguments : {Strings{}, Strings{"--json"}}) {
    const std::string report = RunBuilt("cldoctor", arguments).out;
    EXPECT_THAT(report, HasSubstr("[2J"));
    EXPECT_EQ(report.find_first_of("\x1b\xff"), std::string::npos);
  }
}

TEST_F(Manners, JsonKeepsCharactersThatATerminalMustNotSee) {
  const std::string title = "\x7f\u0085\u009b\u2028\u2029";
  Add("odd", Mock("odd", WithGpu({"title=" + title})));
  EXPECT_THAT(Ask({"platforms/0/name"}), ElementsAre(title));
  EXPECT_THAT(RunBuilt("cldoctor", {"--json"}).out,
              HasSubstr(R"("\u007f\u0085\u009b\u2028\u2029")"));
}

TEST_F(MannersOnLinux, ItEndsOnlyWhatItStarted) {
  Add("a", Mock("a", WithGpu({"helper"})));
  // The inner shell starts two children and then becomes cldoctor, which must leave them alone.
  const Result result = Shell(R"(
    bash -c 'sleep 100 & echo $! >pid; exec prefix/bin/cldoctor > >(tee report >/dev/null; touch done)'
    kill $(<pid) && echo "sleep lived"
    until [[ -e done ]]; do sleep 0.1; done
    head -n 1 report)");
  EXPECT_EQ(result.out, "sleep lived\nOpenCL has 1 usable device.\n");
  EXPECT_THAT(ProcessesLeft(), IsEmpty());
}

TEST_F(MannersOnLinux, NothingOutlivesItWhenItIsInterruptedOrKilled) {
  Add("a", Mock("a", {"helper", "on_load=hang"}));
  for (const std::string signal : {"INT", "KILL"}) {
    EXPECT_EQ(
        Shell("timeout --foreground --signal=" + signal + " 2 prefix/bin/cldoctor; echo ended").out,
        "ended\n");
    EXPECT_THAT(ProcessesLeft(), IsEmpty()) << signal;
  }
}

TEST_F(MannersOnLinux, AFailureOfItsOwnIsNamedAsThat) {
  AddGood();
  const std::pair<const char*, const char*> cases[] = {
      {"prefix/bin/cldoctor --json >/dev/full", "cannot write"},
      {"prefix/bin/cldoctor <&- >&-", "output is closed"},
      {"ulimit -n 4; prefix/bin/cldoctor", "only 4 files"},
      {"ulimit -n 16; for n in {3..14}; do eval \"exec $n</dev/null\"; done; prefix/bin/cldoctor",
       "Too many open files"},
      {"ulimit -f 8; prefix/bin/cldoctor", "File too large"},
      {"chmod -x prefix/libexec/switchyard/*; prefix/bin/cldoctor", "does not run"}};
  for (const auto& [script, cause] : cases) {
    // A sanitizer needs descriptors of its own.
    if (Kind() != "native" && std::string_view(script).starts_with("ulimit -n")) continue;
    const Result result = Shell(script);
    EXPECT_EQ(result.status, 125) << script;
    EXPECT_EQ(result.out, "") << script;
    EXPECT_THAT(result.err, AllOf(StartsWith("cldoctor: "), HasSubstr(cause))) << script;
  }
}

TEST_F(MannersOnLinux, ItNeedsNeitherStdinNorStderr) {
  AddGood();
  EXPECT_THAT(Shell("prefix/bin/cldoctor <&- 2>&-").out, StartsWith("OpenCL has 1 usable device."));
}

TEST_F(Manners, AMissingHelperIsNamed) {
  AddGood();
  std::filesystem::remove(Path(OnWindows() ? "prefix/bin/cldoctor-probe.exe"
                                           : "prefix/libexec/switchyard/cldoctor-probe"));
  const Result result = RunBuilt("cldoctor");
  EXPECT_EQ(result.status, 125);
  EXPECT_THAT(result.err, HasSubstr(ProgramFile("cldoctor-probe") + " is missing"));
}

TEST_F(Manners, WrongUsageExitsWithTwo) {
  for (const Strings& arguments :
       {Strings{"--what"}, Strings{"--timeout=0"}, Strings{"--timeout=x"}, Strings{"stray"},
        Strings{"--"}, Strings{"trace"}, Strings{"trace", "-o", "file", "--"}}) {
    const Result result = RunBuilt("cldoctor", arguments);
    EXPECT_EQ(result.status, 2) << arguments.back();
    EXPECT_THAT(result.err, HasSubstr("usage: cldoctor"));
  }
  EXPECT_EQ(RunBuilt("cldoctor", {"--help"}).status, 0);
  EXPECT_THAT(RunBuilt("cllayerinfo", {"--help"}).out, StartsWith("usage: cllayerinfo"));
}

}  // namespace
}  // namespace switchyard::test
