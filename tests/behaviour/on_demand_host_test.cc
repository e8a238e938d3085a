// OCL_ICD_START=on-demand, on this machine's own glibc and kernel.

#include <sys/stat.h>
#include <unistd.h>

#include "tests/behaviour/on_demand_fixture.h"

namespace switchyard::test {
namespace {

namespace fs = std::filesystem;
using ::testing::SizeIs;

class OnDemandInHost : public OnDemand {
 protected:
  void SetUp() override {
    OnDemand::SetUp();
    if (IsSkipped()) return;
    Copy(Built("probe"), "prefix/bin/probe");
  }

  // The script runs in a private mount namespace. The probe's command is appended to the script, so
  // the script may end with a command prefix such as setpriv.
  bool StartsEagerlyAfter(const std::string& script) {
    return IsEager(RunOnHost({"unshare", "--mount", "--propagation=private", "bash", "-ec",
                              script + " prefix/bin/probe platforms"}));
  }

  void ExpectOneEagerStartAfter(const std::string& script) {
    EXPECT_TRUE(StartsEagerlyAfter(script)) << script;
    EXPECT_FALSE(StartsEagerlyAfter(script)) << script;
  }

  // Calls `check` with each result, until one run has all the memory that it wants.
  template <typename Check>
  void FailEachAllocation(const std::string& step, Check check) {
    int number = 0;
    for (bool has_failed = true; has_failed && !HasFailure();) {
      const Result result = RunBuilt("probe", {step + "=" + std::to_string(++number), "quit"});
      ASSERT_EQ(result.status, 0) << "allocation " << number << "\n" << result.err;
      has_failed = result.out.starts_with("one failed");
      SCOPED_TRACE(number);
      check();
    }
    EXPECT_GT(number, 20);
  }
};

TEST_F(OnDemandInHost, ACacheIsForOneBoot) {
  if (geteuid() != 0) GTEST_SKIP() << "needs root: to change the boot's ID";
  for (const char* id : {"first", "second"}) {
    Write("boot_id", id);
    ExpectOneEagerStartAfter("mount --bind boot_id /proc/sys/kernel/random/boot_id;");
  }
}

TEST_F(OnDemandInHost, ACacheIsForOneUserAndItsGroups) {
  if (geteuid() != 0) GTEST_SKIP() << "needs root: to change users and groups";
  for (const char* change :
       {"--clear-groups", "--groups=44", "--groups=44,107", "--regid=44 --clear-groups"}) {
    ExpectOneEagerStartAfter(std::string("setpriv ") + change);
  }
  // Another user does not use the cache, even after becoming the owner of its folder.
  ASSERT_EQ(RunOnHost({"chmod", "-R", "a+rX", "."}).status, 0);
  ExpectOneEagerStartAfter("setpriv --clear-groups");
  EXPECT_TRUE(StartsEagerlyAfter("chown -R 65534 run; setpriv --reuid=65534 --clear-groups"));
  EXPECT_FALSE(StartsEagerlyAfter("setpriv --reuid=65534 --clear-groups"));
}

TEST_F(OnDemandInHost, ACacheDependsOnTheDeviceNodesAndWhoMayOpenThem) {
  if (geteuid() != 0) GTEST_SKIP() << "needs root: to mount /dev";
  const std::string mount = "mount --bind dev /dev;";
  Write("dev/tty1", "");
  ExpectOneEagerStartAfter(mount);
  for (const char* node : {"dev/nvidia0", "dev/kfd", "dev/dri/renderD128", "dev/accel/accel0"}) {
    Write(node, "");
    ExpectOneEagerStartAfter(mount);
    ASSERT_EQ(chmod(Path(node).c_str(), 0600), 0);
    ExpectOneEagerStartAfter(mount);
  }
  Write("dev/tty2", "");
  EXPECT_FALSE(StartsEagerlyAfter(mount));
}

TEST_F(OnDemandInHost, ACacheDependsOnTheInstalledLibraries) {
  if (geteuid() != 0) GTEST_SKIP() << "needs root: to change the dynamic linker's cache";
  ExpectOneEagerStartAfter("");
  Copy("/etc/ld.so.cache", "cache");
  ExpectOneEagerStartAfter("mount --bind cache /etc/ld.so.cache;");
}

TEST_F(OnDemandInHost, ThirtyTwoProcessesMayWriteAtOnce) {
  Rescript("cpu", {"cpus=1"});
  Rescript("gpu", {"gpus=1", "on_list=wait", "diary=" + Native("diary")});
  const auto run_all = [&] {
    // No process gets as far as writing until two have begun an eager start.
    const Result result = RunOnHost({"bash", "-c", R"sh(touch busy diary
        for count in {1..32}; do prefix/bin/probe platforms & done
        until (($(stat -c %s diary) >= 2)); do sleep 0.02; done
        rm busy; wait)sh"});
    EXPECT_EQ(Lines(result.out + result.err), Strings(32, "gpu cpu"));
    return ReadFile(Path("diary")).size();
  };
  const size_t eager_starts = run_all();
  EXPECT_GT(eager_starts, 1);
  EXPECT_THAT(Caches(), SizeIs(1));
  EXPECT_EQ(run_all(), eager_starts);
}

TEST_F(OnDemandInHost, SeventyRanksShareOneCacheWhateverTheOrderOfTheirVariables) {
  EXPECT_TRUE(IsEager(RunOnHost({"env", "A=1", "B=2", "prefix/bin/probe", "platforms"})));
  const Result result = RunOnHost({"bash", "-c", R"(for rank in {0..69}; do
      env B=2 SLURM_PROCID=$rank PMIX_RANK=$rank A=1 prefix/bin/probe platforms; done)"});
  EXPECT_EQ(Lines(result.out + result.err), Strings(70, "gpu cpu"));
  EXPECT_THAT(Caches(), SizeIs(1));
}

TEST_F(OnDemandInHost, AFolderThatOthersMayWriteIsNotUsed) {
  ExpectOneEagerStart();
  ASSERT_EQ(chmod(Path("run/switchyard").c_str(), 0777), 0);
  EXPECT_TRUE(StartsEagerly());
}

TEST_F(OnDemandInHost, AFullFolderChangesNothing) {
  if (geteuid() != 0) GTEST_SKIP() << "needs root: to mount a folder";
  EXPECT_TRUE(StartsEagerlyAfter(
      "mount -t tmpfs -o nr_inodes=2 none run; prefix/bin/probe start >/dev/null;"));
}

TEST_F(OnDemandInHost, ASetUidProgramKeepsNoCache) {
  if (geteuid() != 0) GTEST_SKIP() << "needs root: to make a program set-uid to another user";
  fs::create_directories(Path("prefix/etc/OpenCL"));
  fs::rename(Path("vendors"), Path("prefix/etc/OpenCL/vendors"));
  Write(PrefixSettings(), "OCL_ICD_START = on-demand\nOCL_ICD_DRIVERS_SELECT = libmock_*\n");
  ASSERT_EQ(RunOnHost({"chmod", "-R", "a+rX", "."}).status, 0);
  ASSERT_EQ(RunOnHost({"chown", "65534", "run", "prefix/bin/probe"}).status, 0);
  ASSERT_EQ(chmod(Path("prefix/bin/probe").c_str(), 04755), 0);
  EXPECT_TRUE(StartsEagerly());
  EXPECT_THAT(Caches(), IsEmpty());
}

TEST_F(OnDemandInHost, AStartThatIsShortOfMemoryLeavesNoWrongCache) {
  Set("LD_PRELOAD", fs::absolute(OwnVariable("FAILING_MALLOC")));
  Rescript("cpu", {"cpus=1"});
  Rescript("gpu", {"gpus=1", "icd2"});
  FailEachAllocation("fail_allocation", [&] {
    EXPECT_THAT(Steps({"with_devices"}), ElementsAre("[gpu cpu]"));
    RemoveCaches();
  });
}

TEST_F(OnDemandInHost, AnyOneAllocationMayFailOnAWarmCache) {
  Set("LD_PRELOAD", fs::absolute(OwnVariable("FAILING_MALLOC")));
  Rescript("cpu", {"cpus=1"});
  Rescript("gpu", {"gpus=1", "icd2"});
  WarmUp();
  FailEachAllocation("fail_allocation_until_used",
                     [&] { EXPECT_THAT(Steps({"with_devices"}), ElementsAre("[gpu cpu]")); });
}

TEST_F(OnDemandInHost, ALateStartThatIsCutOffGetsASecondChanceButNoThird) {
  Set("LD_PRELOAD", Native(LoaderFile()));
  const auto host = [&](const char* how, const char* times) {
    return Lines(RunOnHost({fs::absolute(OwnVariable("ESCAPING_HOST")), how, times, "use"}).out);
  };
  Rescript("cpu", {"cpus=1"});
  for (const std::string step : {"on_list", "on_extensions"}) {
    Rescript("gpu", {"gpus=1", "icd2", step + "=escape"});
    host("throw", "0");
    for (const char* how : {"cancel", "throw", "longjmp"}) {
      const auto caches = Caches();
      EXPECT_THAT(host(how, "1"), ElementsAre("cut off", "2 platforms")) << step << " " << how;
      EXPECT_THAT(caches, SizeIs(1));
      EXPECT_EQ(Caches(), caches);
    }
    EXPECT_THAT(host("throw", "9"), ElementsAre("cut off", "cut off", "1 platforms")) << step;
  }
}

}  // namespace
}  // namespace switchyard::test
