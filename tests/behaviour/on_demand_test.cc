// OCL_ICD_START=on-demand, on every subject. Most other cases also run in this mode: see
// BUILD.bazel.

#include "tests/behaviour/on_demand_fixture.h"

namespace switchyard::test {
namespace {

namespace fs = std::filesystem;
using ::testing::AllOf;
using ::testing::Each;
using ::testing::SizeIs;

constexpr char kEveryWay[] = "device context type gl compiler core media nvidia amd";

TEST_F(OnDemand, ItIsOffByDefault) {
  Unset("OCL_ICD_START");
  EXPECT_TRUE(StartsEagerly());
  EXPECT_THAT(Caches(), IsEmpty());
}

TEST_F(OnDemand, ListingRunsNoDriversCode) {
  EXPECT_THAT(Steps({"platforms"}), ElementsAre("cpu: loaded", "gpu: loaded", "gpu cpu"));
  EXPECT_THAT(Steps({"platforms", "default"}), ElementsAre("gpu cpu", "gpu"));
}

TEST_F(OnDemand, TheCacheGivesTheDriversOwnAnswers) {
  Rescript("cpu", {"talk", "cpus=1", "unterminated", "version=OpenCL 1.2", "old_queries"});
  Strings eager = Steps({"answers"});
  std::erase_if(eager, [](const std::string& line) { return line.ends_with("loaded"); });
  EXPECT_THAT(eager, SizeIs(18));
  EXPECT_EQ(Steps({"answers"}), eager);
}

TEST_F(OnDemand, UsingOnePlatformLoadsOneDriverOnce) {
  WarmUp();
  EXPECT_THAT(Steps({"use=1", "use=1"}), ElementsAre("cpu: loaded", "1 devices", "1 devices"));
  EXPECT_THAT(Steps({"use=0"}), ElementsAre("gpu: loaded", "2 devices"));
}

TEST_F(OnDemand, AskingForGpusLoadsOnlyTheDriversThatHaveOne) {
  SKIP_WITHOUT_HELPER();
  Install("none", {"talk", "diary=" + Native("diary")});
  for (const char* order : {"devices", "none"}) {
    Set("OCL_ICD_PLATFORM_SORT", order);
    WarmUp();
    fs::remove(Path("diary"));
    EXPECT_THAT(Steps({"devices=4", "use=2"}),
                ::testing::UnorderedElementsAre("gpu: loaded", "mock device mock device",
                                                "error -1", "error -1", "error -1"));
    // The driver with no device may only have been busy, so one helper process has asked it again.
    EXPECT_EQ(ReadFile(Path("diary")), "+");
    EXPECT_THAT(Steps({"contexts=8"}), ElementsAre("error -1", "error -1", "error -1"));
  }
}

TEST_F(OnDemand, WithNoHelperADriverThatHadNoDeviceIsLoadedToBeAsked) {
  Install("none", {"talk"});
  Set("OCL_ICD_GUARD", "off");
  WarmUp();
  EXPECT_THAT(Steps({"use=2"}), ElementsAre("none: loaded", "error -1"));
}

TEST_F(OnDemand, ALoneDriverIsNotAskedForDevicesBeforeTheProgramAsks) {
  fs::remove(Path("vendors/gpu.icd"));
  Install("cpu", {"cpus=1", "tell_device_queries"});
  EXPECT_THAT(Steps({"platforms"}), ElementsAre("cpu"));
  EXPECT_THAT(Steps({"use=0"}), ElementsAre("cpu: asked for devices", "1 devices"));
}

TEST_F(OnDemand, AChosenDeviceLoadsOnlyItsDriver) {
  Rescript("gpu", {"talk", "gpus=2", "icd2", "named_devices"});
  Set("OCL_ICD_DEVICES", "cpu, *gpu1");
  WarmUp();
  EXPECT_THAT(Steps({"platforms", "devices=4"}),
              ElementsAre("cpu gpu", "error -1", "gpu: loaded", "gpu-gpu1"));
}

TEST_F(OnDemand, ALookupLoadsOnlyTheDriversWithItsSuffix) {
  Rescript("cpu", {"talk", "cpus=1", "suffix=CPU", "function=clThingCPU"});
  WarmUp();
  EXPECT_THAT(Steps({"lookup=clThingKHR", "lookup=clThingCPU"}),
              ElementsAre("null", "cpu: loaded", "cpu"));
}

TEST_F(OnDemand, HandlesAgreeEverywhere) {
  Rescript("gpu", {"gpus=1", "icd2", "checks_handles", "platforms=2"});
  Rescript("cpu", {"cpus=1", "checks_handles", "suffix=INTEL"});
  // The first run is eager.
  for (int run = 0; run < 2; ++run) {
    EXPECT_THAT(Steps({"handles", "media_by_suffix=2"}),
                ElementsAre(kEveryWay, kEveryWay, kEveryWay, "media"));
  }
  EXPECT_THAT(Log("info"), HasSubstr("the platforms are those of"));
}

TEST_F(OnDemand, ALayerSeesOnlyStandIns) {
  Rescript("gpu", {"gpus=1", "icd2", "checks_handles"});
  Rescript("cpu", {"cpus=1", "checks_handles"});
  Set("OPENCL_LAYERS", Layer("l", {"watches_owners"}));
  WarmUp();
  EXPECT_THAT(Steps({"handles"}), ElementsAre("l: owner 0", kEveryWay, "l: owner 1", kEveryWay));
  EXPECT_THAT(Log("info"), HasSubstr("the platforms are those of"));
}

TEST_F(OnDemand, RacingThreadsStartEachDriverOnce) {
  Rescript("cpu", {"talk", "cpus=1", "no_record", "on_load=pause"});
  Rescript("gpu", {"talk", "gpus=1", "no_record", "icd2", "on_list=pause", "platforms=2"});
  WarmUp();
  EXPECT_THAT(Steps({"race"}), ElementsAre("cpu: loaded", "gpu: loaded", "96 calls reached"));
}

TEST_F(OnDemand, AStartingDriverMayCallBack) {
  Rescript("cpu", {"cpus=1", "reenter=list", "asks_loader_for_devices"});
  WarmUp();
  // While the driver starts, its own platform has no devices yet.
  EXPECT_THAT(Steps({"use=1"}),
              ElementsAre("cpu: saw 2 platforms", "gpu: loaded", "cpu: saw 2 devices",
                          "cpu: saw 0 devices", "1 devices"));
}

TEST_F(OnDemand, AnExitHandlerMayBeTheFirstToUseADriver) {
  WarmUp();
  EXPECT_THAT(Probe({"use_at_exit"}),
              AllOf(::testing::Contains("late call: reached"), Each(Not(HasSubstr("cpu")))));
}

TEST_F(OnDemand, UnloadingClosesWhatWasStartedAndAllowsIt) {
  if (Kind() == "musl") GTEST_SKIP() << "does not apply: musl never unloads a library";
  Rescript("cpu", {"talk", "cpus=1", "unloadable=1"});
  Rescript("gpu", {"talk", "gpus=1", "icd2", "unloadable=1"});
  WarmUp();
  EXPECT_THAT(Steps({"use=0", "unload"}), ElementsAre("gpu: loaded", "1 devices", "gpu: unloaded"));
  EXPECT_THAT(Steps({"start", "unload"}), IsEmpty());
}

TEST_F(OnDemand, AChildForkedWhileADriverStartsGoesOnWithoutIt) {
  SKIP_ON_WINDOWS("there is no fork");
  Rescript("cpu", {"cpus=1"});
  Rescript("gpu", {"gpus=1", "on_list=interrupt"});
  WarmUp();
  EXPECT_THAT(Steps({"fork_while_starting", "with_devices"}), ElementsAre("[cpu]", "[gpu cpu]"));
}

TEST_F(OnDemand, ADriversOwnAnswersWinAndACacheThatDisagreesIsRemoved) {
  const std::pair<Strings, const char*> changes[] = {
      {{"cpus=2"}, "2 devices"},
      {{"accelerators=1"}, "1 devices"},
      {{"cpus=1", "platforms=2"}, "1 devices"},
      {{"cpus=1", "version=OpenCL 3.0"}, "1 devices"},
      {{"list_error=-1001"}, "error -1"}};
  for (const auto& [script, devices] : changes) {
    Rescript("cpu", {"cpus=1"});
    WarmUp();
    Rescript("cpu", script);
    Set("OCL_ICD_LOG", "warn");
    const Result result = RunBuilt("probe", {"use=1", "use=0", "quit"});
    Unset("OCL_ICD_LOG");
    EXPECT_THAT(Lines(result.out), ElementsAre(devices, "gpu: loaded", "2 devices"));
    EXPECT_THAT(result.err,
                AllOf(HasSubstr(LibraryFile("mock_cpu")), HasSubstr("cache is dropped")));
    EXPECT_THAT(Caches(), IsEmpty());
  }
}

TEST_F(OnDemand, OnceADriverHasStartedTheCacheAnswersNothingForIt) {
  WarmUp();
  Rescript("cpu", {"gpus=1", "title=renamed", "icd2"});
  EXPECT_THAT(
      Steps({"use=1", "platforms", "devices=4"}),
      ElementsAre("1 devices", "gpu renamed", "gpu: loaded", "mock device mock device", "renamed"));
}

TEST_F(OnDemand, TheChoiceGoesByWhatTheDriverSaysNow) {
  Set("OCL_ICD_DEVICES", "!Display, !cpu");
  Rescript("gpu", {"gpus=2", "first_device=Display", "other_devices=Compute"});
  WarmUp();
  Rescript("gpu", {"gpus=2", "first_device=Compute", "other_devices=Display"});
  EXPECT_THAT(Steps({"devices"}), ElementsAre("Compute"));
}

TEST_F(OnDemand, AnErrorIsNeverCached) {
  Rescript("cpu", {"cpus=1"});
  // CL_OUT_OF_RESOURCES, and the errors that mean "none just now".
  for (const char* fault : {"devices_error=-5", "list_error=-5", "list_error=-1001"}) {
    for (const char* terms : {" ", "gpu, cpu"}) {
      Set("OCL_ICD_DEVICES", terms);
      RemoveCaches();
      Rescript("gpu", {"gpus=1", fault});
      EXPECT_THAT(Steps({"with_devices"}), ElementsAre("[cpu]"));
      EXPECT_THAT(Caches(), SizeIs(1));
      Rescript("gpu", {"gpus=1"});
      EXPECT_THAT(Steps({"with_devices"}), ElementsAre("[gpu cpu]")) << fault << terms;
    }
  }
}

TEST_F(OnDemand, APlatformThatHadNoDeviceIsAskedAgain) {
  Rescript("cpu", {"cpus=1"});
  for (const char* terms : {" ", "gpu, cpu"}) {
    Set("OCL_ICD_DEVICES", terms);
    Rescript("gpu", {});
    WarmUp();
    Rescript("gpu", {"gpus=1"});
    EXPECT_THAT(Steps({"devices=4"}), ::testing::UnorderedElementsAre("mock device", "error -1"));
  }
}

TEST_F(OnDemand, AFailedDeviceQueryInTheHelperIsNotTakenForNoDevice) {
  SKIP_WITHOUT_HELPER();
  Rescript("gpu", {});
  WarmUp();
  // The error occurs only in the first load, which is in the helper process.
  Rescript("gpu", {"gpus=1", "devices_error=-5", "bad_loads=1", "diary=" + Native("diary")});
  EXPECT_THAT(Steps({"use=1"}), ElementsAre("1 devices"));
  EXPECT_EQ(ReadFile(Path("diary")), "++");
}

TEST_F(OnDemand, ADriverThatGivesTheHelperNoPlatformIsLoadedToBeAsked) {
  SKIP_WITHOUT_HELPER();
  Rescript("gpu", {});
  WarmUp();
  Rescript("gpu", {"talk", "list_error=-5"});
  EXPECT_THAT(Steps({"use=1"}), ElementsAre("gpu: loaded", "error -1"));
}

TEST_F(OnDemand, ADriverThatTimesOutInTheHelperIsSkippedInThatRun) {
  SKIP_WITHOUT_HELPER();
  Set("OCL_ICD_GUARD_TIMEOUT", kHangTimeout);
  Rescript("gpu", {"suffix=GPU"});
  WarmUp();
  Rescript("gpu", {"talk", "suffix=GPU", "gpus=1", "on_devices=hang", "bad_loads=1",
                   "diary=" + Native("diary")});
  const Result result = RunBuilt("probe", {"use=1", "lookup=clThingGPU", "use=0", "quit"});
  EXPECT_THAT(Lines(result.out), ElementsAre("error -1", "null", "cpu: loaded", "1 devices"));
  EXPECT_THAT(Lines(result.err),
              ElementsAre(HasSubstr(LibraryFile("mock_gpu") + ", which hangs. Run cldoctor.")));
  EXPECT_THAT(Steps({"use=1"}), ElementsAre("gpu: loaded", "1 devices"));
}

TEST_F(OnDemand, AFailedPlatformQueryIsAskedAgain) {
  Rescript("gpu", {"gpus=1", "vendor_error=-6"});
  Steps({"start"});
  Rescript("gpu", {"gpus=1"});
  EXPECT_THAT(Steps({"answers"}), Each(Not(::testing::StartsWith("903 -6"))));
}

TEST_F(OnDemand, TheCacheHoldsNoPath) {
  WarmUp();
  EXPECT_THAT(ReadFile(Path(Caches().begin()->first)), Not(HasSubstr("mock_")));
}

TEST_F(OnDemand, ADuplicateStaysOne) {
  Write("vendors/twin.icd", Native("mocks/" + LibraryFile("mock_gpu")));
  WarmUp();
  EXPECT_THAT(Steps({"platforms"}), ElementsAre("gpu cpu"));
}

TEST_F(OnDemand, AChildForkedWhileTheChoiceIsMadeStarts) {
  SKIP_ON_WINDOWS("there is no fork");
  Set("OCL_ICD_DEVICES", "gpu");
  Rescript("cpu", {"cpus=1"});
  for (const std::string step : {"on_devices", "on_device_name", "on_extensions"}) {
    RemoveCaches();
    // The loader makes the first two extension queries to accept the platform, and the third to
    // fill the cache.
    Rescript("gpu", {"gpus=1", step + "=interrupt", step == "on_extensions" ? "calm_steps=2" : ""});
    EXPECT_THAT(Steps({"fork_while_starting", "with_devices"}), ElementsAre("[gpu]", "[gpu]"))
        << step;
  }
}

TEST_F(OnDemand, TheGuardCoversADriverThatStartsLate) {
  SKIP_WITHOUT_HELPER();
  for (const char* fault : {"on_list=abort", "on_devices=abort"}) {
    Install("cpu", {"cpus=1", fault});
    WarmUp();
    EXPECT_THAT(Steps({"use=0"}), ElementsAre("gpu: loaded", "2 devices"));
    EXPECT_EQ(Run("prefix/bin/" + ProgramFile("probe"), {"use=1"}, MayDie::kYes).out, "");
    // The first run makes a cache without the crashing driver, and the second run uses that cache.
    for (const char* out : {"gpu: loaded\ngpu\n", "gpu\n"}) {
      const Result result = RunBuilt("probe", {"platforms", "quit"});
      EXPECT_EQ(result.out, out);
      EXPECT_THAT(Lines(result.err), ElementsAre(HasSubstr("cpu.icd, which crashes")));
    }
  }
}

// What a cache depends on. on_demand_host_test.cc has those that need this machine's kernel.

class Dependency : public OnDemand {
 protected:
  void SetUp() override {
    OnDemand::SetUp();
    if (IsSkipped()) return;
    UseSettingsFiles();
    ExpectOneEagerStart();
  }

