// The guard in awkward hosts, on this machine's own glibc and kernel.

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
    // From the second round on, some are killed with a child of the guard running.
    const Result killed =
        Shell(std::string(round % 2 == 0 ? "" : "export OCL_ICD_GUARD=always") + R"sh(
        : >begun
        for count in {1..64}; do prefix/bin/probe start & all+=($!); done
        until (($(stat -c %s begun) >= 64)); do sleep 0.02; done
        { kill -KILL "${all[@]}"; wait; } 2>/dev/null)sh");
    ASSERT_THAT(killed.err, Not(HasSubstr("switchyard")));
    ExpectSilence("[good slow]");
    ASSERT_THAT(FilesIn(RuntimeFolder()), IsEmpty());
    ASSERT_THAT(FilesIn(StateFolder()), IsEmpty());
  }
  EXPECT_THAT(ProcessesLeft(), IsEmpty());
}

TEST_F(GuardInHost, ManyHealthyStartsAtOnceMakeNoChild) {
  Install("closer", {"close_files", "on_list=pause"});
  EXPECT_EQ(Shell("for count in {1..64}; do prefix/bin/probe start & done; wait").err, "");
  EXPECT_EQ(Loads(), 64);
}

TEST_F(GuardInHost, AProgramThatStillHangsCountsOnceItsMarkIsOld) {
  Install("stuck", {"on_list=hang", "diary=" + Native("begun")});
  Set("OCL_ICD_GUARD_TIMEOUT", "1");
  const Result result = Shell(R"(prefix/bin/probe start &
      until [[ -s begun ]]; do sleep 0.02; done
      touch -d '1 minute ago' run/switchyard/mark-*
      prefix/bin/probe with_devices; kill $!)");
  EXPECT_EQ(result.out, "[good]\n");
}

// As two scripts of one interpreter have.
TEST_F(GuardInHost, OtherLibrariesInTheProgramGetACrashTriedAgainButNotAHang) {
  Install("picky", {"cpus=1", "rivalry=CLASH"});
  Install("stuck", {"on_list=hang", "diary=" + Native("begun")});
  Set("OCL_ICD_GUARD_TIMEOUT", "1");
  Set("CLASH", "1");
  ExpectDeath();
  ExpectHeldBack("picky.icd");
  Unset("CLASH");
  fs::remove(Path("begun"));
  Set("PLUG_IN", Mock("plain", {}, "plain"));
  ExpectHeldBack("stuck.icd", "[good picky]", "probe", {"client=PLUG_IN"});
  EXPECT_FALSE(fs::exists(Path("begun")));
}

TEST_F(GuardInHost, AHelperThatADriverForkedDoesNotKeepTheMark) {
  Install("bad", {"helper=2000", "on_list=crash"});
  ExpectDeath();
  ExpectHeldBack("bad.icd");
}

TEST_F(GuardInHost, WhateverTheProgramDoesWithSigchld) {
  AddCrashingDriverAndAlways();
  for (const char* step : {"say=", "ignore_children", "reap_children"}) {
    const Result result = Start({step, "with_devices", "children"});
    EXPECT_THAT(Lines(result.out), ElementsAre("[good]", "no children")) << step;
    EXPECT_THAT(Lines(result.err), ElementsAre(HasSubstr("bad.icd"))) << step;
  }
}

TEST_F(GuardInHost, TheChildRunsNoHandlerAndWritesNothingOfTheProgram) {
  Set("HANDLERS_FILE", Native("handlers"));
  for (const char* fault : {"on_list=crash", "on_list=abort", "on_list=tidy_exit"}) {
    AddCrashingDriverAndAlways(fault);
    Install("talker", {"talk", "says=hello", "flushes"});
    fs::remove(Path("handlers"));
    const Result result = Start({"handlers", "with_devices", "quit"});
    EXPECT_THAT(Lines(result.out), ElementsAre("talker: loaded", "[good]")) << fault;
    EXPECT_THAT(Lines(result.err), ElementsAre(HasSubstr("bad.icd"), "hello"));
    EXPECT_EQ(ReadFile(Path("handlers")), "buffered\n") << fault;
  }
}

TEST_F(GuardInHost, TheChildDumpsNoCoreAndLeavesNoProcess) {
  AddCrashingDriverAndAlways();
  Install("forker", {"helper=60000", "only_in_child=" + Native("limits")});
  EXPECT_EQ(Shell("ulimit -c $(ulimit -Hc); prefix/bin/probe with_devices").out, "[good]\n");
  EXPECT_THAT(ReadFile(Path("limits")), ::testing::ContainsRegex("Max core file size +[01] "));
  EXPECT_THAT(ProcessesLeft(), IsEmpty());
}

