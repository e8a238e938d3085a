// Start-up, re-entry, threads, unloading and exit.

#include "tests/fixture/machine.h"

namespace switchyard::test {
namespace {

using ::testing::Contains;
using StartUp = Machine;

TEST_F(StartUp, LoadingTheLibraryLoadsNoDriver) {
  AllowNoCache();
  Install("a", {"talk"});
  EXPECT_THAT(Probe({"open"}), IsEmpty());
}

TEST_F(StartUp, ADriverThatCallsBackGetsThePlatformsSoFar) {
  SKIP_ON_WARM_CACHE("OnDemand has the case of a driver that starts late");
  Install("a");
  Install("b", {"reenter=load"});
  Install("c", {"reenter=list"});
  EXPECT_THAT(Probe({"platforms"}),
              ElementsAre("b: saw 1 platforms", "c: saw 2 platforms", "a b c"));
}

TEST_F(StartUp, ThirtyTwoThreadsRaceForTheFirstCall) {
  Install("a", {"no_record"});
  Install("b", {"no_record", "icd2", "on_list=pause"});
  EXPECT_THAT(Probe({"race"}), ElementsAre("64 calls reached"));
  Set("OPENCL_LAYERS", Layer("l", {"quiet"}));
  EXPECT_THAT(Probe({"race"}), ElementsAre("64 calls reached"));
}

TEST_F(StartUp, TheFirstCallMayComeFromALibraryThatIsBeingLoaded) {
  Install("a");
  Set("CLIENT", Mock("client", {}, "client"));
  Set("CLIENT_CALLS_FIRST", "1");
  EXPECT_THAT(Probe({"open", "client=CLIENT"}), ElementsAre("client: saw 1 platforms"));
}

TEST_F(StartUp, AForkedChildCarriesOn) {
  SKIP_ON_WINDOWS("there is no fork");
  Install("a", {"icd2"});
  EXPECT_THAT(Probe({"fork", "finish"}),
              ElementsAre("late call: reached", "child status 0", "a: clFinish"));
}

TEST_F(StartUp, AChildForkedMidwayGoesOnWithoutTheHalfStartedDriver) {
  SKIP_ON_WARM_CACHE("OnDemand has the case of a driver that starts late");
  SKIP_ON_WINDOWS("there is no fork");
  Install("a");
  Install("b", {"on_list=interrupt"});
  Install("c", {"icd2"});
  EXPECT_THAT(Probe({"fork_while_starting", "platforms", "quit"}), ElementsAre("a c", "a b c"));
}

TEST_F(StartUp, AChildForkedMidwayHasEachLayerOnce) {
  SKIP_ON_WINDOWS("there is no fork");
  Install("a");
  Set("OPENCL_LAYERS", List({Layer("inner"), Layer("outer", {"on_init=interrupt"})}));
  EXPECT_THAT(Probe({"fork_while_starting", "finish", "quit"}),
              ElementsAre("outer: clFinish", "inner: clFinish", "a: clFinish", "outer: clFinish",
                          "inner: clFinish", "a: clFinish"));
}

class Exit : public Machine {
 protected:
  void SetUp() override { Install("a", {"icd2", "unloadable=1", "no_record"}); }
};

TEST_F(Exit, AnExitHandlerReachesItsDriver) {
  EXPECT_THAT(Probe({"exit_handler"}), ElementsAre("late call: reached"));
}

TEST_F(Exit, ALibraryThatEndsAfterTheLoaderReachesItsDriverAndNotTheLayer) {
  Set("OPENCL_LAYERS", Layer("l", {"talk"}));
  Set("CLIENT", Mock("client", {}, "client"));
  // Systems finalise libraries in different orders. In one of these two runs, the client makes its
  // call after the loader has been finalised.
  int late_runs = 0;
  for (const Strings& steps : {Strings{"client=CLIENT", "client_calls_late"},
                               Strings{"open", "client=CLIENT", "client_calls_late"}}) {
    const Strings lines = Probe(steps);
    const auto call = std::ranges::find(lines, "late call: reached");
    ASSERT_NE(call, lines.end());
    if (call < std::ranges::find(lines, "l: deinit")) continue;
    ++late_runs;
    EXPECT_THAT(lines, Not(Contains("l: clFinish")));
  }
  EXPECT_GE(late_runs, 1);
}

TEST_F(Exit, OtherThreadsMayKeepCalling) {
  SKIP_IF_THREADS_CANNOT_BE_ENDED();
  EXPECT_THAT(Probe({"keep_calling"}), IsEmpty());
  Set("OPENCL_LAYERS", Layer("l", {"quiet"}));
  EXPECT_THAT(Probe({"keep_calling"}), IsEmpty());
}

TEST_F(Exit, LayersStopFromTheOutsideInAsFarAsAnOldOne) {
  Set("OPENCL_LAYERS", List({Layer("under", {"talk"}), Mock("old", {"talk"}, "old_layer"),
                             Layer("inner", {"talk"}), Layer("outer", {"talk"})}));
  Strings lines = Probe({"start"});
  std::erase_if(lines, [](const std::string& line) { return !line.ends_with("deinit"); });
  EXPECT_THAT(lines, ElementsAre("outer: deinit", "inner: deinit"));
}

TEST_F(Exit, LegacyTerminationUsesTheOldInitAndNeverShutsDown) {
  Set("OPENCL_LAYERS", Layer("l", {"talk"}));
  Set("OCL_ICD_FORCE_LEGACY_TERMINATION", "True");
  EXPECT_THAT(Probe({"start"}), ElementsAre("l: loaded", "l: old init", "l: unloaded"));
  Set("OCL_ICD_FORCE_LEGACY_TERMINATION", "yes");
  EXPECT_THAT(Probe({"start"}), Contains("l: deinit"));
}

class Unload : public Machine {
 protected:
  void SetUp() override {
    if (Kind() == "musl") GTEST_SKIP() << "does not apply: musl never unloads a library";
    if (Kind() == "macos") GTEST_SKIP() << "does not apply: on macOS the loader closes no driver";
  }