  void Touch(const std::string& path) const {
    fs::last_write_time(Path(path), fs::last_write_time(Path(path)) - std::chrono::hours(1));
  }
};

TEST_F(Dependency, AnyVariable) {
  for (const char* value : {"0", "1"}) {
    Set("CUDA_VISIBLE_DEVICES", value);
    ExpectOneEagerStart();
  }
  if (!OnWindows()) {
    Set("CUDA_VISIBLE_DEVICES", "");
    ExpectOneEagerStart();
  }
  Unset("CUDA_VISIBLE_DEVICES");
  EXPECT_FALSE(StartsEagerly());
}

TEST_F(Dependency, NotAVariableThatNamesATerminalLoginJobOrRank) {
  for (const char* name : {"PWD",
                           "OLDPWD",
                           "_",
                           "SHLVL",
                           "INVOCATION_ID",
                           "TMUX",
                           "TMUX_PANE",
                           "TERM",
                           "WINDOWID",
                           "SSH_CONNECTION",
                           "SSH_TTY",
                           "SSH_AUTH_SOCK",
                           "XDG_SESSION_ID",
                           "SLURM_JOB_ID",
                           "SLURM_PROCID",
                           "PBS_JOBID",
                           "OMPI_COMM_WORLD_RANK",
                           "PMI_RANK",
                           "PMIX_RANK",
                           "LOCAL_RANK"}) {
    Set(name, "/7");
  }
  EXPECT_FALSE(StartsEagerly());
  Set("SLURM_JOB_GPUS", "1");
  ExpectOneEagerStart();
}

TEST_F(Dependency, ASettingInAFile) {
  Write(UserSettings(), "OCL_ICD_DEVICES = gpu, cpu\n");
  ExpectOneEagerStart();
}

TEST_F(Dependency, TheManifests) {
  Touch("vendors/cpu.icd");
  ExpectOneEagerStart();
  Install("new");
  ExpectOneEagerStart();
}

TEST_F(Dependency, ADriversFile) {
  Touch("mocks/" + LibraryFile("mock_cpu"));
  ExpectOneEagerStart();
}

TEST_F(Dependency, TheFileOfADriverThatWasMissingOrIsNamedWithoutAPath) {
  const std::string path = (OnWindows() ? "prefix/bin/" : "prefix/lib/") + LibraryFile("bare");
  Write("vendors/late.icd", LibraryFile("bare"));
  ExpectOneEagerStart();
  MockAt(path, "late");
  ExpectOneEagerStart();
  Touch(path);
  ExpectOneEagerStart();
  EXPECT_EQ(Platforms(), "gpu cpu late");
}

TEST_F(Dependency, TheProgramAndTheLoader) {
  Copy(Built(ProgramFile("probe")), "prefix/bin/" + ProgramFile("other"));
  EXPECT_TRUE(IsEager(RunBuilt("other", {"platforms"})));
  EXPECT_FALSE(StartsEagerly());
  for (const std::string& file : {"prefix/bin/" + ProgramFile("probe"), LoaderFile()}) {
    Touch(file);
    ExpectOneEagerStart();
  }
}

TEST_F(Dependency, TheLibrariesInTheProgram) {
  SKIP_ON_WINDOWS("the platform cache does not depend on them there");
  Set("PLUG_IN", Mock("plain", {}, "plain"));
  ExpectOneEagerStart();
  EXPECT_TRUE(IsEager(RunBuilt("probe", {"client=PLUG_IN", "platforms"})));
}

TEST_F(Dependency, ADamagedCacheIsReplaced) {
  const std::string cache = Caches().begin()->first;
  const std::string whole = ReadFile(Path(cache));
  std::string flipped = whole;
  flipped[whole.size() / 2] ^= 1;
  std::string newer = whole;
  newer[whole.find('\0') - 1] = '9';
  for (const std::string& content : {std::string(), whole.substr(0, whole.size() - 1), flipped,
                                     newer, whole + std::string(100'000, 'x')}) {
    Write(cache, content);
    ExpectOneEagerStart();
  }
}

TEST_F(Dependency, WhenTheFolderIsFullTheOldestCacheIsRemoved) {
  for (int index = 0; index < 63; ++index) {
    const std::string path = "run/switchyard/platforms-" + std::to_string(index);
    Write(path, "");
    if (index == 17) Touch(path);
  }
  Set("NEW", "1");
  ExpectOneEagerStart();
  EXPECT_THAT(Caches(), SizeIs(64));
  EXPECT_FALSE(fs::exists(Path("run/switchyard/platforms-17")));
  Unset("NEW");
  EXPECT_FALSE(StartsEagerly());
}

TEST_F(Dependency, ADriverThatFailsToLoadIsTriedEachTime) {
  Write("junk", std::string(4096, 'x'));
  Write("vendors/junk.icd", Native("junk"));
  ExpectOneEagerStart();
  EXPECT_THAT(Log("info"), HasSubstr("loading " + Native("junk")));
}

TEST_F(Dependency, ADriverAtARelativePathIsNotCached) {
  SKIP_ON_WINDOWS("a relative path starts from its manifest");
  Write("vendors/cpu.icd", "mocks/" + LibraryFile("mock_cpu"));
  EXPECT_TRUE(StartsEagerly());
  EXPECT_TRUE(StartsEagerly());
}

TEST_F(Dependency, WithNoRuntimeFolderNothingIsWritten) {
  SKIP_WITHOUT_RUNTIME_VARIABLE();
  Set(RuntimeVariable(), Native("absent"));
  EXPECT_TRUE(StartsEagerly());
  Set("OCL_ICD_LOG", "info");
  EXPECT_THAT(RunBuilt("probe", {"start"}).err, HasSubstr("no cache can be kept"));
  EXPECT_FALSE(fs::exists(Path("absent")));
}

TEST_F(OnDemand, AnElevatedProcessKeepsNoCache) {
  if (!OnWindows()) GTEST_SKIP() << "does not apply: only Windows has integrity levels";
  Rename("vendors", "prefix/bin/OpenCL/vendors");
  UseDefaultPlaces();
  ExpectOneEagerStart();
  Describe({"integrity", "12288"});
  EXPECT_TRUE(StartsEagerly());
  EXPECT_TRUE(StartsEagerly());
}

}  // namespace
}  // namespace switchyard::test
