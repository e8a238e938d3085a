// What cldoctor's report says of settings and of the choice of devices.

#include "tests/tools/doctor.h"

namespace switchyard::test {
namespace {

class SettingsReport : public Doctor {
 protected:
  void SetUp() override {
    Add("a", Mock("a", WithGpu({"cpus=1", "named_devices"})));
    Add("b", Mock("b", {"cpus=1", "named_devices", "icd2", "kernel"}));
  }

  static Strings Devices(const Json& report, const std::string& path) {
    return report.Rows(path, {"number", "name"});
  }

  // Runs the lasting command as a user would paste it.
  std::string AfterLastingFix(const std::string& cause, int status) {
    const Result result = Shell(Ask({Problem(cause, "lasting")}, status).at(0));
    EXPECT_EQ(result.status, 0) << result.err;
    return PlatformsWithDevices();
  }
};

TEST_F(SettingsReport, DevicesKeepTheirNumbersUnderAChoice) {
  const Json before = JsonReport();
  EXPECT_THAT(Devices(before, "platforms/*/devices/*"),
              ElementsAre("0:0 a-gpu0", "0:1 a-cpu0", "1:0 b-cpu0"));
  EXPECT_THAT(Devices(before, "hidden_devices/*"), IsEmpty());
  Write(UserSettings(), "OCL_ICD_DEVICES = 1:0, gpu\n");
  const Json after = JsonReport();
  EXPECT_THAT(Devices(after, "platforms/*/devices/*"), ElementsAre("1:0 b-cpu0", "0:0 a-gpu0"));
  EXPECT_THAT(Devices(after, "hidden_devices/*"), ElementsAre("0:1 a-cpu0"));
  EXPECT_THAT(Report(), AllOf(StartsWith("OpenCL has 2 usable devices"),
                              HasSubstr("1:0 CPU: b-cpu0 (runs a kernel)"),
                              HasSubstr("Hidden by OCL_ICD_DEVICES 0:1 CPU: a-cpu0"),
                              HasSubstr("switchyard.conf:1")));
}

TEST_F(SettingsReport, AChoiceThatMatchesNothingListsWhatExists) {
  Write(UserSettings(), "OCL_ICD_DEVICES = *H100*\n");
  const Json report = JsonReport(1);
  Strings causes = report.Texts({"problems/*/cause"});
  std::erase(causes, "no_loader");
  EXPECT_THAT(causes, ElementsAre("no_device_chosen"));
  EXPECT_THAT(report.Text(Problem("no_device_chosen", "fix")),
              HasSubstr("0:0 GPU: a-gpu0; 0:1 CPU: a-cpu0; 1:0 CPU: b-cpu0"));
  if (!OnWindows()) EXPECT_EQ(AfterLastingFix("no_device_chosen", 1), "[a b]");
}

TEST_F(SettingsReport, EachValueHasItsSource) {
  Write(UserSettings(), "OCL_ICD_PLATFORM_SORT = none\n\n[editor]\nOCL_ICD_DEVICES = gpu\n");
  Set("OCL_ICD_PLATFORM_SORT", "devices");
  const auto count_and_settings = [&](const Strings& options) {
    const Json report = JsonReport(0, options);
    Strings rows = {report.Text("usable_devices")};
    for (const std::string name : {"OCL_ICD_DEVICES", "OCL_ICD_PLATFORM_SORT"}) {
      for (const std::string& row :
           report.Rows("settings/name=" + name, {"value", "state", "line", "section"}))
        rows.push_back(row);
    }
    return rows;
  };
  EXPECT_THAT(count_and_settings({}), ElementsAre("3", "gpu for_other_programs 4 editor",
                                                  "devices in_force 0 ", "none overridden 1 "));
  EXPECT_THAT(
      count_and_settings({"--program=editor"}),
      ElementsAre("1", "gpu in_force 4 editor", "devices in_force 0 ", "none overridden 1 "));
}

TEST_F(SettingsReport, AProgramIsJudgedByItsOwnSection) {
  Write(UserSettings(), "[probe]\nOCL_ICD_DEVICES = accelerator\n");
  EXPECT_THAT(Report({"--", Native("prefix/bin/" + ProgramFile("probe")), "start"}),
              HasSubstr("With the settings for [probe]: OpenCL has no usable device."));
}

TEST_F(SettingsReport, ABadLineHasItsFileLineAndCause) {
  Write(UserSettings(), "# Note\nOCL_ICD_DEVICE = \x1b[2Jgpu\nOCL_ICD_PLATFORM_SORT = gpu\n");
  EXPECT_THAT(Ask({Problem("bad_line", "summary"), Problem("bad_line", "fix")}),
              ElementsAre(HasSubstr("switchyard.conf:2: OCL_ICD_DEVICE: there is no setting"),
                          HasSubstr("switchyard.conf:3: OCL_ICD_PLATFORM_SORT: unknown value"),
                          HasSubstr("closest name is OCL_ICD_DEVICES"), HasSubstr("Correct")));
  EXPECT_THAT(Report(), Not(HasSubstr("\x1b")));
}

TEST_F(SettingsReport, AFileThatNotepadOrPowerShellSpoiltIsNamed) {
  UseSettingsFiles();
  Write(UserSettings(), std::string("\xFF\xFE#\0", 4));
  EXPECT_THAT(Ask({Problem("bad_settings_file", "summary")}), ElementsAre(HasSubstr("UTF-16")));
  std::filesystem::remove(Path(UserSettings()));
  Write(UserSettings() + ".txt", "OCL_ICD_DEVICES = gpu\n");
  EXPECT_THAT(Ask({Problem("misnamed", "fix")}), ElementsAre("Call it switchyard.conf:"));
  if (!OnWindows()) EXPECT_EQ(AfterFix("misnamed", 0), "[a]");
}

TEST_F(SettingsReport, AdviceLeadsWithTheLastingCommand) {
  Add("acme", Mock("acme", {"on_list=crash"}));
  Add("idle", Mock("idle"));
  EXPECT_THAT(Report(), ContainsRegex("cldoctor[^ ]* fix Or, for this shell only: .*DISABLE"));
  EXPECT_THAT(Ask({Problem("fatal", "variable"), Problem("fatal", "value")}),
              ElementsAre("OCL_ICD_DRIVERS_DISABLE", "acme.icd"));
  if (OnWindows()) return;
  EXPECT_EQ(AfterLastingFix("fatal", 0), "[a b]");
  Shell(Ask({"notes/cause=no_device/lasting"}).at(0));
  EXPECT_EQ(Platforms(), "a b");
  Set("PATH", Native("prefix/bin") + ":/usr/bin:/bin");
  Write(UserSettings(), "");
  EXPECT_THAT(Ask({Problem("fatal", "lasting")}), ElementsAre("cldoctor fix"));
}

TEST_F(SettingsReport, ADriversOwnVariableIsKeptForTheNextLogin) {
  SKIP_ON_WINDOWS("Rusticl's row is for Linux");
  Add("rusticl",
      MockAt("mocks/libRusticlOpenCL.so.1", "r", {"cpus=1", "enabled_by=RUSTICL_ENABLE"}));
  Shell(Ask({"notes/cause=device_not_enabled/lasting"}).at(0));
  EXPECT_EQ(Shell(". ~/.profile && prefix/bin/probe with_devices").out, "[a b r]\n");
}

}  // namespace
}  // namespace switchyard::test