  // What happens during the unload itself.
  Strings Events() {
    Strings lines = Probe({"finish", "say=now", "unload", "quit"});
    lines.erase(lines.begin(), std::ranges::find(lines, "now") + 1);
    return lines;
  }
};

TEST_F(Unload, ClosesWhatAllowsIt) {
  Install("all", {"talk", "platforms=2", "unloadable=2", "icd2"});
  Install("half", {"talk", "platforms=2", "unloadable=1"});
  Install("none", {"talk"});
  Install("rejected", {"talk", "unloadable=1", "no_suffix"});
  Set("OPENCL_LAYERS", Layer("l", {"talk"}));
  EXPECT_THAT(Events(),
              ::testing::UnorderedElementsAre("l: deinit", "l: unloaded", "all: unloaded"));
  Set("OCL_ICD_DISABLE_DYNAMIC_LIBRARY_UNLOADING", "1");
  EXPECT_THAT(Events(), ElementsAre("l: deinit"));
}

TEST_F(Unload, AnOldLayerKeepsEverythingLoaded) {
  Install("a", {"talk", "unloadable=1"});
  Set("OPENCL_LAYERS", List({Layer("new", {"talk"}), Mock("old", {"talk"}, "old_layer")}));
  EXPECT_THAT(Events(), IsEmpty());
}

TEST_F(Unload, ADriverThatStaysKeepsItsTable) {
  Install("a", {"icd2"});
  EXPECT_THAT(Probe({"exit_handler", "unload"}), ElementsAre("late call: reached"));
}

// Under ASan, a leak fails the probe.
TEST_F(Unload, AHundredTimes) {
  Install("a");
  Install("b", {"icd2", "unloadable=1"});
  Write("vendors/bad.icd", "gone");
  Set("OPENCL_LAYERS", Layer("l", {"quiet"}));
  EXPECT_THAT(Probe({"cycle=100"}), ElementsAre("200 calls reached"));
}

}  // namespace
}  // namespace switchyard::test
