// Tests `cldoctor -- PROGRAM`, which reads the start-up report that the loader inside the program
// writes.

#include "absl/strings/str_cat.h"
#include "tests/tools/doctor.h"

namespace switchyard::test {
namespace {

using StartupReport = Doctor;

TEST_F(StartupReport, ASharedOrStaticLoaderTellsWhatItFound) {
  AddGood();
  Add("idle", Mock("idle"));
  Copy(Built(ProgramFile("static_probe")), "prefix/bin/" + ProgramFile("static_probe"));
  for (const std::string name : {"probe", "static_probe"}) {
    const std::string program = Native("prefix/bin/" + ProgramFile(name));
    const Json report = JsonReport(0, {"--", program, "platforms"});
    // Only the probe is told that it is not elevated.
    if (name == "static_probe" && OnWindows() && IsElevated()) {
      EXPECT_THAT(report.Texts({"program/accounts/*/loader", Problem("no_account", "fix")}),
                  ElementsAre(HasSubstr("elevated")));
      continue;
    }
    EXPECT_THAT(
        report.Texts({"program/sight", "program/loader/name", "program/accounts/*/loader",
                      "program/accounts/*/drivers/*/verdict", "program/accounts/*/devices/*"}),
        ElementsAre("seen", "Switchyard", name == "probe" ? Native(LoaderFile()) : program, "ok",
                    "ok", "mock device"));
    EXPECT_THAT(CausesIn(report), IsEmpty());
    EXPECT_EQ(RunBuilt("cldoctor", {"--quiet", "--", program, "platforms"}).out,
              program + " gets Switchyard, and 1 device.\n");
  }
}

TEST_F(StartupReport, ABundledPrefixNamesAMissingDriverOrSelectsIt) {
  AddGood();
  const std::string bin = "bundle/bin/";
  const std::string settings = OnWindows() ? bin + "OpenCL/" : "bundle/etc/OpenCL/";
  const std::string loader = OnWindows() ? bin + "OpenCL.dll" : "bundle/lib/libOpenCL.so.1";
  Copy(Built(ProgramFile("probe")), bin + ProgramFile("app"));
  Copy(Path(LoaderFile()), loader);
  Set("PROBE_LIBRARY", Native(loader));
  Write(settings + "vendors/acme.icd", Native(LibraryFile("gone")));
  Write(settings + "switchyard.conf", "# Ours\nOCL_ICD_DRIVERS_SELECT = acme.icd\n");
  UseSettingsFiles();
  if (!OnWindows()) {
    // The bundle's own folder counts only where no variable replaces the usual places.
    Write("home/.config/OpenCL/vendors/good.icd", Mock("good", WithGpu()));
    Unset("OCL_ICD_VENDORS");
    // The host's real drivers are among the usual places, and have no part in this case.
    Set("OCL_ICD_DRIVERS_DISABLE", "/etc/OpenCL/*");
  } else {
    Unset("OCL_ICD_DRIVERS_SELECT");
    Write(settings + "vendors/other.icd", Mock("other", WithGpu()));
  }
  const Json report = JsonReport(1, {"--quick", "--", Native(bin + ProgramFile("app")), "start"});
  EXPECT_THAT(report.Texts({"problems/0/summary", "problems/1/summary"}),
              ElementsAre(StartsWith(Native(settings + "vendors/acme.icd") + " is not used"),
                          HasSubstr(Native(settings + "switchyard.conf") + ":2")));
  if (OnWindows()) return;
  EXPECT_THAT(Shell(report.Text("problems/1/run") + " && bundle/bin/app with_devices").out,
              HasSubstr("good"));
}

TEST_F(StartupReport, ADriverThatOnlyTheProgramFindsIsNotSaidToWork) {
  SKIP_ON_WINDOWS("the program is started by sh");
  Add("system", Mock("system", WithGpu({"rivalry=LLVM"})));
  Write("bundle/own.icd", Mock("own", WithGpu({"rivalry=LLVM"})));
  const Json report =
      JsonReport(1, {"--quick", "--", "env", "OCL_ICD_ADD_VENDORS=" + Native("bundle"),
                     Native("prefix/bin/probe"), "devices"});
  EXPECT_THAT(report.Text(Problem("fails_in_program", "fix")),
              HasSubstr(Native("bundle/own.icd") + ", which cldoctor has not tested"));
  EXPECT_THAT(Shell(report.Text(Problem("fails_in_program", "run")) +
                    " && prefix/bin/cldoctor --quick --json")
                  .out,
              HasSubstr("each work alone, but not in one process"));
}

TEST_F(StartupReport, ItGoesOnlyToAFileThatCldoctorPrepared) {
  AddGood();
  Write("precious", "mine\n");
  Write("reports", "Switchyard start-up reports 1\n");
  Set("OCL_ICD_STARTUP_REPORT", List({Native("absent"), Native("precious"), Native("reports")}));
  EXPECT_EQ(PlatformsWithDevices(), "[good]");
  EXPECT_FALSE(std::filesystem::exists(Path("absent")));
  EXPECT_EQ(std::filesystem::file_size(Path("precious")), 5U);
  EXPECT_GT(std::filesystem::file_size(Path("reports")), 100U);
}

TEST_F(StartupReport, AProgramThatOutlastsTheTimeoutIsStopped) {
  Add("a", Mock("a", WithGpu({"on_devices=hang", "only_with_variable=IN_APP"})));
  // The path is relative, because cmd would split the test kit's folder at its spaces.
  const Result result =
      OnWindows() ? RunBuilt("cldoctor", {"--json", "--timeout=" + kHangTimeout, "--", "cmd", "/c",
                                          R"(set IN_APP=1&& prefix\bin\probe.exe devices)"})
                  : RunBuilt("cldoctor", {"--json", "--timeout=" + kHangTimeout, "--", "env",
                                          "IN_APP=1", "prefix/bin/probe", "devices"});
  EXPECT_EQ(result.status, 1);
  EXPECT_THAT(Json::Parse(result.out)
                  .Texts({"program/timed_out", "program/accounts/0/complete",
                          Problem("program_timed_out", "run")}),
              ElementsAre("true", "false", HasSubstr("check --timeout=" + kHangTimeout + " -- ")));
}

class Launcher : public Doctor {
 protected:
  void SetUp() override { SKIP_ON_WINDOWS("the launchers are scripts for sh"); }

