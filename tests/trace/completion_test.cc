// Tests how a trace is completed from the event files of a process that died while the trace layer
// ran without cldoctor.

#include <fstream>

#include "tests/trace/tracing.h"

namespace switchyard::test {
namespace {

class Completion : public Tracing {
 protected:
  void SetUp() override {
    Tracing::SetUp();
    UseLayerAlone();
  }

  Result Complete() { return RunBuilt("cldoctor", {"trace", "--complete", "trace.json"}); }

  std::filesystem::path OnlyEventFile() const {
    return std::filesystem::directory_iterator(Path("trace.json.records"))->path();
  }
};

TEST_F(Completion, OneCommandAddsEveryCallThatHadReturned) {
  const Result killed = Run(ProbeFile(), {"die_while_calling=9"}, MayDie::kYes);
  EXPECT_EQ(CountAll(), 0);
  EXPECT_THAT(Complete().out, ContainsRegex("Added [0-9]+ events to trace.json"));
  EXPECT_GE(Count("clFlush"), std::stoi(killed.out));
  EXPECT_FALSE(HasEventFolder());
  EXPECT_EQ(Complete().out, "Added 0 events to trace.json.\n");
}

TEST_F(Completion, SoDoesTheNextProgramToExit) {
  Probe({"flush=5000", "quit"});
  Probe({"flush=7"});
  EXPECT_EQ(Count("clFlush"), 5007);
}

TEST_F(Completion, ATraceThatFindsNoRoomCanBeCompletedLater) {
  SKIP_UNLESS_NATIVE("it starts programs from a shell");
  Probe({"flush=3"});
  EXPECT_THAT(Shell("ulimit -f 1000; probe flush=20000").err, HasSubstr("--complete"));
  EXPECT_EQ(Count("clFlush"), 3);
  EXPECT_EQ(Complete().status, 0);
  EXPECT_EQ(Count("clFlush"), 20003);
}

TEST_F(Completion, BeingKilledWhileWritingTheTraceDoublesNothing) {
  SKIP_UNLESS_NATIVE("it starts programs from a shell");
  const Result result = Shell(R"sh(
      probe flush=300000 &
      until [[ -s trace.json && $(stat -c %s trace.json) -gt 100000 ]]; do :; done
      kill -KILL $!
      wait
      # Cut the file, as if the process had been killed in the middle of a write.
      [[ ! -e trace.json.records/undo ]] || truncate -s -9 trace.json)sh");
  EXPECT_EQ(result.status, 0);
  EXPECT_EQ(Complete().status, 0);
  EXPECT_EQ(Count("clFlush"), 300000);
}

TEST_F(Completion, AProcessThatStillRunsKeepsItsEventFiles) {
  SKIP_UNLESS_NATIVE("it starts programs from a shell");
  const Result result = Shell(R"sh(
      trap 'cldoctor trace --complete=trace.json; kill $!' USR1
      probe flush=5 signal_parent=10 &
      wait; wait)sh");
  EXPECT_THAT(result.err, HasSubstr("still recording"));
  EXPECT_EQ(Count("clFlush"), 0);
  Complete();
  EXPECT_EQ(Count("clFlush"), 5);
}

TEST_F(Completion, DamageLosesOnlyWhatFollowsIt) {
  Probe({"flush=1000", "quit"});
  std::fstream(OnlyEventFile(), std::ios::in | std::ios::out | std::ios::binary).seekp(20'000)
      << std::string(100, '\xFF');
  EXPECT_THAT(Complete().err, HasSubstr("could not be read to the end"));
  EXPECT_GT(Count("clFlush"), 200);
}

TEST_F(Completion, ItRefusesWhatIsNoTrace) {
  EXPECT_THAT(Complete().err, HasSubstr("trace.json does not exist"));
  Write("trace.json", "keep me");
  EXPECT_EQ(Complete().status, 125);
  EXPECT_EQ(ReadFile(Path("trace.json")), "keep me");
}

}  // namespace
}  // namespace switchyard::test
