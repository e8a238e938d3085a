// The device timeline, the summary and decoded arguments, on a mock whose times are exact.

#include <algorithm>

#include "tests/trace/tracing.h"

namespace switchyard::test {
namespace {

class Device : public Tracing {
 protected:
  void SetUp() override {
    Tracing::SetUp();
    UseDevice();
  }

  // Returns values from the arguments of the first call of `function`.
  Strings Arguments(const std::string& function, const Strings& paths) const {
    return Events().First("name=" + function + "/args").Texts(paths);
  }

  // Each command has an arrow from its own call, and starts no earlier than that call.
  static void ExpectArrows(const Json& events) {
    std::map<std::string, Json> calls;
    for (const Json& call : events.Select("flow_out=true"))
      calls.emplace(call.Text("bind_id"), call);
    const std::vector<Json> commands = events.Select("cat=device");
    ASSERT_FALSE(commands.empty());
    ASSERT_EQ(commands.size(), calls.size());
    for (const Json& command : commands) {
      const Json& call = calls.at(command.Text("bind_id"));
      ASSERT_EQ(command.Text("flow_in"), "true");
      ASSERT_GE(command.Number("ts"), call.Number("ts"));
      ASSERT_EQ("clEnqueue" + command.Text("args/command"), call.Text("name"));
    }
  }

  // Viewers need the events of a track to follow one another.
  static void ExpectNoOverlap(const Json& events) {
    std::vector<Json> commands = events.Select("cat=device");
    std::ranges::stable_sort(commands, {},
                             [](const Json& command) { return command.Number("ts"); });
    std::map<std::string, double> track_ends;
    for (const Json& command : commands) {
      double& end = track_ends[command.Text("tid")];
      ASSERT_GT(command.Number("ts") - end, -0.0009) << command.Text();
      end = command.Number("ts") + command.Number("dur");
    }
  }

  void ExpectSoundTimeline() const {
    const Json events = Events();
    ExpectArrows(events);
    ExpectNoOverlap(events);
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
  const Json events = Events();
  EXPECT_THAT(events.Rows("cat=device", {"name", "dur", "args/bytes"}),
              ElementsAre("WriteBuffer 4.096 4096", "quick 6.0 null", "quick 6.0 null",
                          "quick 6.0 null", "slow 3000.0 null", "ReadBuffer 1.024 1024"));
  EXPECT_THAT(Arguments("slow", {"global_work_size", "local_work_size"}),
              ElementsAre("[1000,3]", "[2,1]"));
  EXPECT_THAT(events.Texts({"name=thread_name/args/name"}), ElementsAre("Queue 1: mock device"));
  EXPECT_THAT(events.Texts({"cat=device/tid"}), testing::Each(events.Text("name=thread_name/tid")));
  for (const std::string name : {"name", "cat", "ph", "pid", "tid", "ts", "dur", "args"})
    EXPECT_THAT(events.Texts({"*/" + name}), testing::Each(Not(testing::AnyOf("null", "false"))))
        << name;
  ExpectSoundTimeline();
}

TEST_F(Device, CommandsThatOverlapHaveTracksOfTheirOwn) {
  Traced({"overlap"});
  EXPECT_THAT(Events().Texts({"name=thread_name/args/name"}),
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
  EXPECT_THAT(Arguments("clCreateBuffer", {"flags", "size", "decoded/flags"}),
              ElementsAre("20", "4096", "CL_MEM_READ_ONLY | CL_MEM_ALLOC_HOST_PTR"));
  EXPECT_THAT(Arguments("clGetDeviceIDs", {"num_devices", "decoded/device_type"}),
              ElementsAre("null", "CL_DEVICE_TYPE_ALL"));
  EXPECT_EQ(Arguments("clGetDeviceIDs", {"decoded/devices/*"}),
            Arguments("clCreateCommandQueue", {"device"}));
  EXPECT_EQ(Arguments("clCreateContext", {"decoded/properties/CL_CONTEXT_PLATFORM"}),
            Arguments("clGetDeviceIDs", {"platform"}));
  EXPECT_EQ(Arguments("clEnqueueWriteBuffer", {"decoded/event"}),
            Arguments("clReleaseEvent", {"event"}));
  EXPECT_EQ(Arguments("clEnqueueReadBuffer", {"decoded/event_wait_list/*"}),
            Arguments("clReleaseEvent", {"event"}));
  EXPECT_THAT(
      Arguments("clEnqueueNDRangeKernel", {"event", "decoded"}),
      ElementsAre("null",
                  R"({"kernel":"quick","global_work_size":[2,3],"local_work_size":[2,1]})"));
  EXPECT_EQ(Events().Type("name=clEnqueueNDRangeKernel/args/global_work_size"), "string");
  Strings refused;
  for (const Json& arguments : Events().Select("*/args")) {
    if (arguments.Text("error") == "CL_INVALID_WORK_GROUP_SIZE")
      refused.push_back(arguments.Text("decoded"));
  }
  EXPECT_THAT(
      refused,
      ElementsAre(R"({"kernel":"slow","global_work_size":[1000,3],"local_work_size":[7,1]})"));
  EXPECT_THAT(Arguments("clBuildProgram", {"options"}), ElementsAre("-DA=\"b\""));
}

TEST_F(Device, TheProgramCannotTellThatProfilingIsOn) {
  const std::string untraced = Run(ProbeFile(), {"observe=0"}).out;
  EXPECT_THAT(untraced, testing::AllOf(HasSubstr("profiling -7\n"), HasSubstr("profiling 0\n")));
  const Result traced = Traced({"observe=0"});
  EXPECT_EQ(traced.out, untraced);
  EXPECT_EQ(Count("quick"), 12);
  Strings asked;
  for (const Json& decoded : Events().Select("*/args/decoded")) {
    const std::string path = "properties/CL_QUEUE_PROPERTIES";
    if (decoded.Type("properties") == "object" && decoded.Type(path) == "string")
      asked.push_back(decoded.Text(path));
  }
  EXPECT_THAT(asked,
              ElementsAre("CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE", "CL_QUEUE_PROFILING_ENABLE"));
}

TEST_F(Device, AQueueThatIsReleasedEarlyIsTimedAndFreed) {
  EXPECT_EQ(Traced({"release_queue_early"}).out, "references 1\n");
  EXPECT_EQ(Count("slow"), 1);
}

TEST_F(Device, ABuildThatFailsAfterItsCallHasItsLog) {
  const Result result = Traced({"build_in_background"});
  EXPECT_EQ(result.out, "built\n");
  EXPECT_THAT(result.err, HasSubstr("1 build failed on mock device:\n  | 1:7: error"));
  EXPECT_THAT(result.err, Not(HasSubstr("Never released")));
  EXPECT_THAT(Arguments("Build log", {"log"}), ElementsAre(testing::SizeIs(47)));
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
  EXPECT_THAT(Categories(), ElementsAre("OpenCL", "__metadata", "build", "leak"));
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
