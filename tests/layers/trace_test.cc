// What the trace says of the small programs, on any driver.

#include "tests/layers/layered.h"

namespace switchyard::test {
namespace {

class Traced : public Layered {
 protected:
  Result Trace(const std::string& program) {
    return Doctor({"trace", "-o", "trace.json", "--json=summary.json"}, program);
  }
  Json Events() const { return Json::Parse(ReadFile(Path("trace.json"))).First("traceEvents"); }
  Json Process() const { return Json::Parse(ReadFile(Path("summary.json"))).First("processes/0"); }
};

TEST_F(Traced, AKernelHasItsTimeOrTheDriverIsSaidToGiveNone) {
  const Result result = Trace("one_kernel");
  const Json device = Process().First("devices/0");
  EXPECT_THAT(device.Texts({"kernels/0/name", "kernels/0/count", "commands/0/bytes"}),
              ElementsAre("fill", "1", "256"));
  // The profiling times of Rusticl 22.3 are constants.
  const bool has_times = Driver() != "rusticl";
  EXPECT_EQ(device.Text("gives_times"), has_times ? "true" : "false");
  EXPECT_EQ(device.Type("kernels/0/time_us"), has_times ? "number" : "null");
  EXPECT_THAT(result.err, ContainsRegex(has_times ? "fill +1 +[0-9]"
                                                  : "fill +1 +- .* gives no times for commands"));
}

TEST_F(Traced, ALaunchThatFailsHasItsKernelsName) {
  Trace("unset_argument");
  EXPECT_THAT(Events().First("name=clEnqueueNDRangeKernel/args").Texts({"error", "decoded/kernel"}),
              ElementsAre("CL_INVALID_KERNEL_ARGS", "fill"));
}

TEST_F(Traced, TheCallThatCrashesIsNamed) {
  const Result result = Trace("crash_in_call");
  EXPECT_THAT(result.err, ContainsRegex("Never returned +Thread\nclCreateBuffer +[0-9]+\n"));
  EXPECT_THAT(
      Events().Select("name=clCreateBuffer/args").back().Texts({"size", "unfinished", "result"}),
      ElementsAre("256", "true", "null"));
}

TEST_F(Traced, TheCallThatHangsIsNamed) {
  SKIP_ON_WINDOWS("it starts programs from a shell");
  // The program prints that line just before the call.
  const Result result = Shell(R"(
      cldoctor trace -- programs waits_for_user_event >output &
      until grep -q fault output; do sleep 0.1; done
      sleep 2; kill $!; wait)");
  EXPECT_THAT(result.err, ContainsRegex("Never returned +Thread\nclFinish +[0-9]+\n"));
}

TEST_F(Traced, ABuildThatEndsInACallbackHasItsLog) {
  EXPECT_THAT(Trace("failed_build_with_callback").err,
              ContainsRegex("1 build failed on .*out of cheese"));
}

// A second copy of the layer, nearer to the driver, counts the calls that the first copy makes.
TEST_F(Traced, ItsOwnCallsGrowOnlyWithThePrograms) {
  SKIP_ON_WINDOWS("an elevated cldoctor passes on no layers of the user's");
  const std::string counter = "prefix/" + LibraryFile("counter");
  Copy(Path(LayerFile("trace")), counter);
  Set("OPENCL_LAYERS", Native(counter));
  Doctor({"trace", "--json=summary.json"}, "count_pending=1000");
  const double calls = Process().Number("functions/name=clGetEventInfo/calls");
  EXPECT_GT(calls, 2000);
  EXPECT_LT(calls, 20 * 1000);
}

TEST_F(Traced, ASavedTimelineGivesTheSameSummary) {
  for (const char* program : {"one_kernel", "chain", "crash_in_call"}) {
    const Result live = Trace(program);
    const Result saved = Run("prefix/bin/" + ProgramFile("cldoctor"),
                             {"trace", "--summary=trace.json", "--json=again.json"});
    EXPECT_THAT(saved.out, HasSubstr("clCreateBuffer"));
    EXPECT_THAT(live.err, HasSubstr(saved.out));
    EXPECT_EQ(Json::Parse(ReadFile(Path("again.json"))).Text("processes/0"), Process().Text());
  }
}

TEST_F(Traced, DevicesAreKeptApart) {
  if (Driver() != "pocl") GTEST_SKIP() << "does not apply: this driver has one device";
  // The two devices have the same name.
  Set("POCL_DEVICES", "pthread pthread");
  const Result result = Trace("each_device");
  EXPECT_THAT(Process().Rows("devices/*", {"number", "commands/0/count"}),
              ElementsAre("1 1", "2 2"));
  EXPECT_THAT(
      result.err,
      ContainsRegex("Device 1: pthread.*WriteBuffer +1 .*Device 2: pthread.*WriteBuffer +2 "));
}

}  // namespace
}  // namespace switchyard::test
