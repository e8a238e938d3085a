// Tests what cldoctor reports and fixes about the libraries that the guard has skipped or suspects.

#include "tests/tools/doctor.h"

namespace switchyard::test {
namespace {

class SkippedByGuard : public Doctor {
 protected:
  void SetUp() override {
    SKIP_WITHOUT_HELPER();
    Unset("OCL_ICD_GUARD");
    Add("good", Mock("good", WithGpu()));
    Add("picky", Mock("picky", {"cpus=1", "kernel", "rivalry=CLASH"}));
    Set("CLASH", "1");
  }

  void LetOneProgramDie() {
    EXPECT_EQ(Run("prefix/bin/" + ProgramFile("probe"), {"with_devices"}, MayDie::kYes).out, "");
    EXPECT_EQ(PlatformsWithDevices(), "[good]");
  }
};

TEST_F(SkippedByGuard, CldoctorsOwnCrashesLeaveNoMark) {
  EXPECT_THAT(Ask({"held_back/*", Problem("fatal", "summary")}),
              ElementsAre(HasSubstr("every OpenCL program")));
  LetOneProgramDie();
}

TEST_F(SkippedByGuard, TheReportSaysWhatAndWhy) {
  LetOneProgramDie();
  EXPECT_THAT(Ask({"held_back/*/program", "held_back/*/library", "held_back/*/verdict",
                   "held_back/*/state"}),
              ElementsAre(HasSubstr("probe"), HasSubstr("mock_picky"), "crashed", "confirmed"));
  EXPECT_THAT(Report(), ContainsRegex("Skipped by the guard confirmed .*picky.* crashes"));
  if (!OnWindows())
    EXPECT_THAT(Report(), StartsWith("OpenCL has 1 usable device, while the guard"));
}

TEST_F(SkippedByGuard, WhatWorksForCldoctorIsReportedButNotFixed) {
  LetOneProgramDie();
  Unset("CLASH");
  EXPECT_THAT(Ask({Problem("held_back", "lasting")}), ElementsAre(HasSubstr("--program=probe")));
  EXPECT_THAT(Report({"fix"}), HasSubstr("nothing was changed"));
  EXPECT_EQ(PlatformsWithDevices(), "[good picky]");
  EXPECT_THAT(Ask({"held_back/*"}), IsEmpty());
}

// A copy of the probe plays the part of the interpreter.
TEST_F(SkippedByGuard, FixDisablesAClashForThatScriptAlone) {
  Unset("CLASH");
  Set("PLUG_IN", Mock("plain", {}, "plain"));
  Add("picky",
      Mock("picky", {"cpus=1", "kernel", "on_list=abort",
                     "only_with_library=" + Native("mocks/" + LibraryFile("mock_plain"))}));
  const std::string python = "prefix/bin/" + ProgramFile("python3");
  Copy(Built(ProgramFile("probe")), python);
  Write("train.py", "");
  Write("plot.py", "");
  const auto train = [&] {
    return Run(python, {"train.py", "client=PLUG_IN", "with_devices"}, MayDie::kYes).out;
  };
  const auto plot = [&] { return Run(python, {"plot.py", "with_devices"}).out; };

  EXPECT_EQ(train(), "");
  EXPECT_THAT(Report({"fix"}), HasSubstr("nothing was changed"));
  EXPECT_EQ(plot(), "[good picky]\n");
  EXPECT_EQ(train(), "");
  EXPECT_EQ(plot(), "[good picky]\n");
  EXPECT_THAT(Ask({Problem("held_back", "summary")}),
              ElementsAre(ContainsRegex("picky.* ended the last 2 runs of train.py")));
  EXPECT_THAT(Report({"fix"}), HasSubstr("for [train.py]"));
  EXPECT_EQ(train(), "[good]\n");
  EXPECT_EQ(plot(), "[good picky]\n");
  EXPECT_THAT(Ask({"held_back/*"}), IsEmpty());
}

TEST_F(SkippedByGuard, TheGuardAndFixKeepTheSameDriverOfAConflict) {
  Unset("CLASH");
  std::filesystem::remove(Path(Vendors() + "picky.icd"));
  std::filesystem::remove(Path(Vendors() + "good.icd"));
  Add("cpu", Mock("cpu", {"cpus=2", "kernel", "rivalry=LLVM"}));
  Add("zgpu", Mock("zgpu", WithGpu({"rivalry=LLVM"})));
  EXPECT_EQ(Run("prefix/bin/" + ProgramFile("probe"), {"with_devices"}, MayDie::kYes).out, "");
  EXPECT_EQ(PlatformsWithDevices(), "[zgpu]");
  EXPECT_THAT(Ask({"held_back/*/state", "conflicts/*/second"}),
              ElementsAre("confirmed", HasSubstr("mock_cpu")));
  EXPECT_THAT(Report({"fix"}), HasSubstr("OCL_ICD_DRIVERS_DISABLE = cpu.icd"));
  Set("OCL_ICD_GUARD", "off");
  EXPECT_EQ(PlatformsWithDevices(), "[zgpu]");
}

TEST_F(SkippedByGuard, ASuspectIsForgottenWithItsDriver) {
  LetOneProgramDie();
  std::filesystem::remove(Path(Vendors() + "picky.icd"));
  EXPECT_THAT(Ask({"held_back/*/state"}), ElementsAre("not_tried"));
  std::filesystem::remove(Path("mocks/" + LibraryFile("mock_picky")));
  EXPECT_THAT(Ask({"held_back/*"}), IsEmpty());
}

TEST_F(SkippedByGuard, AProgramInWhichItStillFailsDoesNotDieAgain) {
  LetOneProgramDie();
  Unset("CLASH");
  Report();
  Set("CLASH", "1");
  EXPECT_EQ(PlatformsWithDevices(), "[good]");
}

// A user may mend something that the platform cache does not depend on, and then run cldoctor to
// see the result.
TEST_F(Doctor, ProgramsThatStartOnDemandNextSeeWhatItSaw) {
  Set("OCL_ICD_START", "on-demand");
  AddGood();
  Add("grown", Mock("grown", {"cpus=1", "kernel"}));
  EXPECT_THAT(PlatformsWithDevices(), HasSubstr("[good grown]"));
  EXPECT_THAT(Caches(), Not(IsEmpty()));
  EXPECT_EQ(JsonReport().Select("platforms/*/devices/*").size(), 2U);
  EXPECT_THAT(Caches(), IsEmpty());
}

}  // namespace
}  // namespace switchyard::test
