// cldoctor check: its options, its output and its exit status. And the check layer alone.

#include "tests/layers/layered.h"

namespace switchyard::test {
namespace {

using ::testing::AllOf;
using CheckCommand = Layered;

TEST_F(CheckCommand, ItPrintsAsACompilerDoes) {
  SKIP_ON_WINDOWS("Wine has no symbolizer");
  const Result result = Check("released_argument");
  const Strings notes = Marks(result, "note");
  EXPECT_THAT(
      result.err,
      AllOf(
          HasSubstr(Marks(result, "fault").at(0) +
                    ": error: clSetKernelArg(fill, 0): this buffer was released [released-object]\n"
                    "    the call returned -38, CL_INVALID_MEM_OBJECT\n    called from "),
          HasSubstr(notes.at(0) + ": note: it was created here\n"),
          HasSubstr(notes.at(1) + ": note: and released here\n"),
          testing::EndsWith("cldoctor check: 1 error and 0 warnings\n")));
  EXPECT_TRUE(std::filesystem::is_empty(Path("scratch")));
}

TEST_F(CheckCommand, EitherSymbolizerWillDoAndWithNoneThereIsAnOffset) {
  SKIP_ON_WINDOWS("Wine has no symbolizer");
  for (const std::string tool : {"addr2line", "llvm-symbolizer-19"}) {
    std::filesystem::create_directory(Path(tool));
    TryToLink("/usr/bin/" + tool, (std::filesystem::path(tool) / tool).string());
    Set("PATH", Native(tool));
    const Result result = Check("null_release");
    EXPECT_THAT(result.err, HasSubstr(Marks(result, "fault").at(0) + ": error:")) << tool;
  }
  Set("PATH", Native("scratch"));
  EXPECT_THAT(Check("null_release").err,
              AllOf(ContainsRegex("programs[+]0x[0-9a-f]+: error:"),
                    HasSubstr("put llvm-symbolizer or addr2line on PATH")));
}

TEST_F(CheckCommand, AFindingIsPrintedWhileTheProgramRuns) {
  SKIP_ON_WINDOWS("it starts programs from a shell");
  EXPECT_EQ(Shell(R"(
      cldoctor check -- programs fault_then_wait=go 2>errors &
      until grep -q null-handle errors; do sleep 0.1; done
      touch go; wait $!)")
                .status,
            1);
}

TEST_F(CheckCommand, TheProgramsOwnStatusComesFirst) {
  EXPECT_EQ(Check("fault_then_exit").status, 5);
  EXPECT_THAT(
      Json::Parse(ReadFile(Path("findings.json"))).Texts({"program_status", "errors", "warnings"}),
      ElementsAre("5", "1", "0"));
}

TEST_F(CheckCommand, AnIgnoredRuleIsNotReportedButStillKeepsTheDriverSafe) {
  const Result result = Check("released_buffer", {"--ignore= leak, released-object"});
  EXPECT_EQ(result.status, 0);
  EXPECT_THAT(Findings(), IsEmpty());
  EXPECT_THAT(Marks(result, "status"), ElementsAre("-38"));
}

TEST_F(CheckCommand, WrongUsageIsNamed) {
  const Result result = Check("leak", {"--ignore=leaks"});
  EXPECT_EQ(result.status, 2);
  EXPECT_THAT(result.err, HasSubstr("leaks is not a rule. Did you mean leak?"));
  EXPECT_THAT(Check("leak", {"--json"}).err, HasSubstr("--json needs a file"));
  EXPECT_EQ(Check("leak", {"--json=no/folder.json"}).status, 125);
}

TEST_F(CheckCommand, AProgramThatCannotRunLeavesTheFileAlone) {
  Write("findings.json", "mine");
  EXPECT_EQ(Run("prefix/bin/" + ProgramFile("cldoctor"),
                {"check", "--json=findings.json", "--", "no-such-program"})
                .status,
            127);
  EXPECT_EQ(ReadFile(Path("findings.json")), "mine");
}

TEST_F(CheckCommand, WithNoCallsThereIsNoAllClear) {
  const Result result = Check("no_such_program");
  EXPECT_THAT(result.err,
              AllOf(HasSubstr("No OpenCL calls were checked."), Not(HasSubstr("0 errors"))));
}

TEST_F(CheckCommand, AbortStopsInTheFirstFaultyCall) {
  const Result result = Check("chain", {"--abort"});
  EXPECT_EQ(result.status, OnWindows() ? 3 : 134);
  EXPECT_EQ(Marks(result, "fault").size(), 1U);
  ASSERT_EQ(Findings().size(), 1U);
  EXPECT_EQ(Findings()[0].Text("rule"), "build-failure");
}

TEST_F(CheckCommand, ACrashOrAHangOutsideAnyCallIsToldAsThat) {
  EXPECT_THAT(Check("crash_outside").err,
              ContainsRegex("crashed with .*, and no thread was in an OpenCL call"));
  const Result result = Check("polls_for_ever", {"--timeout=" + kHangTimeout});
  EXPECT_EQ(result.status, 124);
  EXPECT_THAT(result.err, HasSubstr("[hang]"));
}

TEST_F(CheckCommand, ChildProcessesAreCheckedAndStopped) {
  SKIP_ON_WINDOWS("it starts programs from a shell");
  const Result result = Shell("cldoctor check --json=findings.json --timeout=" + kHangTimeout +
                              " -- sh -c 'programs null_release; programs null_release; programs "
                              "crash_in_call; programs waits_for_user_event; true'");
  EXPECT_THAT(Json::Parse(ReadFile(Path("findings.json"))).Rows("findings/*", {"rule", "count"}),
              testing::UnorderedElementsAre("null-handle 2", "crash 1", "hang 1"));
  EXPECT_THAT(ProcessesLeft(), IsEmpty());
}

TEST_F(CheckCommand, TheProgramsTextCannotSteerATerminal) {
  const Result result = Check("kernel_name_far_off");
  EXPECT_THAT(result.err, AllOf(HasSubstr("\\x1b[2Jxyz"), Not(HasSubstr("\x1b"))));
  EXPECT_THAT(Findings().at(0).Text("message"), HasSubstr("\x1b[2Jxyz"));
}

TEST_F(CheckCommand, ItWorksUnderOclIcd) {
  SKIP_ON_WINDOWS("ocl-icd is built for Linux");
  Copy(OwnVariable("SWITCHYARD_PACKAGES") + "/pocl7/lib/libOpenCL.so.1", LoaderFile());
  const Result result = Check("released_buffer");
  EXPECT_THAT(Marks(result, "fault"), ElementsAre(LineOf(Findings().at(0))));
}

TEST_F(CheckCommand, TheLayerAlonePrintsItsOwnFindings) {
  Set("OPENCL_LAYERS", Native(LayerFile("check")));
  const Result result = RunAlone("released_buffer");
  EXPECT_EQ(result.status, 0);
  EXPECT_THAT(result.err, ContainsRegex("programs[.ex]*[+]0x[0-9a-f]+: error: clEnqueueReadBuffer: "
                                        "this buffer was released .*: note: and released here"));
  EXPECT_THAT(RunAlone("leak").err, HasSubstr("warning: clCreateBuffer: 3 buffers (768 bytes) "
                                              "created here were never released [leak]"));
  EXPECT_THAT(RunAlone("kernel_name_far_off").err,
              AllOf(HasSubstr("\\x1b[2J"), Not(HasSubstr("\x1b"))));
  EXPECT_EQ(RunAlone("one_kernel").err, "");
  Set("OCL_CHECK_IGNORE", "leak, nonsense");
  EXPECT_EQ(RunAlone("leak").err,
            "switchyard check: nonsense in OCL_CHECK_IGNORE is not the name of a rule\n");
}

TEST_F(CheckCommand, ASecondLoaderIsReported) {
  SKIP_ON_WINDOWS("the second loader would have no stand-in for its token");
  Copy(Path(LoaderFile()), "other/libOpenCL.so.1");
  for (const char* command : {"check", "trace"}) {
    EXPECT_THAT(Doctor({command}, "second_loader=" + Native("other/libOpenCL.so.1")).err,
                HasSubstr("a process has a second OpenCL loader, whose calls were not"));
    EXPECT_THAT(Doctor({command}, "one_kernel").err, Not(HasSubstr("second")));
  }
}

}  // namespace
}  // namespace switchyard::test
