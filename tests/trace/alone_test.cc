// The trace layer without cldoctor.

#include <algorithm>

#include "tests/trace/tracing.h"

namespace switchyard::test {
namespace {

class Alone : public Tracing {
 protected:
  void SetUp() override {
    Tracing::SetUp();
    UseLayerAlone();
  }
};

TEST_F(Alone, ItLeavesAWholeTraceAndNothingElse) {
  Probe({"flush=10000"});
  EXPECT_THAT(Counts(), ElementsAre("clFlush 10000", "clGetPlatformIDs 1"));
  const auto start_of = [](const Json& event) { return event.Number("ts"); };
  EXPECT_TRUE(std::ranges::is_sorted(Events().Select("*"), {}, start_of));
  EXPECT_FALSE(HasEventFolder());
}

TEST_F(Alone, ByDefaultTheFileIsNamedAfterTheProcess) {
  Unset("OCL_TRACE_FILE");
  Probe({"start"});
  std::vector<std::filesystem::path> files;
  for (const auto& file : std::filesystem::directory_iterator(Path(""))) {
    if (file.path().filename().string().starts_with("opencl-trace-")) files.push_back(file.path());
  }
  ASSERT_EQ(files.size(), 1U);
  const Strings process = Json::Parse(ReadFile(files[0])).Texts({"traceEvents/*/pid"});
  ASSERT_EQ(process.size(), 1U);
  EXPECT_EQ(files[0], Path("opencl-trace-" + process[0] + ".json"));
}

TEST_F(Alone, ItContinuesATraceOfTheFirstRelease) {
  const std::string old_event =
      R"({"name":"clFinish","cat":"OpenCL","ph":"X","pid":7,"tid":7,"ts":1.000,"dur":0.250,)"
      R"("args":{"command_queue":null,"result":-36,"error":"CL_INVALID_COMMAND_QUEUE"}})";
  Write("trace.json", "{\"traceEvents\":[\n" + old_event + "\n]}\n");
  Probe({"start", "finish_null"});
  EXPECT_THAT(ReadFile(Path("trace.json")), HasSubstr(old_event + ",\n"));
  // The same call gives the same fields, in the same order.
  const std::vector<Json> calls = Events().Select("name=clFinish");
  ASSERT_EQ(calls.size(), 2U);
  EXPECT_EQ(calls[1].Names(), calls[0].Names());
  const Strings fixed = {"name", "cat", "ph", "args"};
  EXPECT_EQ(calls[1].Texts(fixed), calls[0].Texts(fixed));
  for (const char* name : {"pid", "tid", "ts", "dur"}) EXPECT_EQ(calls[1].Type(name), "number");
}

TEST_F(Alone, ItDoesNotOverwriteAFileThatIsNoTrace) {
  for (const std::string content : {"keep me", "{\"traceEvents\":[{}], \"mine\": 1}"}) {
    Write("trace.json", content);
    const Result result = RunBuilt("probe", {"platforms"});
    EXPECT_EQ(result.out, "a\n");
    EXPECT_THAT(result.err, HasSubstr("holds something other than a trace"));
    EXPECT_EQ(ReadFile(Path("trace.json")), content);
  }
}

TEST_F(Alone, CountsAreExactWithThreads) {
  Probe({"flush_from_threads=16"});
  EXPECT_EQ(FlushesBy("tid"), std::vector<int>(16, 500));
}

TEST_F(Alone, CountsAreExactWithMoreThreadsThanLanes) {
  SKIP_UNLESS_NATIVE("300 threads are slow under an emulator or a sanitizer");
  Probe({"flush_from_threads=300"});
  EXPECT_EQ(Count("clFlush"), 300 * 500);
}

TEST_F(Alone, CountsAreExactWithChildrenHoweverTheyExit) {
  SKIP_ON_WINDOWS("there is no fork");
  Probe({"fork_children=4"});
  EXPECT_THAT(FlushesBy("pid"), ElementsAre(5000, 5000, 5000, 5000, 5100));
  // Each process has one thread, whose ID is the process's ID.
  EXPECT_TRUE(Events().Texts({"*/pid"}) == Events().Texts({"*/tid"}));
  EXPECT_FALSE(HasEventFolder());
}

TEST_F(Alone, ProcessesMayShareAFile) {
  SKIP_UNLESS_NATIVE("it starts programs from a shell");
  EXPECT_EQ(Shell("for i in {1..16}; do probe flush=1000 & done; wait").err, "");
  EXPECT_EQ(Count("clFlush"), 16000);
  EXPECT_FALSE(HasEventFolder());
}

TEST_F(Alone, AProgramThatReplacesItsDescriptorsKeepsItsFile) {
  SKIP_ON_WINDOWS("programs do not close handles by number");
  Write("own.txt", "the program's own");
  Probe({"flush=1", "replace_descriptors=own.txt", "flush=10000"});
  EXPECT_EQ(ReadFile(Path("own.txt")), "the program's own");
  EXPECT_EQ(Count("clFlush"), 10001);
}

TEST_F(Alone, WithStdoutClosedTheTraceIsValid) {
  SKIP_UNLESS_NATIVE("it starts programs from a shell");
  EXPECT_EQ(Shell("probe flush=1 shout flush=10000 shout >&-").status, 0);
  EXPECT_EQ(Count("clFlush"), 10001);
}

TEST_F(Alone, TheProgramSeesNoDescriptorAndNoHandler) {
  SKIP_ON_WINDOWS("it has neither");
  const Strings traced = Probe({"flush=10000", "descriptors_and_signals"});
  Unset("OPENCL_LAYERS");
  EXPECT_EQ(traced, Probe({"flush=10000", "descriptors_and_signals"}));
}

TEST_F(Alone, ASignalHandlerMayCallAndExit) {
  SKIP_UNLESS_NATIVE("a sanitizer puts signals off");
  for (int round = 0; round < 20; ++round) {
    Write("trace.json", "");
    Probe({"exit_from_signal"});
    EXPECT_THAT(ReadFile(Path("trace.json")), HasSubstr("clRetainCommandQueue"));
    EXPECT_FALSE(HasEventFolder());
  }
  EXPECT_GE(Count("clFlush"), 1000);
}

TEST_F(Alone, ACallIsNoPlaceToCancelAThread) {
  SKIP_ON_WINDOWS("threads are not cancelled");
  if (Kind() == "old_glibc" || Kind() == "qemu")
    GTEST_SKIP() << "does not apply: cancelling needs libgcc_s, which this C library lacks";
  EXPECT_THAT(Probe({"cancel_caller"}), ElementsAre("finished"));
  EXPECT_EQ(Count("clFlush"), 10001);
}

// Windows ends those threads wherever they are, and only then detaches libraries.
TEST_F(Alone, ThreadsMayCallWhileTheProcessExits) {
  SKIP_IF_THREADS_CANNOT_BE_ENDED();
  for (int round = 0; round < 8; ++round) {
    Write("trace.json", "");
    Probe({"exit_while_calling"});
    EXPECT_FALSE(HasEventFolder());
  }
  EXPECT_GE(Count("clFlush"), 2000);
}

TEST_F(Alone, ALibraryMayCallAsItIsDetached) {
  SKIP_IF_THREADS_CANNOT_BE_ENDED();
  Set("CLIENT", Mock("client", {}, "client"));
  for (int round = 0; round < 4; ++round) {
    EXPECT_THAT(Probe({"client=CLIENT", "client_calls_late", "exit_while_calling"}),
                ElementsAre("late call: reached"));
    EXPECT_FALSE(HasEventFolder());
  }
  EXPECT_GE(Count("clFlush"), 4 * 2000);
  // No event file was added twice. If one were, a thread's times would go backwards.
  std::map<Strings, double> latest;
  for (const Json& call : Events().Select("*")) {
    double& start = latest[call.Texts({"pid", "tid"})];
    ASSERT_GE(call.Number("ts"), start);
    start = call.Number("ts");
  }
}

TEST_F(Alone, AfterUnloadingNothingIsLeftToUpsetAFork) {
  SKIP_ON_WINDOWS("there is no fork");
  if (Kind() == "musl") GTEST_SKIP() << "does not apply: musl never unloads a library";
  const Result result = RunBuilt("probe", {"cycle=3", "fork_idle_child", "mappings"});
  EXPECT_THAT(result.out, HasSubstr("3 calls reached\nchild status 0\n"));
  EXPECT_THAT(result.out, Not(ContainsRegex("switchyard_trace|trace.json")));
  EXPECT_EQ(Count("clFinish"), 3);
}

TEST_F(Alone, CallsThatFindNoRoomAreCounted) {
  SKIP_UNLESS_NATIVE("it starts programs from a shell");
  const Result result = Shell("ulimit -f 64; probe flush=20000");
  EXPECT_EQ(result.status, 0);
  EXPECT_EQ(result.out, "");
  EXPECT_THAT(result.err, HasSubstr("trace.json lacks 20001 events"));
  EXPECT_EQ(CountAll(), 0);
}

TEST_F(Alone, DevicesAreTimedOnlyIfAsked) {
  UseDevice();
  Probe({"work_with_faults"});
  EXPECT_THAT(Categories(), ElementsAre("OpenCL"));
  Set("OCL_TRACE_DEVICE", "1");
  Probe({"enqueue_from_threads"});
  EXPECT_EQ(Count("quick"), 16 * 200);
}

TEST_F(Alone, ItWorksUnderOclIcd) {
  SKIP_UNLESS_NATIVE("ocl-icd is built for plain Linux");
  Copy(OwnVariable("SWITCHYARD_PACKAGES") + "/pocl7/lib/libOpenCL.so.1", LoaderFile());
  Set("CLIENT", Mock("client", {}, "client"));
  // That loader never de-initialises a layer, so the client's call comes after the layer's own
  // destructor.
  EXPECT_THAT(Probe({"start", "client=CLIENT", "client_calls_late"}),
              ElementsAre("late call: reached"));
  EXPECT_THAT(Counts(), ElementsAre("clFinish 1", "clGetPlatformIDs 2"));
  EXPECT_FALSE(HasEventFolder());
}

}  // namespace
}  // namespace switchyard::test
