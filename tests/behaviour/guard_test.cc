// The guard, on every subject.

#include "tests/behaviour/guard_fixture.h"

namespace switchyard::test {
namespace {

namespace fs = std::filesystem;
using ::testing::SizeIs;

TEST_F(Guard, AHealthyStartMakesNoChildAndLeavesNothing) {
  ExpectSilence("[good]");
  EXPECT_EQ(Loads(), 1);
  EXPECT_THAT(FilesIn(RuntimeFolder()), IsEmpty());
  EXPECT_THAT(FilesIn(StateFolder()), IsEmpty());
}

// The driver's step, and what it does there.
class GuardAgainst : public Guard,
                     public ::testing::WithParamInterface<std::tuple<const char*, const char*>> {
 protected:
  void SetUp() override {
    Guard::SetUp();
    const auto [step, fault] = GetParam();
    hangs_ = fault == std::string("hang");
    if (OnWindows() && step == std::string("on_load") && fault == std::string("crash")) {
      GTEST_SKIP() << "does not apply: Windows catches a crash in DllMain, and fails the load";
    }
    Install("bad", {"cpus=1", "tells_hang", std::string(step) + "=" + fault});
    if (hangs_) Set("OCL_ICD_GUARD_TIMEOUT", "2");
  }

  std::string Words() const { return hangs_ ? "bad.icd, which hangs" : "bad.icd, which crashes"; }

  bool hangs_ = false;
};

TEST_P(GuardAgainst, TheNextRunWorks) {
  // As a user ends a program that hangs.
  ExpectDeath(hangs_ ? Strings{"quit_once_hung", "with_devices"} : Strings{"with_devices"});
  ExpectHeldBack(Words());
  Loads();
  ExpectHeldBack(Words());
  EXPECT_EQ(Loads(), 1);
}

TEST_P(GuardAgainst, WithAlwaysTheFirstRunWorks) {
  Set("OCL_ICD_GUARD", "always");
  ExpectHeldBack(Words());
}

INSTANTIATE_TEST_SUITE_P(, GuardAgainst,
                         ::testing::Combine(::testing::Values("on_load", "on_list", "on_devices"),
                                            ::testing::Values("crash", "abort", "hang")));

TEST_F(Guard, TheProgramsOwnFirstDeviceQueryIsCovered) {
  Set("OCL_ICD_PLATFORM_SORT", "none");
  Install("bad", {"on_devices=abort"});
  EXPECT_THAT(Probe({"platforms"}), ElementsAre("bad good"));
  ExpectDeath();
  ExpectHeldBack("bad.icd");
}

TEST_F(Guard, TheStaticLibraryHasItToo) {
  Install("bad", {"on_list=abort"});
  if (OnWindows()) {
    // This program has Wine's own token, which is elevated, and so ignores OCL_ICD_VENDORS.
    fs::create_directories(Path("prefix/bin/OpenCL"));
    fs::rename(Path("vendors"), Path("prefix/bin/OpenCL/vendors"));
  }
  ExpectDeath({"with_devices"}, "static_probe");
  ExpectHeldBack("bad.icd", "[good]", "static_probe");
}

TEST_F(Guard, LayersAndSeveralAtOnceShareTheOneLine) {
  Install("bad", {"on_list=abort"});
  Install("worse", {"on_list=exit"});
  Write("layers/spy.lay", Layer("spy", {"on_init=abort"}));
  Set("OPENCL_LAYERS", Layer("fine"));
  ExpectDeath();
  const Result result = Start({"finish"});
  EXPECT_THAT(Lines(result.out), ElementsAre("fine: clFinish", "good: clFinish"));
  EXPECT_THAT(Lines(result.err),
              ElementsAre(::testing::ContainsRegex("bad.icd.*worse.icd.*spy.lay.*cldoctor")));
}

TEST_F(Guard, OfTwoThatFailTogetherTheGpuStays) {
  // The child dies in the later one, which has the GPU.
  Install("cpu", {"cpus=2", "rivalry=LLVM"});
  Install("good", {"gpus=1", "rivalry=LLVM"});
  ExpectDeath();
  ExpectHeldBack("cpu.icd");
}

TEST_F(Guard, AFailureThatTheChildDoesNotRepeatHoldsNothingBack) {
  Install("moody", {"cpus=1", "on_list=abort", "diary=" + Native("moods"), "bad_loads=2"});
  ExpectDeath();
  ExpectSilence("[good moody]");
  EXPECT_THAT(FilesIn(StateFolder()), IsEmpty());
}

TEST_F(Guard, ADoubtIsClearedByOneChild) {
  Install("slow", {"on_list=hang", "tells_hang", "diary=" + Native("moods"), "bad_loads=1"});
  ExpectDeath({"quit_once_hung", "with_devices"});
  Loads();
  ExpectSilence("[good]");
  EXPECT_EQ(Loads(), 2);
  ExpectSilence("[good]");
  EXPECT_EQ(Loads(), 1);
  EXPECT_THAT(FilesIn(RuntimeFolder()), IsEmpty());
}

TEST_F(Guard, AMendedDriverComesBack) {
  Install("mended", {"cpus=1", "on_list=abort"});
  ExpectDeath();
  ExpectHeldBack("mended.icd");
  Install("mended", {"cpus=1"});
  ExpectSilence("[good mended]");
  EXPECT_THAT(FilesIn(StateFolder()), IsEmpty());
}

TEST_F(Guard, ADriverThatIsNamedWithoutAPathComesBackToo) {
  const std::string path = (OnWindows() ? "prefix/bin/" : "prefix/lib/") + LibraryFile("bare");
  MockAt(path, "mended", {"cpus=1", "on_list=abort"});
  Write("vendors/mended.icd", LibraryFile("bare"));
  ExpectDeath();
  ExpectHeldBack("mended.icd");
  MockAt(path, "mended", {"cpus=1"});
  ExpectSilence("[good mended]");
}

TEST_F(Guard, ANewVersionThatStillCrashesEndsNoProgram) {
  Install("bad", {"on_list=abort"});
  ExpectDeath();
  ExpectHeldBack("bad.icd");
  Install("bad", {"on_devices=abort"});
  ExpectHeldBack("bad.icd");
}

TEST_F(Guard, OneProgramsDeathSparesAllOthers) {
  Install("bad", {"on_list=abort"});
  ExpectDeath({"with_devices"}, "editor");
  for (const char* program : {"viewer", "editor", "player"})
    ExpectHeldBack("bad.icd", "[good]", program);
}

TEST_F(Guard, OneProgramsVerdictHidesNothingFromAnother) {
  // The variable stands for a library in the one program that clashes with the driver.
  Install("picky", {"cpus=1", "rivalry=CLASH"});
  const auto as_editor = [&](auto run) {
    Set("CLASH", "1");
    run();
    Unset("CLASH");
  };
  as_editor([&] { ExpectDeath({"with_devices"}, "editor"); });
  ExpectSilence("[good picky]", "viewer");
  as_editor([&] { ExpectHeldBack("picky.icd", "[good]", "editor"); });
  ExpectSilence("[good picky]", "viewer");
  Loads();
  ExpectSilence("[good picky]", "viewer");
  EXPECT_EQ(Loads(), 1);
}

TEST_F(Guard, ADamagedVerdictIsIgnored) {
  Install("bad", {"on_list=abort"});
  ExpectDeath();
  ExpectHeldBack("bad.icd");
  ASSERT_THAT(FilesIn(StateFolder()), SizeIs(1));
  const std::string record = fs::relative(FilesIn(StateFolder())[0], Path(""));
  std::string content = ReadFile(Path(record));
  content[content.size() - 2] ^= 1;
  Write(record, content);
  ExpectDeath();
  ExpectHeldBack("bad.icd");
}

TEST_F(Guard, RecordsAreBoundedInNumber) {
  for (int index = 0; index < 200; ++index) {
    Write(StateFolder() + "/verdict-" + std::to_string(index), "");
    Write(RuntimeFolder() + "/doubt-" + std::to_string(index), "");
  }
  Install("bad", {"on_list=abort"});
  ExpectDeath();
  ExpectHeldBack("bad.icd");
  EXPECT_LE(FilesIn(StateFolder()).size(), OnWindows() ? 128U : 64U);
  EXPECT_LE(FilesIn(RuntimeFolder()).size(), OnWindows() ? 128U : 64U);
}

TEST_F(Guard, OffWritesNothingAndHoldsNothingBack) {
  Install("bad", {"on_list=abort"});
  Set("OCL_ICD_GUARD", "off");
  ExpectDeath();
  EXPECT_THAT(FilesIn(RuntimeFolder()), IsEmpty());
  Set("OCL_ICD_GUARD", "always");
  ExpectHeldBack("bad.icd");
  Set("OCL_ICD_GUARD", "off");
  ExpectDeath();
}

TEST_F(Guard, WithNoRuntimeFolderNothingIsWritten) {
  SKIP_ON_WINDOWS("Wine always sets LOCALAPPDATA");
  Install("bad", {"on_list=abort"});
  Set("XDG_RUNTIME_DIR", Native("absent"));
  ExpectDeath();
  EXPECT_FALSE(fs::exists(Path("absent")));
  Unset("XDG_RUNTIME_DIR");
  ExpectDeath();
  ExpectDeath();
  Set("OCL_ICD_GUARD", "always");
  ExpectHeldBack("bad.icd");
  EXPECT_FALSE(fs::exists(Path("home")));
}

}  // namespace
}  // namespace switchyard::test
