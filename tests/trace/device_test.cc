// The device timeline, the summary and decoded arguments, on a mock whose times are exact.

#include "tests/trace/tracing.h"

namespace switchyard::test {
namespace {

class Device : public Tracing {
 protected:
  void SetUp() override {
    Tracing::SetUp();
    UseDevice();
  }

  // Of the first such call.
  Strings Arguments(const std::string& function, const std::string& filter) {
    return Events("map(select(.name == \"" + function + "\"))[0].args | " + filter);
  }

  // Viewers need the events of a track to follow one another.
  void ExpectSoundTimeline() {
    EXPECT_THAT(Events(R"(
        INDEX(.[] | select(.flow_out); .bind_id) as $calls |
        map(select(.cat == "device")) |
        (map(.flow_in and .ts >= $calls[.bind_id].ts and
             "clEnqueue" + .args.command == $calls[.bind_id].name) | unique),
        (length == ($calls | length)),
        (group_by(.tid) | map(sort_by(.ts) | . as $track |
                              range(1; length) | $track[.].ts - $track[. - 1].ts - $track[. - 1].dur)
         | all(. > -0.0009)))"),
                ElementsAre("[true]", "true", "true"));
  }
};

TEST_F(Device, TheSummaryAnswersAllThreeQuestions) {
  const std::string summary = Traced({"work_with_faults"}, {}).err;
  EXPECT_THAT(summary, HasSubstr(R"(
Kernel  Runs  Device time (us)    Mean  Longest
slow       1            3000.0  3000.0   3000.0
quick      3              18.0     6.0      6.0

Command      Count  Device time (us)  Bytes
WriteBuffer      1               4.1   4096
ReadBuffer       1               1.0   1024

1 build failed on mock device:
  | 1:7: error: \x1b[31m"broken" is no type
  |
  |       ^

Never released  Count  Bytes
buffer              3   4216
)"));
  EXPECT_THAT(summary, testing::EndsWith("4216\n"));
}

TEST_F(Device, EachCommandIsOnItsQueuesTrackWithAnArrowFromItsCall) {
  Traced({"work_with_faults"});
  EXPECT_THAT(
      Events(R"(.[] | select(.cat == "device") | [.name, .dur, .args.bytes])"),
      ElementsAre(R"(["WriteBuffer",4.096,4096])", R"(["quick",6,null])", R"(["quick",6,null])",
                  R"(["quick",6,null])", R"(["slow",3000,null])", R"(["ReadBuffer",1.024,1024])"));
  EXPECT_THAT(Arguments("slow", ".global_work_size, .local_work_size"),
              ElementsAre("[1000,3]", "[2,1]"));
  EXPECT_THAT(Events(R"(map(select(.cat == "device" or .ph == "M")) |
                        (map(.tid) | unique | length), (.[] | select(.ph == "M").args.name))"),
              ElementsAre("1", "Queue 1: mock device"));
  EXPECT_THAT(Events("map([.name, .cat, .ph, .pid, .tid, .ts, .dur, .args] | all) | unique"),
              ElementsAre("[true]"));
  ExpectSoundTimeline();
}

TEST_F(Device, CommandsThatOverlapHaveTracksOfTheirOwn) {
  Traced({"overlap"});
  EXPECT_THAT(Events(R"(.[] | select(.ph == "M").args.name)"),
              ElementsAre("Queue 1: mock device", "Queue 1, track 2: mock device",
                          "Queue 1, track 3: mock device"));
  ExpectSoundTimeline();
}

TEST_F(Device, ThreadsLoseNoCommandAndLeakNothing) {
  const std::string summary = Traced({"enqueue_from_threads"}).err;
  EXPECT_THAT(summary, ContainsRegex("quick +3200 +19200.0 "));
  EXPECT_THAT(summary, Not(ContainsRegex("Never released|cldoctor:")));
  ExpectSoundTimeline();
}

TEST_F(Device, ReleasedQueuesMakeRoomForNewOnes) {
  const std::string summary = Traced({"use_many_queues"}, {}).err;
  EXPECT_THAT(summary, ContainsRegex("quick +1500 "));
  EXPECT_THAT(summary, ContainsRegex("\nevent +1500\n"));
}

TEST_F(Device, ArgumentsAreDecodedBesideTheirOldForms) {
  Traced({"work_with_faults"});
  EXPECT_THAT(Arguments("clCreateBuffer", ".flags, .size, .decoded.flags"),
              ElementsAre("20", "4096", "CL_MEM_READ_ONLY | CL_MEM_ALLOC_HOST_PTR"));
  EXPECT_THAT(Arguments("clGetDeviceIDs", ".num_devices, .decoded.device_type"),
              ElementsAre("null", "CL_DEVICE_TYPE_ALL"));
  EXPECT_EQ(Arguments("clGetDeviceIDs", ".decoded.devices[]"),
            Arguments("clCreateCommandQueue", ".device"));
  EXPECT_EQ(Arguments("clCreateContext", ".decoded.properties.CL_CONTEXT_PLATFORM"),
            Arguments("clGetDeviceIDs", ".platform"));
  EXPECT_EQ(Arguments("clEnqueueWriteBuffer", ".decoded.event"),
            Arguments("clReleaseEvent", ".event"));
  EXPECT_EQ(Arguments("clEnqueueReadBuffer", ".decoded.event_wait_list[]"),
            Arguments("clReleaseEvent", ".event"));
  EXPECT_THAT(
      Arguments("clEnqueueNDRangeKernel", "(.global_work_size | type), .event, .decoded"),
      ElementsAre("string", "null",
                  R"({"kernel":"quick","global_work_size":[2,3],"local_work_size":[2,1]})"));
  EXPECT_THAT(Events(R"(.[].args | select(.error == "CL_INVALID_WORK_GROUP_SIZE").decoded)"),
              ElementsAre(R"({"global_work_size":[1000,3],"local_work_size":[7,1]})"));
  EXPECT_THAT(Arguments("clBuildProgram", ".options"), ElementsAre("-DA=\"b\""));
}

TEST_F(Device, TheProgramCannotTellThatProfilingIsOn) {
  const std::string untraced = Run(ProbeFile(), {"observe=0"}).out;
  EXPECT_THAT(untraced, testing::AllOf(HasSubstr("profiling -7\n"), HasSubstr("profiling 0\n")));
  const Result traced = Traced({"observe=0"});
  EXPECT_EQ(traced.out, untraced);
  EXPECT_EQ(Count("quick"), 12);
  EXPECT_THAT(Events(R"(map(.args.decoded.properties.CL_QUEUE_PROPERTIES? | strings)[])"),
              ElementsAre("CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE", "CL_QUEUE_PROFILING_ENABLE"));
}

TEST_F(Device, AQueueThatIsReleasedEarlyIsTimedAndLetGo) {
  EXPECT_EQ(Traced({"release_queue_early"}).out, "references 1\n");
  EXPECT_EQ(Count("slow"), 1);
}

TEST_F(Device, ABuildThatFailsAfterItsCallHasItsLog) {
  const Result result = Traced({"build_in_background"});
  EXPECT_EQ(result.out, "built\n");
  EXPECT_THAT(result.err, HasSubstr("1 build failed on mock device:\n  | 1:7: error"));
  EXPECT_THAT(result.err, Not(HasSubstr("Never released")));
  EXPECT_THAT(Arguments("Build log", ".log | length"), ElementsAre("47"));
}

TEST_F(Device, CommandsWithNoTimeAreCounted) {
  EXPECT_THAT(Traced({"never_wait"}).err, HasSubstr("no device time for 1 command:"));
  UseDevice({"no_profiling"});
  const Result result = Traced({"work_with_faults"});
  EXPECT_EQ(result.status, 0);
  EXPECT_THAT(result.err, HasSubstr("no device time for 6 commands:"));
}

TEST_F(Device, ItCanBeTurnedOff) {
  const std::string summary = Traced({"work_with_faults"}, {"--no-device", "-o", "trace.json"}).err;
  EXPECT_THAT(Events("map(.cat) | unique[]"), ElementsAre("OpenCL", "build"));
  EXPECT_THAT(summary, Not(ContainsRegex("Device time|cldoctor:")));
  EXPECT_THAT(summary, ContainsRegex("buffer +3 +4216\n"));
}

TEST_F(Device, PickingFunctionsKeepsLeaksAndLogsRight) {
  const std::string summary = Traced({"work_with_faults"}, {"--only=clEnqueueND*"}).err;
  EXPECT_THAT(summary, ContainsRegex("slow +1 +3000.0"));
  EXPECT_THAT(summary, Not(ContainsRegex("ReadBuffer|cldoctor:")));
  EXPECT_THAT(summary, ContainsRegex("1 build failed.*Bytes\nbuffer +3 +4216\n$"));
}

}  // namespace
}  // namespace switchyard::test