  // Returns the arguments that run the shell commands `lines` and then the probe.
  static Strings After(const std::string& lines) {
    return {"--", "sh", "-c", lines + "; prefix/bin/probe with_devices; true"};
  }
};

TEST_F(Launcher, AVariableThatItSetsIsFoundAmongHarmlessOnes) {
  Add("a", Mock("a", WithGpu({"hidden_by=ACME_VISIBLE_DEVICES"})));
  EXPECT_THAT(Ask({Problem("device_hidden", "summary")}, 0, After("export A=1 Z=1")), IsEmpty());
  const Strings launcher = After("export A=1 ACME_VISIBLE_DEVICES= TOKEN=secret Z=1");
  EXPECT_THAT(Ask({"problems/0/summary"}, 1, launcher),
              ElementsAre("a.icd finds no device in probe, which has ACME_VISIBLE_DEVICES=''."));
  EXPECT_THAT(Report(launcher),
              AllOf(StartsWith("sh gets Switchyard, and no device."), Not(HasSubstr("secret"))));
}

TEST_F(Launcher, ASettingThatItMakesIsNamed) {
  AddGood();
  for (const std::string setting :
       {"OCL_ICD_VENDORS=/nonexistent", "OCL_ICD_DEVICES=cpu", "OCL_ICD_DRIVERS_DISABLE=good"}) {
    EXPECT_THAT(Ask({"problems/0/summary"}, 1, After("export " + setting)),
                ElementsAre(HasSubstr("probe has " + setting + ", from its launcher")));
  }
}

TEST_F(Launcher, NamingAHiddenDriverKeepsThoseThatTheSettingsAdd) {
  const std::string good = Mock("good", WithGpu());
  const std::string idle = Mock("idle");
  Add("good", good);
  Write(UserSettings(), "OCL_ICD_ADD_VENDORS = " + idle);
  EXPECT_THAT(Ask({Problem("drivers_hidden", "value")}, 1, After("rm vendors/good.icd")),
              ElementsAre(List({idle, good})));
}

TEST_F(Launcher, ALayerThatItAddsIsNamed) {
  AddGood();
  const std::string layer = Layer("hider", {"hides_devices"});
  EXPECT_THAT(
      Ask({Problem("layer_hides_devices", "summary")}, 1, After("export OPENCL_LAYERS=" + layer)),
      ElementsAre(HasSubstr(layer)));
}

TEST_F(Launcher, OneProcessWithNoDeviceIsEnough) {
  AddGood();
  const Json report = JsonReport(1, After("prefix/bin/probe start; export OCL_ICD_DEVICES=cpu"));
  EXPECT_THAT(report.Texts({"program/accounts/*/complete"}), ElementsAre("true", "true"));
}

TEST_F(Launcher, ExpectCountsTheProgramsDevices) {
  Add("a", Mock("a", WithGpu({"gpus=2"})));
  Strings arguments = After("export OCL_ICD_DEVICES=gpu:1");
  EXPECT_EQ(RunBuilt("cldoctor", arguments).status, 0);
  arguments.insert(arguments.begin(), "--expect=2");
  EXPECT_EQ(RunBuilt("cldoctor", arguments).status, 1);
}

TEST_F(Launcher, WithNoStartupReportNothingIsCalledWell) {
  AddGood();
  const Strings launcher = After("unset OCL_ICD_STARTUP_REPORT; export OCL_ICD_DEVICES=cpu");
  EXPECT_THAT(Report(launcher), StartsWith("sh gets Switchyard. Its devices could not be seen."));
  EXPECT_THAT(Ask({Problem("no_account", "fix")}, 0, launcher), ElementsAre(HasSubstr("removed")));
  EXPECT_THAT(Ask({Problem("no_account", "fix")}, 1, {"--strict", "--", "env", "-i", "true"}),
              ElementsAre(HasSubstr("variables cleared")));
}

TEST_F(Launcher, ACrashIsSaidAndLeadsToTheCheck) {
  AddGood();
  const Strings program = {"--", "sh", "-c", "prefix/bin/probe start; kill -SEGV $$"};
  EXPECT_THAT(Ask({Problem("program_crashed", "summary")}, 1,
                  {"--", "sh", "-c", "sh -c 'kill -SEGV $$'; exit $?"}),
              ElementsAre(HasSubstr("exit code 139")));
  EXPECT_THAT(Report(program), StartsWith("sh gets Switchyard, and dies of signal 11"));
  EXPECT_THAT(Ask({Problem("program_crashed", "run")}, 1, program),
              ElementsAre(HasSubstr("cldoctor check -- sh -c 'prefix/bin/probe start;")));
}

TEST_F(Launcher, TheProgramRunsAgainOnlyIfAsked) {
  AddGood();
  Strings arguments = After("echo run >>runs; export OCL_ICD_VENDORS=/nonexistent");
  Add("idle", Mock("idle", {"devices_error=-6"}));
  Add("off", Mock("off", WithGpu({"hidden_by=CUDA_VISIBLE_DEVICES"})));
  Set("CUDA_VISIBLE_DEVICES", "");
  EXPECT_THAT(Ask({"problems/*/works_in_program"}, 1, arguments), ::testing::Each("null"));
  EXPECT_EQ(Shell("cat runs").out, "run\n");
  arguments.insert(arguments.begin(), "--try-fixes");
  const std::string result = Problem("device_hidden", "works_in_program");
  EXPECT_THAT(Ask({result}, 1, arguments), ElementsAre("false"));
  EXPECT_THAT(Ask({result}, 0, {"--try-fixes", "--", "prefix/bin/probe", "start"}),
              ElementsAre("true"));
}

// A C program that gets a real ocl-icd.
class OtherLoader : public Doctor {
 protected:
  void SetUp() override {
    if (Kind() != "native") GTEST_SKIP() << "does not apply: the program is built for plain Linux";
    AddGood();
    // Only the other loader lists this one.
    Add("hidden", Mock("hidden", WithGpu()));
    Set("OCL_ICD_DRIVERS_DISABLE", "hidden.icd");
  }

