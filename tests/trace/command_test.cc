// Tests cldoctor trace: the calls that it records, the file that it writes, and its behaviour as a
// command.

#include "tests/trace/tracing.h"

namespace switchyard::test {
namespace {

using Trace = Tracing;

// These are Linux's signal numbers, since Windows lacks some of the signals. On Windows the probe
// exits with the number as its status.
constexpr int kHangUp = 1;
constexpr int kAbort = 6;
constexpr int kKill = 9;
constexpr int kTerminate = 15;

TEST_F(Trace, CountsAreExactAndFailuresComeFirst) {
  const Result result = Traced({"platforms", "finish_null", "finish_null", "say=a \"b\" c\\"});
  EXPECT_EQ(result.status, 0);
  EXPECT_EQ(result.out, "a\nerror -36\nerror -36\na \"b\" c\\\n");
  EXPECT_THAT(Counts(), ElementsAre("clFinish 2", "clGetPlatformIDs 2", "clGetPlatformInfo 1"));
  const Json last = Events().First("-1");
  EXPECT_THAT(last.Texts({"ph", "args/command_queue", "args/result", "args/error"}),
              ElementsAre("X", "null", "-36", "CL_INVALID_COMMAND_QUEUE"));
  EXPECT_GE(last.Number("dur"), 0);
  EXPECT_GT(last.Number("ts"), 0);
  EXPECT_THAT(result.err,
              ContainsRegex("Errors\nclFinish +2 +2 +[0-9]+ +CL_INVALID_COMMAND_QUEUE x2\n"));
  EXPECT_TRUE(std::filesystem::is_empty(Path("scratch")));
}

TEST_F(Trace, WithNoFileThereIsOnlyTheSummary) {
  EXPECT_THAT(Traced({"flush=9"}, {}).err, ContainsRegex("clFlush +9 +9 .* 4321 x9\n"));
  EXPECT_FALSE(std::filesystem::exists(Path("trace.json")));
}

TEST_F(Trace, OnlyPicksFunctions) {
  const Result result = Traced({"platforms", "flush=2", "finish_null"},
                               {"--only=*flush, clGet*Info", "--only=Finish", "-o", "trace.json"});
  EXPECT_THAT(Counts(), ElementsAre("clFlush 2", "clGetPlatformInfo 1"));
  EXPECT_THAT(result.err, HasSubstr("--only=Finish matches no function"));
}

TEST_F(Trace, ThreadsLoseNothing) {
  EXPECT_THAT(Traced({"flush_from_threads=16"}).err, ContainsRegex("clFlush +8000 "));
  EXPECT_EQ(FlushesBy("tid"), std::vector<int>(16, 500));
}

TEST_F(Trace, ChildProcessesLoseNothing) {
  SKIP_ON_WINDOWS("there is no fork");
  const Result result = Shell(
      "cldoctor trace -o trace.json -- sh -c 'probe fork_children=4 & "
      "probe flush=1 & wait'");
  EXPECT_THAT(result.err, ContainsRegex("Process [0-9]+: probe\n\nFunction[^\n]*\nclFlush +5100 "));
  EXPECT_THAT(Events().Texts({"name=process_name/args/name"}),
              testing::ElementsAreArray(Strings(6, "probe")));
  EXPECT_THAT(FlushesBy("pid"), ElementsAre(1, 5000, 5000, 5000, 5000, 5100));
}

TEST_F(Trace, AProgramThatExitsAbruptlyLeavesAWholeFile) {
  EXPECT_EQ(Traced({"start", "no_such_step"}).status, 3);
  EXPECT_THAT(Counts(), ElementsAre("clGetPlatformIDs 1"));
}

TEST_F(Trace, AKillLosesNoCallThatHadReturned) {
  for (int round = 0; round < 10; ++round) {
    const int signal = round % 2 == 0 ? kKill : kAbort;
    const Result result =
        Traced({"die_while_calling=" + std::to_string(signal)}, {"-o", "trace.json"}, MayDie::kYes);
    EXPECT_EQ(result.status, OnWindows() ? signal : 128 + signal);
    EXPECT_GE(Count("clFlush"), std::stoi(result.out));
    EXPECT_THAT(result.err, Not(ContainsRegex("could not|still running")));
  }
}

TEST_F(Trace, AStringCannotPassForAField) {
  const std::string name = R"(x","error":"CL_FAKE)";
  const Result result = Traced({"lookup=" + name, "lookup=" + std::string(2000, '\x01')});
  EXPECT_THAT(Events().Texts({"1/args/func_name", "1/args/error"}), ElementsAre(name, "null"));
  EXPECT_EQ(Events().Text("-1/args/func_name").size(), 1024U);
  EXPECT_THAT(result.err, Not(HasSubstr("CL_FAKE")));
}

TEST_F(Trace, FailuresOfItsOwnAreTold) {
  Write("trace.json", "an earlier trace");
  const Strings missing = {"trace", "-o", "trace.json", "--json=new.json", "--", "no-such-program"};
  EXPECT_EQ(RunBuilt("cldoctor", missing).status, 127);
  EXPECT_EQ(ReadFile(Path("trace.json")), "an earlier trace");
  EXPECT_FALSE(std::filesystem::exists(Path("new.json")));
  EXPECT_EQ(RunBuilt("cldoctor", {"trace", "-o", "no/folder.json", "--", "true"}).status, 125);
}

TEST_F(Trace, TheLoaderIsSuspectedOnlyIfTheLayerNeverStarted) {
  // On a Windows subject cldoctor is elevated, and names that as the cause.
  const char* cause = OnWindows() ? "This shell is elevated" : "support layers?";
  EXPECT_THAT(Traced({"open"}).err, HasSubstr(cause));
  EXPECT_EQ(Traced({"start"}, {"--only=clFlush"}).err, "No OpenCL calls were traced.\n");
}

TEST_F(Trace, TheFileMayBeADeviceOrAPipe) {
  EXPECT_THAT(Traced({"flush=3"}, {"-o", OnWindows() ? "NUL" : "/dev/null"}).err,
              testing::AllOf(ContainsRegex("clFlush +3 "), Not(HasSubstr("cldoctor:"))));
  if (OnWindows()) return;
  Shell("cldoctor trace -o /dev/stdout -- probe flush=3000 | cat >trace.json");
  EXPECT_EQ(Count("clFlush"), 3000);
  Shell("mkfifo pipe; cat pipe >trace.json & cldoctor trace -o pipe -- probe flush=4; wait");
  EXPECT_EQ(Count("clFlush"), 4);
  EXPECT_THAT(Shell("cldoctor trace -o /dev/stdout -- probe flush=9000 | head -c 1").err,
              testing::AllOf(ContainsRegex("clFlush +9000 "), HasSubstr("cannot write all of")));
}

TEST_F(Trace, ClosedStreamsDoNotLeadIntoTheTrace) {
  SKIP_ON_WINDOWS("handles have no fixed numbers");
  for (const std::string closing : {">&-", "2>&-", "<&- >&- 2>&-"}) {
    EXPECT_EQ(Shell("cldoctor trace -o trace.json -- probe flush=1 shout " + closing).status, 0);
    EXPECT_EQ(Count("clFlush"), 1);
  }
}

TEST_F(Trace, TheProgramHasTheDescriptorsAndSignalsThatItWouldHaveHad) {
  SKIP_ON_WINDOWS("it has neither");
  const std::string start = "trap '' HUP CHLD; exec 7</dev/null; exec ";
  const std::string probe = "probe flush=10000 descriptors_and_signals";
  const std::string untraced = Shell(start + probe).out;
  EXPECT_THAT(untraced, HasSubstr("descriptor 7"));
  EXPECT_EQ(Shell(start + "cldoctor trace -o trace.json -- " + probe).out, untraced);
}

TEST_F(Trace, ASignalToEndIsPassedOn) {
  SKIP_ON_WINDOWS("a process is ended without notice");
  for (const int signal : {kTerminate, kHangUp}) {
    const Result result = Traced({"flush=2", "signal_parent=" + std::to_string(signal)},
                                 {"-o", "trace.json"}, MayDie::kYes);
    EXPECT_EQ(result.status, 128 + signal);
    EXPECT_EQ(result.out, "");
    EXPECT_EQ(Count("clFlush"), 2);
    EXPECT_THAT(ProcessesLeft(), IsEmpty());
  }
}

TEST_F(Trace, AProcessThatOutlivesTheProgramIsNamed) {
  SKIP_ON_WINDOWS("it starts programs from a shell");
  const Result result = Shell(R"(
      cldoctor trace -o trace.json -- bash -c '
          trap exit USR1; (echo $BASHPID >pid; exec probe flush=2 signal_parent=10) & wait'
      kill $(<pid))");
  EXPECT_THAT(result.err,
              HasSubstr("process " + Lines(ReadFile(Path("pid"))).at(0) + " is still running"));
  EXPECT_EQ(Count("clFlush"), 2);
}

// tests/tools/system_test.cc has a disk that is really full.
TEST_F(Trace, WhatFindsNoRoomIsCounted) {
  SKIP_ON_WINDOWS("there is no limit on a file's size");
  const Result result = Shell("ulimit -f 300; cldoctor trace -o trace.json -- probe flush=20000");
  EXPECT_EQ(result.status, 0);
  EXPECT_EQ(result.out, "");
  const auto number_before = [&](const std::string& words) {
    const size_t end = result.err.find(words);
    return std::stoi(result.err.substr(result.err.rfind(' ', end - 1)));
  };
  const int lost = number_before(" events lost");
  const int written = number_before(" events, and lacks");
  EXPECT_EQ(CountAll(), written);
  // Beside the calls there is the process's name.
  EXPECT_THAT(result.err, HasSubstr("lacks " + std::to_string(20002 - lost - written) + "\n"));
}

TEST_F(Trace, AFilesNameMayHavePlaceholders) {
  Set("RANK", "7");
  Traced({"flush=1"}, {"-o", "r.%q{RANK}.%p.%%p.5%.json"});
  Strings names;
  for (const auto& file : std::filesystem::directory_iterator(Path(""))) {
    if (file.path().filename().string().starts_with("r."))
      names.push_back(file.path().filename().string());
  }
  ASSERT_EQ(names.size(), 1U);
  const std::string process = Json::Parse(ReadFile(Path(names[0]))).Text("traceEvents/0/pid");
  EXPECT_EQ(names[0], "r.7." + process + ".%p.5%.json");

  const Result unset = Traced({"say=ran"}, {"-o", "%q{NO_RANK}.json"});
  EXPECT_EQ(unset.status, 125);
  EXPECT_EQ(unset.out, "");
  EXPECT_THAT(unset.err, HasSubstr("needs the variable NO_RANK, which is not set"));
  if (OnWindows()) return;
  EXPECT_EQ(Shell("cldoctor trace -o %h.json -- probe start && test -s $(uname -n).json").status,
            0);
}

// The pipe holds cldoctor up in the middle of its writing.
TEST_F(Trace, AHangUpWhileItWritesLeavesNoEventFiles) {
  SKIP_ON_WINDOWS("a process is ended without notice");
  const Result result = Shell(R"(
      mkfifo pipe
      env --default-signal=HUP cldoctor trace -o pipe -- probe flush=50000 &
      { head -c 1000 && kill -HUP $! && cat; } <pipe >trace.json; wait)");
  EXPECT_THAT(result.err, HasSubstr("interrupted, so the remaining events are left out"));
  EXPECT_LT(Count("clFlush"), 50000);
  EXPECT_TRUE(std::filesystem::is_empty(Path("scratch")));
}

TEST_F(Trace, ProcessesWithTheSameIdAreKeptApart) {
  SKIP_ON_WINDOWS("there are no PID namespaces");
  const std::string in_container = "unshare --map-root-user --pid --fork ";
  if (Shell(in_container + "true").status != 0)
    GTEST_SKIP() << "needs namespaces: unshare fails here";
  const Result result = Shell("cldoctor trace -o trace.json -- sh -c '" + in_container +
                              "probe flush=1 & " + in_container + "probe flush=2; wait'");
  EXPECT_THAT(FlushesBy("pid"), ElementsAre(1, 2));
  EXPECT_THAT(result.err, ContainsRegex("Process 1: probe.*Process 10000001: probe"));
}

TEST_F(Trace, ItSumsUpATimelineOfAnyReleaseHoweverItWasSaved) {
  Write("old.json",
        "\xEF\xBB\xBF{\r\n \"traceEvents\": [\r\n"
        R"(
      {"name":"clFinish","cat":"OpenCL","ph":"X","pid":7,"tid":7,"ts":1.000,"dur":2.250,
       "args":{"command_queue":null,"result":-36,"error":"CL_INVALID_\u001bQUEUE"}},
      {"name":"thread_name","cat":"__metadata","ph":"M","pid":7,"tid":32,"args":{"name":"Queue 1: one"}},
      {"name":"thread_name","cat":"__metadata","ph":"M","pid":7,"tid":64,"args":{"name":"Queue 2: two"}},
      {"name":"blur","cat":"device","pid":7,"tid":64,"dur":5,"args":{"command":"NDRangeKernel","queue":2}}
      ]} )");
  EXPECT_THAT(
      RunBuilt("cldoctor", {"trace", "--summary=old.json"}).out,
      ContainsRegex(R"(clFinish +1 +1 +2 +CL_INVALID_.x1bQUEUE x1.*Device 2: two.*blur +1 +5.0 )"));
}

