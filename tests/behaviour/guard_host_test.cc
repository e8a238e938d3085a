// Tests the guard in difficult host programs, with the glibc and kernel of the machine that runs
// the tests.

#include <sys/stat.h>
#include <unistd.h>

#include "tests/behaviour/guard_fixture.h"

namespace switchyard::test {
namespace {

namespace fs = std::filesystem;

class GuardInHost : public Guard {
 protected:
  void SetUp() override {
    Guard::SetUp();
    Copy(Built("probe"), "prefix/bin/probe");
  }

  Result Shell(const std::string& script) { return RunOnHost({"bash", "-c", script}); }

  void AddCrashingDriverAndAlways(const std::string& fault = "on_list=crash") {
    Install("bad", {fault});
    Set("OCL_ICD_GUARD", "always");
  }
};

TEST_F(GuardInHost, AHealthyDriverOutlivesSixtyFourKillsTenTimesOver) {
  Install("slow", {"cpus=1", "on_list=slow", "diary=" + Native("begun")});
  for (int round = 0; round < 10; ++round) {
    // From the second round on, some are killed with the guard's helper running.
    const Result killed =
        Shell(std::string(round % 2 == 0 ? "" : "export OCL_ICD_GUARD=always") + R"sh(
        : >begun
        for count in {1..64}; do prefix/bin/probe start & all+=($!); done
        until (($(stat -c %s begun) >= 64)); do sleep 0.02; done
        { kill -KILL "${all[@]}"; wait; } 2>/dev/null)sh");
    ASSERT_THAT(killed.err, Not(HasSubstr("switchyard")));
    ASSERT_THAT(ProcessesLeft(), IsEmpty());
    ExpectSilence("[good slow]");
    ASSERT_THAT(StateFiles(), IsEmpty());
  }
}

TEST_F(GuardInHost, ManyHealthyStartsAtOnceMakeNoHelper) {
  Install("closer", {"close_files", "on_list=pause"});
  EXPECT_EQ(Shell("for count in {1..64}; do prefix/bin/probe start & done; wait").err, "");
  EXPECT_EQ(Loads(), 64);
}

TEST_F(GuardInHost, ALockedMarkFileIsIgnoredHoweverOld) {
  Install("slow", {"cpus=1", "on_list=wait", "only_with_variable=FIRST"});
  Write("busy", "");
  const Result result = Shell(R"(FIRST=1 prefix/bin/probe with_devices &
      until [[ -e hung ]]; do sleep 0.02; done
      touch -d '1 day ago' run/switchyard/mark-*
      prefix/bin/probe with_devices; rm busy; wait)");
  EXPECT_EQ(result.out + result.err, "[good slow]\n[good slow]\n");
  EXPECT_EQ(Loads(), 2);
  ExpectSilence("[good slow]");
}

// The driver waits for longer than any timeout that the guard has had by default.
TEST_F(GuardInHost, ADriverThatWaitsForABusyGpuIsNamedAndKept) {
  Interrupt();
  Install("waiter", {"cpus=1", "on_list=wait"});
  Write("busy", "");
  const Result result = Shell(
      "rm -f hung; (until [[ -e hung ]]; do sleep 0.1; done; sleep 21; rm busy) &"
      "prefix/bin/probe with_devices; wait");
  EXPECT_EQ(result.out, "[good waiter]\n");
  EXPECT_THAT(Lines(result.err),
              ElementsAre(HasSubstr("waiting for " + Native("vendors/waiter.icd"))));
  ExpectSilence("[good waiter]");
  EXPECT_THAT(StateFiles(), IsEmpty());
}

TEST_F(GuardInHost, ACrashUnderATightLimitCostsLaterRunsNothing) {
  Install("hungry", {"cpus=1", "on_list=allocate"});
  ExpectDeath({"limit=d", "with_devices"});
  ExpectSkippedByGuard("hungry.icd", "[good]", "probe", {"limit=d"});
  ExpectSilence("[good hungry]");
}

TEST_F(GuardInHost, AFirstCallUnderTheLockOfAnAtforkHandlerRuns) {
  Interrupt();
  Loads();
  ExpectSilence("[good]", "probe", {"hold_fork_lock"});
  EXPECT_EQ(Loads(), 2);
}

TEST_F(GuardInHost, NoAtforkOrSignalHandlerOfTheProgramRuns) {
  Set("HANDLERS_FILE", Native("handlers"));
  // Check that the handlers do leave lines when they are triggered.
  Start({"watch_everything", "fork_idle_child"});
  ASSERT_THAT(ReadFile(Path("handlers")),
              ::testing::AllOf(HasSubstr("atfork handler"), HasSubstr("signal handler")));
  fs::remove(Path("handlers"));

  Set("OCL_ICD_GUARD_TIMEOUT", kHangTimeout);
  for (const char* fault : {"on_list=crash", "on_load=abort", "on_devices=hang"}) {
    AddCrashingDriverAndAlways(fault);
    ExpectSkippedByGuard("bad.icd", "[good]", "probe", {"watch_everything"});
  }
  // The loader's warning must not raise SIGPIPE when stderr is a pipe with no reader.
  AddCrashingDriverAndAlways();
  EXPECT_EQ(Shell("exec 4> >(:); wait $!; prefix/bin/probe watch_everything with_devices 2>&4").out,
            "[good]\n");
  EXPECT_EQ(ReadFile(Path("handlers")), "");
}

TEST_F(GuardInHost, SanitizedProgramsGetTheGuard) {
  AddCrashingDriverAndAlways();
  Write("host.c", R"(#include <dlfcn.h>
      #include <stdio.h>
      #include <stdlib.h>
      #include <signal.h>
      static void on_child(int number) { abort(); }
      int main(int argc, char** argv) {
        if (argc > 1) signal(SIGCHLD, on_child);
        int (*list)(unsigned, void*, unsigned*) =
            dlsym(dlopen(getenv("PROBE_LIBRARY"), RTLD_NOW), "clGetPlatformIDs");
        unsigned count = 0;
        list(0, NULL, &count);
        return printf("%u platforms", count) < 0;
      })");
  for (const std::string sanitizer : {"address", "thread"}) {
    ASSERT_EQ(Shell("clang-19 -fsanitize=" + sanitizer + " host.c -o host").err, "");
    for (const std::string handler : {"", " with_handler"}) {
      const Result result = Shell("setarch -R ./host" + handler);
      EXPECT_EQ(result.out, "1 platforms") << sanitizer << handler;
      EXPECT_THAT(Lines(result.err), ElementsAre(HasSubstr("bad.icd, which crashes")));
    }
  }
}

TEST_F(GuardInHost, TheHelperHasTheProgramsRpath) {
  Copy(Built("libclient.so"), "bundle/libruntime.so");
  Install("bundled", {"cpus=1", "runtime=libruntime.so"});
  Set("OCL_ICD_GUARD", "always");
  Write("host.c", R"(int clGetPlatformIDs(unsigned, void*, unsigned*);
      int main(void) { unsigned count = 0; clGetPlatformIDs(0, 0, &count); return count; })");
  const Result result = Shell(
      "gcc host.c -o host prefix/lib/libOpenCL.so.1 -Wl,--disable-new-dtags,-rpath,$PWD/bundle && "
      "./host");
  EXPECT_EQ(result.err, "");
  EXPECT_EQ(result.status, 2);
  EXPECT_EQ(Loads(), 2);
}

TEST_F(GuardInHost, MachinesThatShareAFolderDoNotAffectEachOther) {
  if (geteuid() != 0) GTEST_SKIP() << "needs root: to change the machine's name";
  Install("bad", {"cpus=1", "on_list=crash", "only_with_variable=BROKEN"});
  ExpectSilence("[good bad]");
  Set("BROKEN", "1");
  ExpectDeath();
  for (int round = 0; round < 2; ++round) {
    Loads();
    const Result other = RunOnHost({"unshare", "--uts", "bash", "-ec",
                                    "hostname other; env -u BROKEN prefix/bin/probe with_devices"});
    EXPECT_EQ(other.out + other.err, "[good bad]\n");
    EXPECT_EQ(Loads(), 1);
    ExpectSkippedByGuard("bad.icd");
  }
}

TEST_F(GuardInHost, AProcessThatADriverForkedDoesNotKeepTheMark) {
  Install("bad", {"helper=2000", "on_list=crash"});
  ExpectDeath();
  ExpectSkippedByGuard("bad.icd");
}

TEST_F(GuardInHost, WhateverTheProgramDoesWithSigchld) {
  AddCrashingDriverAndAlways();
  for (const char* step : {"say=", "ignore_children", "reap_children"}) {
    const Result result = Start({step, "with_devices", "children"});
    EXPECT_THAT(Lines(result.out), ElementsAre("[good]", "no children")) << step;
    EXPECT_THAT(Lines(result.err), ElementsAre(HasSubstr("bad.icd"))) << step;
  }
}

TEST_F(GuardInHost, TheHelperRunsNoHandlerAndWritesNothingOfTheProgram) {
  Set("HANDLERS_FILE", Native("handlers"));
  for (const char* fault : {"on_list=crash", "on_list=abort"}) {
    AddCrashingDriverAndAlways(fault);
    Install("talker", {"talk", "says=hello", "flushes"});
    fs::remove(Path("handlers"));
    const Result result = Start({"handlers", "with_devices", "quit"});
    EXPECT_THAT(Lines(result.out), ElementsAre("talker: loaded", "[good]")) << fault;
    EXPECT_THAT(Lines(result.err), ElementsAre(HasSubstr("bad.icd"), "hello"));
    EXPECT_EQ(ReadFile(Path("handlers")), "buffered\n") << fault;
  }
}

TEST_F(GuardInHost, TheHelperDumpsNoCoreAndLeavesNoProcess) {
  AddCrashingDriverAndAlways();
  Install("forker", {"helper=60000", "only_in_helper=" + Native("limits")});
  EXPECT_EQ(Shell("ulimit -c $(ulimit -Hc); prefix/bin/probe with_devices").out, "[good]\n");
  EXPECT_THAT(ReadFile(Path("limits")), ContainsRegex("Max core file size +[01] "));
  EXPECT_THAT(ProcessesLeft(), IsEmpty());
}

TEST_F(GuardInHost, ADriverThatExitsInEveryHelperAndInNoProgramIsLoaded) {
  Install("shy", {"cpus=1", "on_list=exit", "only_in_helper=" + Native("limits")});
  Set("OCL_ICD_GUARD", "always");
  ExpectSilence("[good shy]");
  EXPECT_TRUE(fs::exists(Path("limits")));
}

TEST_F(GuardInHost, ASignalThatTheProgramIgnoresDoesNotEndTheHelper) {
  Set("OCL_ICD_GUARD", "always");
  // The file in which the driver counts its loads would exceed the file size limit.
  EXPECT_EQ(Shell("(trap '' XFSZ; ulimit -f 0; prefix/bin/probe with_devices 2>&1) | cat").out,
            "[good]\n");
}

TEST_F(GuardInHost, BusyThreadsGetNoHealthyDriverSkipped) {
  AddCrashingDriverAndAlways();
  Set("OCL_ICD_GUARD_TIMEOUT", kHangTimeout);
  for (int round = 0; round < 10; ++round)
    ExpectSkippedByGuard("bad.icd", "[good]", "probe", {"busy_threads"});
}

TEST_F(GuardInHost, ADriverThatWaitsForItsOwnThreadIsSkipped) {
  Install("bad", {"reenter=thread"});
  Set("OCL_ICD_GUARD", "always");
  Set("OCL_ICD_GUARD_TIMEOUT", kHangTimeout);
  ExpectSkippedByGuard("bad.icd, which hangs");
}

TEST_F(GuardInHost, ADriverMayCallBackInTheHelper) {
  Install("caller", {"reenter=list", "cpus=1"});
  Set("OCL_ICD_GUARD", "always");
  EXPECT_THAT(Probe({"with_devices"}), ElementsAre("caller: saw 0 platforms", "[good caller]"));
  EXPECT_EQ(Loads(), 2);
}

TEST_F(GuardInHost, WhereForkIsForbiddenStartUpGoesOn) {
  Set("OCL_ICD_GUARD", "always");
  for (const char* step : {"forbid_fork=error", "forbid_fork=kill", "forbid_fork=inherited"}) {
    ExpectSilence("[good]", "probe", {step});
    EXPECT_EQ(Loads(), 1) << step;
  }
}

TEST_F(GuardInHost, AFilterThatTheParentHasTooLeavesTheGuardOn) {
  AddCrashingDriverAndAlways();
  const Result result = Start({"again_under_filter"});
  EXPECT_EQ(result.out, "[good]\n");
  EXPECT_THAT(result.err, HasSubstr("bad.icd"));
}

TEST_F(GuardInHost, AFolderThatOthersMayWriteIsNotUsed) {
  Install("bad", {"on_list=crash"});
  ExpectDeath();
  ExpectSkippedByGuard("bad.icd");
  ASSERT_EQ(chmod(Path(StateFolder()).c_str(), 0777), 0);
  ExpectDeath();
}

TEST_F(GuardInHost, AFullOrReadOnlyFolderChangesNothing) {
  if (geteuid() != 0) GTEST_SKIP() << "needs root: to mount folders";
  const auto inside = [&](const std::string& script) {
    return RunOnHost({"unshare", "--mount", "--propagation=private", "bash", "-c", script});
  };
  for (const std::string options : {"ro", "nr_inodes=1", "nr_inodes=2"}) {
    const Result result =
        inside("mount -t tmpfs -o " + options + " none run && prefix/bin/probe with_devices");
    EXPECT_EQ(result.out + result.err, "[good]\n") << options;
  }
  // A file size limit must not make the loader raise SIGXFSZ.
  Install("good", {"gpus=1"});
  EXPECT_EQ(Shell("(ulimit -f 0; exec 2>&1; prefix/bin/probe with_devices) | cat").out, "[good]\n");
}

TEST_F(GuardInHost, RootMakesNothingInAnotherUsersFolder) {
  if (geteuid() != 0) GTEST_SKIP() << "needs root: to give a folder away";
  ASSERT_EQ(chown(Path("run").c_str(), 65534, 65534), 0);
  ExpectSilence("[good]");
  EXPECT_TRUE(fs::is_empty(Path("run")));
}

TEST_F(GuardInHost, AnyOneAllocationMayFail) {
  Install("moody", {"cpus=1", "on_list=abort", "only_in_helper=" + Native("limits")});
  Set("LD_PRELOAD", fs::absolute(OwnVariable("FAILING_MALLOC")));
  Set("OCL_ICD_GUARD", "always");
  int number = 0;
  Result result;
  do {
    result = Start({"fail_allocation=" + std::to_string(++number)});
    ASSERT_EQ(result.status, 0) << "allocation " << number << "\n" << result.err;
    ASSERT_THAT(result.err, Not(HasSubstr("good.icd"))) << "allocation " << number;
  } while (result.out.starts_with("one failed"));
  EXPECT_GT(number, 40);
  EXPECT_THAT(result.err, HasSubstr("moody.icd"));
}

}  // namespace
}  // namespace switchyard::test