  void CopyLoaderTo(const std::string& path) {
    Copy(OwnVariable("SWITCHYARD_PACKAGES") + "/pocl7/lib/libOpenCL.so.1", path);
  }

  void BuildAppThatOpens(const std::string& name, const std::string& flags = "") {
    Compile("app",
            absl::StrCat(R"(void *dlopen(), *dlsym();
        int main() {
          int count = 0, (*list)() = dlsym(dlopen(")",
                         name, R"(", 2), "clGetPlatformIDs");
          list(0, 0, &count);
          printf("%d platforms\n", count);
        })"),
            flags);
  }

  void ExpectThatTheFixWorks() {
    ASSERT_THAT(Shell("./app").out, HasSubstr("2 platforms"));
    const std::string fix =
        Ask({Problem("program_has_own_loader", "run")}, 0, {"--", "./app"}).at(0);
    EXPECT_THAT(Shell(fix + " && ./app && prefix/bin/cldoctor --quiet -- ./app").out,
                AllOf(HasSubstr("1 platforms"), HasSubstr("./app gets Switchyard, and 1 device.")))
        << fix;
  }
};

TEST_F(OtherLoader, AToolkitSuppliesTheNameThatTheProgramOpens) {
  CopyLoaderTo("toolkit/libOpenCL.so");
  Set("LD_LIBRARY_PATH", List({Native("prefix/lib"), Native("toolkit")}));
  BuildAppThatOpens("libOpenCL.so");
  ExpectThatTheFixWorks();
}

TEST_F(OtherLoader, PreloadingDoesNotPassForAFix) {
  CopyLoaderTo("toolkit/libOpenCL.so");
  BuildAppThatOpens(Native("toolkit/libOpenCL.so"));
  Set("LD_PRELOAD", Native(LoaderFile()));
  EXPECT_THAT(Report({"--", "./app"}), StartsWith("./app gets another loader than Switchyard."));
}

TEST_F(OtherLoader, AnRpathLeadsToTheNameThatTheProgramOpens) {
  CopyLoaderTo("toolkit/libOpenCL.so");
  BuildAppThatOpens("libOpenCL.so", "-Wl,--disable-new-dtags,-rpath,$PWD/toolkit");
  ExpectThatTheFixWorks();
  EXPECT_TRUE(std::filesystem::exists(Path("toolkit/libOpenCL.so.original")));
}

TEST_F(OtherLoader, TheFixKeepsTheDriverOfAnEnvironment) {
  CopyLoaderTo("conda/lib/libOpenCL.so.1");
  Write("conda/etc/OpenCL/vendors/theirs.icd", Mock("theirs", WithGpu()));
  BuildAppThatOpens("libOpenCL.so.1", "-Wl,--disable-new-dtags,-rpath,$PWD/conda/lib");
  const std::string fix = Ask({Problem("program_has_own_loader", "run")}, 0, {"--", "./app"}).at(0);
  EXPECT_THAT(Json::Parse(Shell(fix + " && prefix/bin/cldoctor --json -- ./app").out)
                  .Texts({"program/accounts/0/drivers/verdict=ok/source"}),
              ElementsAre(HasSubstr("theirs.icd"), HasSubstr("good.icd")));
}

}  // namespace
}  // namespace switchyard::test