TEST_F(GuardInHost, ASignalThatTheProgramIgnoresDoesNotEndTheChild) {
  Set("OCL_ICD_GUARD", "always");
  // The driver's diary is now past the limit.
  EXPECT_EQ(Shell("(trap '' XFSZ; ulimit -f 0; prefix/bin/probe with_devices 2>&1) | cat").out,
            "[good]\n");
}

TEST_F(GuardInHost, BusyThreadsGetNoHealthyDriverHeldBack) {
  AddCrashingDriverAndAlways();
  Set("OCL_ICD_GUARD_TIMEOUT", "1");
  for (int round = 0; round < 10; ++round)
    ExpectHeldBack("bad.icd", "[good]", "probe", {"busy_threads"});
}

TEST_F(GuardInHost, ALockThatAnotherThreadHeldAtTheForkProvesNothing) {
  Install("patient", {"cpus=1", "takes_lock"});
  Set("OCL_ICD_GUARD", "always");
  Set("OCL_ICD_GUARD_TIMEOUT", "1");
  ExpectSilence("[good patient]", "probe", {"hold_lock_over_forks"});
}

TEST_F(GuardInHost, ADriverThatWaitsForItsOwnThreadIsHeldBack) {
  Install("bad", {"reenter=thread"});
  Set("OCL_ICD_GUARD", "always");
  Set("OCL_ICD_GUARD_TIMEOUT", "1");
  ExpectHeldBack("bad.icd, which hangs");
}

TEST_F(GuardInHost, ADriverMayCallBackInTheChild) {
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

TEST_F(GuardInHost, AFolderThatOthersMayWriteIsNotUsed) {
  Install("bad", {"on_list=crash"});
  ExpectDeath();
  ExpectHeldBack("bad.icd");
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
  // A verdict that cannot be kept is found anew by each run.
  Install("good", {"gpus=1"});
  Install("bad", {"on_list=crash"});
  ExpectDeath();
  fs::create_directory(Path("home"));
  const std::string twice =
      "prefix/bin/probe with_devices | cat; prefix/bin/probe with_devices | cat";
  EXPECT_EQ(inside("mount -t tmpfs -o ro none home; " + twice).out, "[good]\n[good]\n");
  EXPECT_EQ(Shell("(ulimit -f 0; exec 2>/dev/null; " + twice + ") | cat").out, "[good]\n[good]\n");
}

TEST_F(GuardInHost, AVerdictIsTriedAgainAfterAReboot) {
  if (geteuid() != 0) GTEST_SKIP() << "needs root: to change the boot's ID";
  Install("bad", {"cpus=1", "rivalry=CLASH"});
  Set("CLASH", "1");
  ExpectDeath();
  ExpectHeldBack("bad.icd");
  const auto after_reboot = [&](const std::string& id) {
    fs::remove_all(Path(RuntimeFolder()));
    Write("boot_id", id);
    const std::string script =
        "mount --bind boot_id /proc/sys/kernel/random/boot_id; prefix/bin/probe with_devices";
    return RunOnHost({"unshare", "--mount", "--propagation=private", "bash", "-ec", script}).out;
  };
  EXPECT_EQ(after_reboot("second"), "[good]\n");
  Unset("CLASH");
  EXPECT_EQ(after_reboot("second"), "[good]\n");
  EXPECT_EQ(after_reboot("third"), "[good bad]\n");
}

TEST_F(GuardInHost, RootMakesNothingInAnotherUsersFolder) {
  if (geteuid() != 0) GTEST_SKIP() << "needs root: to give a folder away";
  ASSERT_EQ(chown(Path("run").c_str(), 65534, 65534), 0);
  ExpectSilence("[good]");
  EXPECT_THAT(FilesIn("run"), IsEmpty());
}

TEST_F(GuardInHost, AnyOneAllocationMayFail) {
  Install("moody", {"cpus=1", "on_list=abort", "only_in_child=" + Native("limits")});
  Set("LD_PRELOAD", fs::absolute(OwnVariable("FAILING_MALLOC")));
  // First with a try and a new verdict each time, and then with the verdict that is there.
  for (const std::string mode : {"always", "on"}) {
    Set("OCL_ICD_GUARD", mode);
    int number = 0;
    Result result;
    do {
      if (mode == "always") fs::remove_all(Path(StateFolder()));
      result = Start({"fail_allocation=" + std::to_string(++number)});
      ASSERT_EQ(result.status, 0) << "allocation " << number << "\n" << result.err;
      ASSERT_THAT(result.err, Not(HasSubstr("good.icd"))) << "allocation " << number;
    } while (result.out.starts_with("one failed"));
    EXPECT_GT(number, 40);
    EXPECT_THAT(result.err, HasSubstr("moody.icd"));
  }
}

}  // namespace
}  // namespace switchyard::test
