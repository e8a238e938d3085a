// Tests the guard on every build of the loader that can start a helper process.

#include "tests/behaviour/guard_fixture.h"

namespace switchyard::test {
namespace {

namespace fs = std::filesystem;
using ::testing::SizeIs;

TEST_F(Guard, AHealthyStartMakesNoHelperAndLeavesNothing) {
  ExpectSilence("[good]");
  EXPECT_EQ(Loads(), 1);
  EXPECT_THAT(StateFiles(), IsEmpty());
}

// The parameters are the step in which the driver misbehaves, and how it misbehaves.
class GuardAgainst : public Guard,
                     public ::testing::WithParamInterface<std::tuple<const char*, const char*>> {
 protected:
  void SetUp() override {
    Guard::SetUp();
    if (IsSkipped()) return;
    const auto [step, fault] = GetParam();
    hangs_ = fault == std::string("hang");
    if (OnWindows() && step == std::string("on_load") && fault == std::string("crash")) {
      GTEST_SKIP() << "does not apply: Windows catches a crash in DllMain, and fails the load";
    }
    Install("bad", {"cpus=1", "tells_hang", std::string(step) + "=" + fault});
    if (hangs_) Set("OCL_ICD_GUARD_TIMEOUT", kHangTimeout);
  }

  std::string Words() const { return hangs_ ? "bad.icd, which hangs" : "bad.icd, which crashes"; }

  bool hangs_ = false;
};

TEST_P(GuardAgainst, LaterRunsWorkAndAMendedDriverIsBackAtOnce) {
  // If the driver hangs, the program quits, as if a user had ended it.
  ExpectDeath(hangs_ ? Strings{"quit_once_hung", "with_devices"} : Strings{"with_devices"});
  ExpectSkippedByGuard(Words());
  if (!hangs_) ExpectSkippedByGuard(Words());
  // This mends the driver without changing any of the driver's files.
  Write("calm", "yes");
  Unset("OCL_ICD_GUARD_TIMEOUT");
  ExpectSilence(OnWindows() ? "[bad good]" : "[good bad]");
  EXPECT_THAT(StateFiles(), IsEmpty());
}

TEST_P(GuardAgainst, WithAlwaysTheFirstRunWorks) {
  Set("OCL_ICD_GUARD", "always");
  ExpectSkippedByGuard(Words());
}

INSTANTIATE_TEST_SUITE_P(, GuardAgainst,
                         ::testing::Combine(::testing::Values("on_load", "on_list", "on_devices"),
                                            ::testing::Values("crash", "abort", "hang")));

TEST_F(Guard, TheProgramsOwnFirstDeviceQueryIsCovered) {
  Set("OCL_ICD_PLATFORM_SORT", "none");
  Install("bad", {"on_devices=abort"});
  EXPECT_THAT(Probe({"platforms"}), ElementsAre("bad good"));
  ExpectDeath();
  ExpectSkippedByGuard("bad.icd");
}

TEST_F(Guard, TheHelperAsksForNamesOnlyWhereTheStartDoes) {
  Install("nameless", {"cpus=1", "on_device_name=abort"});
  Set("OCL_ICD_DEVICES", "gpu, cpu");
  ExpectDeath();
  ExpectSkippedByGuard("nameless.icd");
  Unset("OCL_ICD_DEVICES");
  ExpectSilence("[good nameless]");
}

TEST_F(Guard, OnWindowsTheStaticLibraryHasItToo) {
  if (!OnWindows()) GTEST_SKIP() << "does not apply: on Linux the static library has no helper";
  Install("bad", {"on_list=abort"});
  // This program is elevated, like the tools, and so ignores OCL_ICD_VENDORS.
  Rename("vendors", "prefix/bin/OpenCL/vendors");
  ExpectDeath({"with_devices"}, "static_probe");
  ExpectSkippedByGuard("bad.icd", "[good]", "static_probe");
}

TEST_F(Guard, OnLinuxTheStaticLibraryStartsNothingAndLeavesNothing) {
  SKIP_ON_WINDOWS("there it has the guard");
  Set("OCL_ICD_GUARD", "always");
  ExpectSilence("[good]", "static_probe");
  EXPECT_EQ(Loads(), 1);
  EXPECT_FALSE(fs::exists(Path(StateFolder())));
}

TEST_F(Guard, LayersAndSeveralAtOnceShareOneWarning) {
  Install("bad", {"on_list=abort"});
  Install("worse", {"on_list=crash"});
  Write("layers/spy.lay", Layer("spy", {"on_init=abort"}));
  Set("OPENCL_LAYERS", Layer("fine"));
  ExpectDeath();
  const Result result = Start({"finish"});
  EXPECT_THAT(Lines(result.out), ElementsAre("fine: clFinish", "good: clFinish"));
  EXPECT_THAT(Lines(result.err),
              ElementsAre(ContainsRegex("bad.icd.*worse.icd.*spy.lay.*cldoctor")));
}

TEST_F(Guard, OfTwoThatFailTogetherTheGpuStays) {
  // The helper process crashes in the later driver, which has the GPU.
  Install("cpu", {"cpus=2", "rivalry=LLVM"});
  Install("good", {"gpus=1", "rivalry=LLVM"});
  ExpectDeath();
  ExpectSkippedByGuard("cpu.icd");
  ExpectSkippedByGuard("cpu.icd");
}

TEST_F(Guard, ACrashThatDoesNotRecurSkipsNothing) {
  Install("moody", {"cpus=1", "on_list=abort", "diary=" + Native("moods"), "bad_loads=2"});
  ExpectDeath();
  ExpectSilence("[good moody]");
  EXPECT_THAT(StateFiles(), IsEmpty());
}

TEST_F(Guard, AnInterruptCostsOneHelper) {
  Interrupt();
  Loads();
  ExpectSilence("[good]");
  EXPECT_EQ(Loads(), 2);
  ExpectSilence("[good]");
  EXPECT_EQ(Loads(), 1);
  EXPECT_THAT(StateFiles(), IsEmpty());
}

TEST_F(Guard, ASuspectThatThisStartWouldNotLoadCostsNothing) {
  Interrupt();
  Loads();
  Set("OCL_ICD_DRIVERS_DISABLE", "waiter");
  ExpectSilence("[good]");
  EXPECT_EQ(Loads(), 1);
}

TEST_F(Guard, ASlowDriverIsSkippedOnlyUnderATimeoutAndOnlyInThatRun) {
  Interrupt();
  Install("waiter", {"cpus=1", "on_list=wait"});
  Write("busy", "");
  Set("OCL_ICD_GUARD_TIMEOUT", kHangTimeout);
  ExpectSkippedByGuard("waiter.icd, which hangs");
  Unset("OCL_ICD_GUARD_TIMEOUT");
  Install("waiter", {"cpus=1", "on_list=slow"});
  ExpectSilence("[good waiter]");
}

TEST_F(Guard, AHelperThatIsKilledOrExitsProvesNothing) {
  Install("bad", {"on_devices=abort"});
  Set("OCL_ICD_GUARD", "always");
  for (const std::string fault : {"kill", "exit"}) {
    fs::remove(Path("moods"));
    // The helper process still gets past this driver, to the driver that does crash.
    Install("moody", {"cpus=1", "on_list=" + fault, "diary=" + Native("moods"), "bad_loads=1"});
    ExpectSkippedByGuard("bad.icd", "[good moody]");
  }
}

TEST_F(Guard, AnExitCountsWhereTheProgramHasEndedAndOnlyWhileItsCauseLasts) {
  Install("quitter", {"cpus=1", "on_list=exit", "only_with_variable=QUIT"});
  Set("QUIT", "1");
  ExpectDeath();
  ExpectSkippedByGuard("quitter.icd, which crashes (exit code 0)");
  ExpectSkippedByGuard("quitter.icd");
  Unset("QUIT");
  ExpectSilence("[good quitter]");
}

TEST_F(Guard, ARuntimeThatTheProgramHasStartedIsNoCauseToSkip) {
  Set("RUNTIME", Mock("runtime", {}, "client"));
  Install("sharer", {"cpus=1", "runtime=" + Native("mocks/" + LibraryFile("mock_runtime"))});
  Interrupt("other");
  Loads();
  ExpectSilence("[good sharer]", "probe", {"client=RUNTIME", "use_runtime"});
  EXPECT_EQ(Loads(), 2);
}

TEST_F(Guard, TheHelperFindsTheDllsThatTheProgramDoes) {
  if (!OnWindows()) GTEST_SKIP() << "does not apply: only Windows has SetDllDirectory";
  Copy(Built("client.dll"), "bundle/first.dll");
  Copy(Built("client.dll"), "prefix/bin/second.dll");
  Install("one", {"cpus=1", "runtime=first.dll"});
  Install("two", {"cpus=1", "runtime=second.dll"});
  Set("BUNDLE", Native("bundle"));
  const Strings steps = {"dll_folder=BUNDLE"};
  Interrupt("probe", steps);
  Loads();
  ExpectSilence("[good one two]", "probe", steps);
  EXPECT_EQ(Loads(), 2);
}

TEST_F(Guard, OneProgramsCrashProtectsAllOthers) {
  Install("bad", {"on_list=abort"});
  ExpectDeath({"with_devices"}, "editor");
  for (const char* program : {"viewer", "editor", "player"})
    ExpectSkippedByGuard("bad.icd", "[good]", program);
}

TEST_F(Guard, OneProgramsVariableHidesNothingFromAnother) {
  Install("picky", {"cpus=1", "on_list=abort", "only_with_variable=UPSET"});
  const auto as_editor = [&](auto run) {
    Set("UPSET", "1");
    run();
    Unset("UPSET");
  };
  as_editor([&] { ExpectDeath({"with_devices"}, "editor"); });
  ExpectSilence("[good picky]", "viewer");
  as_editor([&] { ExpectSkippedByGuard("picky.icd", "[good]", "editor"); });
  ExpectSilence("[good picky]", "viewer");
  Loads();
  ExpectSilence("[good picky]", "viewer");
  EXPECT_EQ(Loads(), 1);
}

// A copy of the probe plays the part of the interpreter.
TEST_F(Guard, AClashWithOneScriptIsToldFromItsThirdRunAndHidesNothing) {
  Set("PLUG_IN", Mock("plain", {}, "plain"));
  Install("picky", {"cpus=1", "on_list=abort",
                    "only_with_library=" + Native("mocks/" + LibraryFile("mock_plain"))});
  const Strings clashing = {"train.py", "client=PLUG_IN", "with_devices"};
  for (int run = 1; run <= 3; ++run) {
    const Result result = Start(clashing, "python3");
    EXPECT_EQ(result.out, "");
    EXPECT_EQ(result.err.find("the last 2 runs of this program ended inside") != std::string::npos,
              run == 3)
        << result.err;
    ExpectSilence("[good picky]", "python3", {"plot.py"});
  }
  // One successful run resets the count of failed runs.
  Write("calm", "yes");
  EXPECT_EQ(Start(clashing, "python3").out, "[good picky]\n");
  ExpectSilence("[good picky]", "python3", {"train.py", "client=PLUG_IN"});
}

TEST_F(Guard, DamagedFilesAreIgnored) {
  Interrupt();
  ASSERT_THAT(StateFiles(), SizeIs(1));
  Write(ToUtf8(StateFiles()[0]), "junk");
  Loads();
  ExpectSilence("[good]");
  EXPECT_EQ(Loads(), 1);
  EXPECT_THAT(StateFiles(), IsEmpty());
}

TEST_F(Guard, ItsFilesAreBoundedInNumber) {
  for (int index = 0; index < 200; ++index) {
    for (const char* kind : {"/mark-", "/suspect-"})
      Write(StateFolder() + kind + std::to_string(index), "");
  }
  Install("bad", {"on_list=abort"});
  ExpectDeath();
  ExpectSkippedByGuard("bad.icd");
  EXPECT_THAT(StateFiles(), SizeIs(64));
}

TEST_F(Guard, OffWritesNothingAndSkipsNothing) {
  Install("bad", {"on_list=abort"});
  Set("OCL_ICD_GUARD", "off");
  ExpectDeath();
  EXPECT_THAT(StateFiles(), IsEmpty());
  Set("OCL_ICD_GUARD", "always");
  ExpectSkippedByGuard("bad.icd");
  Set("OCL_ICD_GUARD", "off");
  ExpectDeath();
}

TEST_F(Guard, WithNoRuntimeFolderNothingIsWritten) {
  SKIP_WITHOUT_RUNTIME_VARIABLE();
  Install("bad", {"on_list=abort"});
  Set(RuntimeVariable(), Native("absent"));
  ExpectDeath();
  EXPECT_FALSE(fs::exists(Path("absent")));
  Unset(RuntimeVariable());
  ExpectDeath();
  ExpectDeath();
  Set("OCL_ICD_GUARD", "always");
  ExpectSkippedByGuard("bad.icd");
  EXPECT_FALSE(fs::exists(Path("home")));
}

using GuardWithoutHelper = Machine;

TEST_F(GuardWithoutHelper, EveryDriverIsLoaded) {
  if (HasHelper()) GTEST_SKIP() << "does not apply: this subject starts its helper";
  Install("good", {"gpus=1"});
  Set("OCL_ICD_GUARD", "always");
  EXPECT_EQ(Platforms(), "good");
}

// This is the only part of the helper process that can be tested under qemu.
TEST_F(GuardWithoutHelper, TheDynamicLinkerCanRunTheLibrary) {
  if (Kind() != "qemu") GTEST_SKIP() << "does not apply: the other cases cover this subject";
  Strings command = Emulator();
  for (const auto& file : fs::directory_iterator(command.back() + "/lib")) {
    if (file.path().filename().string().starts_with("ld-linux"))
      command.push_back(ToUtf8(file.path()));
  }
  command.push_back(Native(LoaderFile()));
  const Result result = RunOnHost(command);
  EXPECT_EQ(result.status, 2);
  EXPECT_THAT(result.err, HasSubstr("is a library"));
}

}  // namespace
}  // namespace switchyard::test