TEST_F(Trace, WhatIsNoTimelineIsRefused) {
  for (const std::string& content :
       Strings{"", "{\"traceEvents\":[{\"cat\":", "{}", std::string(100'000, '['),
               R"({"traceEvents":[{"cat":"OpenCL","pid":"x","args":{}}]})"}) {
    Write("bad.json", content);
    const Result result = RunBuilt("cldoctor", {"trace", "--summary=bad.json"});
    EXPECT_EQ(result.status, 125);
    EXPECT_THAT(result.err, HasSubstr("bad.json is not a timeline"));
  }
  EXPECT_THAT(RunBuilt("cldoctor", {"trace", "--summary=absent.json"}).err,
              HasSubstr("cannot read absent.json"));
}

TEST_F(Trace, ItWorksUnderOclIcd) {
  SKIP_UNLESS_NATIVE("ocl-icd is built for plain Linux");
  Copy(OwnVariable("SWITCHYARD_PACKAGES") + "/pocl7/lib/libOpenCL.so.1", LoaderFile());
  EXPECT_EQ(Traced({"platforms", "finish_null"}).status, 0);
  EXPECT_THAT(Counts(), ElementsAre("clFinish 1", "clGetPlatformIDs 2", "clGetPlatformInfo 1"));
}

TEST_F(Trace, ACacheFromAnEarlierTraceServesAStartOnDemand) {
  Set("OCL_ICD_START", "on-demand");
  Traced({"platforms"});
  const CacheFiles first = Caches();
  Traced({"platforms"});
  EXPECT_EQ(first.size(), 1U);
  EXPECT_EQ(Caches(), first);
}

}  // namespace
}  // namespace switchyard::test
