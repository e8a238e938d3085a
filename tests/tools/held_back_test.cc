// cldoctor and the guard's verdicts.

#include "tests/tools/doctor.h"

namespace switchyard::test {
namespace {

class HeldBack : public Doctor {
 protected:
  void SetUp() override {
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

TEST_F(HeldBack, CldoctorsOwnCrashesLeaveNoMark) {
  EXPECT_THAT(Ask(".held_back[], " + Problem("fatal") + ".summary"),
              ElementsAre(HasSubstr("every OpenCL program")));
  LetOneProgramDie();
}

TEST_F(HeldBack, TheReportSaysWhatAndWhy) {
  LetOneProgramDie();
  EXPECT_THAT(Ask(".held_back[] | .program, .library, .verdict, .state"),
              ElementsAre(HasSubstr("probe"), HasSubstr("mock_picky"), "crashed", "confirmed"));
  EXPECT_THAT(Report(), ContainsRegex("Held back by the guard confirmed .*picky.* crashes"));
  if (!OnWindows())
    EXPECT_THAT(Report(), StartsWith("OpenCL has 1 usable device, while the guard"));
}

TEST_F(HeldBack, AVerdictThatCldoctorCannotRepeatIsTriedAgain) {
  LetOneProgramDie();
  Unset("CLASH");
  EXPECT_EQ(PlatformsWithDevices(), "[good]");
  EXPECT_THAT(Ask(Problem("held_back") + ".lasting"), ElementsAre(HasSubstr("--program=probe")));
  EXPECT_EQ(PlatformsWithDevices(), "[good picky]");
  EXPECT_THAT(Ask(".held_back[]"), IsEmpty());
}

TEST_F(HeldBack, AVerdictGoesWithItsDriver) {
  LetOneProgramDie();
  std::filesystem::remove(Path(Vendors() + "picky.icd"));
  EXPECT_THAT(Ask(".held_back[].state"), ElementsAre("not_tried"));
  std::filesystem::remove(Path("mocks/" + LibraryFile("mock_picky")));
  EXPECT_THAT(Ask(".held_back[]"), IsEmpty());
}

TEST_F(HeldBack, AProgramInWhichItStillFailsDoesNotDieAgain) {
  LetOneProgramDie();
  Unset("CLASH");
  Report();
  Set("CLASH", "1");
  EXPECT_EQ(PlatformsWithDevices(), "[good]");
}

// The user may have mended something that no record depends on, and runs cldoctor to see.
TEST_F(Doctor, ProgramsThatStartOnDemandNextSeeWhatItSaw) {
  Set("OCL_ICD_START", "on-demand");
  AddGood();
  Add("locked", Mock("locked", {"cpus=1", "kernel", "needs_file=" + Native("node")}));
  EXPECT_THAT(PlatformsWithDevices(), HasSubstr("[good]"));
  Write("node", "");
  EXPECT_THAT(PlatformsWithDevices(), HasSubstr("[good]"));
  EXPECT_THAT(Ask("[.platforms[].devices[]] | length"), ElementsAre("2"));
  EXPECT_THAT(Records(), IsEmpty());
  EXPECT_THAT(PlatformsWithDevices(), HasSubstr("[good locked]"));
}

}  // namespace
}  // namespace switchyard::test
