// cldoctor's causes and fixes. Where a fix is a command, it is run, and a program must then work.

#include "tests/tools/doctor.h"

namespace switchyard::test {
namespace {

using Advice = Doctor;

class AdviceOnLinux : public Doctor {
 protected:
  void SetUp() override { SKIP_ON_WINDOWS("it is about Linux's permissions or dynamic linker"); }

  // Runs the command for that cause, as a user who cannot read everything.
  std::string AfterUnprivilegedFix(const std::string& cause) {
    const Result report = Shell(Unprivileged() + "prefix/bin/cldoctor --json");
    EXPECT_EQ(report.status, 1);
    const std::string command = Json::Parse(report.out).Text(Problem(cause, "run"));
    return Shell(command + " && " + Unprivileged() + "prefix/bin/probe with_devices").out;
  }

  // A driver that needs a version of libcommon.so which system/ has and old/ lacks.
  std::string DriverThatNeedsANewLibrary(const std::string& name) {
    Write("new.map", "NEW { Common; };");
    Write("old.map", "OLD { Common; };");
    Compile("system/libcommon.so", "void Common() {}", "-shared -Wl,--version-script=new.map");
    Compile("old/libcommon.so", "void Common() {}", "-shared -Wl,--version-script=old.map");
    Compile(name + ".so", "void Common(); void Use() { Common(); }",
            "-shared -Lsystem -lcommon -Wl,--enable-new-dtags,-rpath,$PWD/system,--no-as-needed " +
                Mock(name, WithGpu()));
    return Native(name + ".so");
  }

  void UseOtherLoader() {
    Copy(OwnVariable("SWITCHYARD_PACKAGES") + "/pocl7/lib/libOpenCL.so.1", "other/libOpenCL.so.1");
    Set("LD_LIBRARY_PATH", Native("other"));
  }
};

TEST_F(Advice, AMissingDependencyIsNamed) {
  Add("needy", Mock("needy", {}, "needy"));
  EXPECT_THAT(Ask({"drivers/0/verdict", "problems/0/fix"}, 1),
              ElementsAre("load_failed", StartsWith("Install " + LibraryFile("plain") + ",")));
}

TEST_F(AdviceOnLinux, ADependencyBesideTheDriverIsFound) {
  Compile("acme/libpart.so", "void Part() {}", "-shared");
  Compile("acme/libacme.so", "void Part(); void Use() { Part(); }",
          "-shared -Lacme -lpart -Wl,--no-as-needed " + Mock("a", WithGpu()));
  Add("acme", Native("acme/libacme.so"));
  EXPECT_EQ(AfterFix("missing_dependency", 1), "[a]");
}

TEST_F(Advice, ABareNameOffTheSearchPath) {
  Add("acme", LibraryFile("acme"));
  EXPECT_THAT(Ask({Problem("off_search_path", "fix")}, 1), ElementsAre(HasSubstr("search path")));
  if (OnWindows()) return;
  MockAt(Vendors() + LibraryFile("acme"), "a", WithGpu());
  EXPECT_EQ(AfterFix("off_search_path", 1), "[a]");
}

TEST_F(AdviceOnLinux, ALibraryThatHasMoved) {
  MockAt("acme/lib/libacme.so", "a", WithGpu());
  Add("acme", Native("acme/libacme.so"));
  EXPECT_EQ(AfterFix("not_found", 1), "[a]");
}

// cldoctor sets no locale, but a driver or a preloaded library may set one in the probe.
TEST_F(AdviceOnLinux, TheAdviceIsTheSameInAnyLanguage) {
  ASSERT_EQ(Shell("mkdir locales && localedef -i de_DE -f UTF-8 locales/de_DE").status, 0);
  Compile("libgerman.so", R"(
      #include <locale.h>
      __attribute__((constructor)) void Start() { setlocale(LC_ALL, ""); })",
          "-shared");
  Add("stale", Native("libgone.so"));
  Add("needy", Mock("needy", {}, "needy"));
  Set("LOCPATH", Native("locales"));
  Set("LANG", "de_DE");
  Set("LANGUAGE", "de");
  Set("LD_PRELOAD", Native("libgerman.so"));
  Set("ASAN_OPTIONS", "verify_asan_link_order=0");
  ASSERT_THAT(RunBuilt("probe", {"error_text"}).out, HasSubstr("nicht gefunden"));
  EXPECT_THAT(Ask({"problems/*/cause"}, 1),
              AllOf(Contains("missing_dependency"), Contains("not_found")));
}

TEST_F(Advice, ANameIsNotExpanded) {
  const std::string file = LibraryFile("acme");
  const std::string library = MockAt("home/" + file, "a", WithGpu());
  Set("ACME", Native("home"));
  const Strings names = {"%ACME%/" + file, "$ACME/" + file, "${ACME}/" + file,
                         library + " # Acme driver"};
  for (const std::string& name :
       OnWindows() ? names : Strings{"~/" + file, "$HOME/" + file, names[0], names[2], names[3]}) {
    Add("acme", name);
    if (OnWindows()) {
      EXPECT_THAT(Ask({Problem("not_expanded", "run")}, 1), ElementsAre(StartsWith("Set-Content ")))
          << name;
    } else {
      EXPECT_EQ(AfterFix("not_expanded", 1), "[a]") << name;
    }
  }
}

TEST_F(Advice, AMisnamedManifestGetsItsRightName) {
  const std::string library = Mock("a", WithGpu());
  Write(Vendors() + "old.icd.disabled", library);
  Write(Vendors() + "README", "Put manifests here.");
  for (const std::string name : {"acme.icd.txt", "acme", "acme.conf", "acme.ICD"}) {
    if (OnWindows() && name == "acme.ICD") continue;
    Write(Vendors() + name, library);
    EXPECT_THAT(Ask({Problem("misnamed", "summary"), Problem("misnamed", "fix")}, 1),
                ElementsAre(HasSubstr(name + " is"), "Call it acme.icd:"));
    if (!OnWindows()) EXPECT_EQ(AfterFix("misnamed", 1), "[a]");
    std::filesystem::remove(Path(Vendors() + (OnWindows() ? name : "acme.icd")));
  }
}

TEST_F(AdviceOnLinux, WhatThisUserMayNotRead) {
  Add("acme", Mock("a", WithGpu()));
  for (const char* path : {"vendors/acme.icd", "vendors", "mocks/libmock_a.so", "mocks"}) {
    SetMode(path, 0);
    EXPECT_EQ(AfterUnprivilegedFix("denied"), "[a]\n") << path;
    SetMode(path, 0755);
  }
}

TEST_F(AdviceOnLinux, AbsentEmptyAndUnreadableFoldersDiffer) {
  std::filesystem::create_directory(Path("locked"));
  SetMode("locked", 0);
  Set("OCL_ICD_VENDORS", List({Native("absent"), Native("vendors"), Native("locked")}));
  EXPECT_THAT(Json::Parse(Shell(Unprivileged() + "prefix/bin/cldoctor --json").out)
                  .Texts({"driver_places/*/state"}),
              ElementsAre("absent", "empty", "unreadable"));
  SetMode("locked", 0700);
}

TEST_F(AdviceOnLinux, AnOlderLibraryThatComesFirstIsNamedOnce) {
  Add("a", DriverThatNeedsANewLibrary("a"));
  Add("b", DriverThatNeedsANewLibrary("b"));
  Set("LD_LIBRARY_PATH", List({Native("old"), Native("prefix/lib")}));
  EXPECT_THAT(Ask({"problems/0/summary", "problems/0/value"}, 1),
              ElementsAre(Native("old/libcommon.so") +
                              " comes first by LD_LIBRARY_PATH, and breaks a.icd, b.icd.",
                          Native("prefix/lib")));
  EXPECT_THAT(Report(), Not(HasSubstr("Reinstall")));
  EXPECT_EQ(AfterFix("shadowed_library", 1), "[a b]");
}

TEST_F(AdviceOnLinux, AnOlderLibraryBesideTheLoaderOrPreloaded) {
  if (Kind() != "native") GTEST_SKIP() << "does not apply: a sanitizer must be the first library";
  Add("a", DriverThatNeedsANewLibrary("a"));
  Compile("system/libcommon.so", "void Common() {}",
          "-shared -Wl,--version-script=new.map,-soname,libcommon.so");
  Compile("prefix/lib/libcommon.so", "void Common() {}",
          "-shared -Wl,--version-script=old.map,-soname,libcommon.so");
  EXPECT_THAT(Ask({"problems/0/variable"}, 1), ElementsAre("LD_PRELOAD"));
  EXPECT_EQ(AfterFix("shadowed_library", 1), "[a]");

  std::filesystem::rename(Path("prefix/lib/libcommon.so"), Path("old/libcommon.so"));
  Set("LD_PRELOAD", Native("old/libcommon.so"));
  EXPECT_THAT(Ask({"problems/0/run"}, 1), ElementsAre("unset LD_PRELOAD"));
  EXPECT_EQ(AfterFix("shadowed_library", 1), "[a]");
}

TEST_F(AdviceOnLinux, AnInstalledDriverThatIsNotRegistered) {
  MockAt("nvidia/libnvidia-opencl.so.1", "nvidia", WithGpu());
  Set("LD_LIBRARY_PATH", List({Native("prefix/lib"), Native("nvidia")}));
  Set("OCL_ICD_DRIVERS_SELECT", "*nvidia*");
  if (std::filesystem::exists("/etc/OpenCL/vendors/nvidia.icd"))
    GTEST_SKIP() << "does not apply: the host has that driver";
  EXPECT_THAT(Report(), Not(HasSubstr("No driver is installed")));
  EXPECT_EQ(AfterFix("not_registered", 1), "[nvidia]");
  EXPECT_THAT(Ask({Problem("not_registered")}), IsEmpty());

  // The loader now searches no folder, so only a variable can add the driver.
  Set("OCL_ICD_VENDORS", Native("none.icd"));
  EXPECT_EQ(AfterFix("not_registered", 1), "[nvidia]");
}

TEST_F(AdviceOnLinux, ADriverInAnotherDistributionsFolder) {
  Write("conda/etc/OpenCL/vendors/acme.icd", Mock("a", WithGpu()));
  Set("CONDA_PREFIX", Native("conda"));
  EXPECT_EQ(AfterFix("not_registered", 1), "[a]");
}

TEST_F(Advice, OnWindowsADriverIsRegisteredInTheRegistry) {
  if (!OnWindows()) GTEST_SKIP() << "does not apply: Linux has no registry";
  MockAt("nvidia/nvopencl64.dll", "nvidia", WithGpu());
  Set(InTestKit() ? "PATH" : "WINEPATH", Native("nvidia"));
  const std::string key = R"(HKLM\SOFTWARE\Khronos\OpenCL\Vendors)";
  const std::string command = JsonReport(1).Text(Problem("not_registered", "run"));
  EXPECT_THAT(command, AllOf(StartsWith("reg add '" + key + "' /v '"),
                             HasSubstr("\\nvidia\\nvopencl64.dll' /t REG_DWORD /d 0 ")));
  // The command changes the computer's registry.
  if (InTestKit()) return;
  // This command means the same in sh as in PowerShell.
  EXPECT_EQ(Shell(OwnVariable("SUBJECT_EMULATOR") + " " + command).status, 0);
  // The probe program sees a simulated registry, so cldoctor must check the real one.
  EXPECT_THAT(Ask({"platforms/*/name"}), ElementsAre("nvidia"));
  Reg({"delete", key, "/f"});
}

TEST_F(Advice, AVariableThatEnablesDevices) {
  AddGood();
  Add("rusticl", Mock("rusticl", WithGpu({"enabled_by=RUSTICL_ENABLE"})));
  EXPECT_THAT(Ask({Problem("device_not_enabled", "variable")}), ElementsAre("RUSTICL_ENABLE"));
  EXPECT_EQ(AfterFix("device_not_enabled", 0), "[good rusticl]");
}

TEST_F(Advice, AVariableThatHidesDevices) {
  Add("nvidia", Mock("nvidia", WithGpu({"title=NVIDIA CUDA", "hidden_by=CUDA_VISIBLE_DEVICES"})));
  Set("ROCR_VISIBLE_DEVICES", "0");
  // Windows has no empty variables.
  Set("CUDA_VISIBLE_DEVICES", OnWindows() ? "-1" : "");
  EXPECT_THAT(Ask({Problem("device_hidden", "summary")}, 1),
              ElementsAre(AllOf(HasSubstr("CUDA_VISIBLE_DEVICES='"), Not(HasSubstr("ROCR")))));
  if (!OnWindows()) EXPECT_EQ(AfterFix("device_hidden", 1), "[NVIDIA CUDA]");
}

TEST_F(Advice, ADriverWithNoDeviceIsReportedBesideOneThatWorks) {
  AddGood();
  Add("idle", Mock("idle", {"list_error=-6", "says=idle: no adapter"}));
  EXPECT_THAT(Ask({Problem("no_device", "summary"), Problem("no_device", "quote/*"),
                   Problem("no_device", "fix"), "drivers/1/code"}),
              ElementsAre(HasSubstr("CL_OUT_OF_HOST_MEMORY"), "idle: no adapter",
                          ContainsRegex("saves each program up to [0-9]+ ms"), "-6"));
  EXPECT_EQ(AfterFix("no_device", 0), "[good]");
}

TEST_F(Advice, LaterCommandsKeepWhatEarlierOnesDid) {
  AddGood();
  Add("bad", Mock("bad", {"on_list=crash"}));
  Add("idle", Mock("idle"));
  EXPECT_THAT(Ask({"problems/0/value", "notes/0/value"}),
              ElementsAre("bad.icd", "bad.icd,idle.icd"));
}

TEST_F(AdviceOnLinux, ANodeThatTheDriverNames) {
  Write("dev/acme0", "");
  Add("acme", Mock("a", WithGpu({"needs_file=" + Native("dev/acme0")})));
  SetMode("dev/acme0", 0);
  const Result report = Shell(Unprivileged() + "prefix/bin/cldoctor --json");
  EXPECT_THAT(Json::Parse(report.out)
                  .Texts({Problem("node_denied", "summary"), Problem("node_denied", "quote/*")}),
              ElementsAre(HasSubstr("may not open " + Native("dev/acme0")),
                          HasSubstr("mock: cannot open")));
}

TEST_F(Advice, AValueThatDoesNothingGetsTheValidChoices) {
  AddGood();
  Set("OCL_ICD_DRIVERS_DISABLE", "goood");
  Set("OCL_ICD_PLATFORM_SORT", "gpu");
  Set("OCL_ICD_DEFAULT_PLATFORM", "1");
  Set("OCL_ICD_FORCE_LEGACY_TERMINATION", "yes");
  Set("OCL_ICD_VENDOR", "anything");
  const Json report = JsonReport();
  EXPECT_THAT(
      report.Texts({Problem("bad_value", "fix"), Problem("unknown_variable", "fix")}),
      ElementsAre(HasSubstr("good.icd"), HasSubstr("it takes devices, none"), HasSubstr("0 to 0"),
                  HasSubstr("1 or 0"), "The closest is OCL_ICD_VENDORS."));
  EXPECT_EQ(report.Select("variables/valid=false").size(), 4U);
  EXPECT_THAT(Report(), HasSubstr("invalid OCL_ICD_PLATFORM_SORT=gpu"));
}

TEST_F(AdviceOnLinux, VariablesThatHideEveryDriver) {
  AddGood();
  Set("OCL_ICD_DRIVERS_SELECT", "other");
  EXPECT_EQ(AfterFix("drivers_hidden", 1), "[good]");
  Unset("OCL_ICD_DRIVERS_SELECT");

  Write("home/.config/OpenCL/vendors/mine.icd", Mock("mine", WithGpu()));
  Set("OCL_ICD_VENDORS", Native("typo"));
  if (Kind() == "native") EXPECT_THAT(AfterFix("drivers_hidden", 1), HasSubstr("mine"));
}

TEST_F(AdviceOnLinux, ABadDefaultPlatformIsUnset) {
  AddGood();
  Set("OCL_ICD_DEFAULT_PLATFORM", "7");
  const std::string program = "prefix/bin/probe default";
  EXPECT_THAT(Lines(Shell(program).out), Not(Contains("good")));
  EXPECT_THAT(Lines(Shell(Ask({Problem("bad_value", "run")}).at(0) + " && " + program).out),
              Contains("good"));
}

TEST_F(AdviceOnLinux, AnotherLoaderThatComesFirstIsNamed) {
  AddGood();
  const Json report = JsonReport();
  EXPECT_THAT(report.Texts({"loader/name", "loader/path"}),
              ElementsAre("Switchyard", Native(LoaderFile())));
  EXPECT_THAT(report.Texts({"problems/*/cause"}), ::testing::Each("driver_not_installed"));
  if (Kind() != "native") return;
  UseOtherLoader();
  EXPECT_THAT(Ask({"loader/name", "loader/path", Problem("other_loader", "value")}),
              ElementsAre("OpenCL ICD Loader", Native("other/libOpenCL.so.1"),
                          List({Native("prefix/lib"), Native("other")})));
}

TEST_F(AdviceOnLinux, ProgramsThatFindNoLoaderGetOurs) {
  if (Kind() != "native") GTEST_SKIP() << "does not apply: clinfo is built for plain Linux";
  AddGood();
  // The host has a loader. A file that cannot be loaded ends the search before it.
  Write("none/libOpenCL.so.1", "");
  Set("LD_LIBRARY_PATH", Native("none"));
  const std::string program = "LD_TRACE_LOADED_OBJECTS=1 clinfo && clinfo --list";
  EXPECT_THAT(Shell(Ask({Problem("no_loader", "run")}).at(0) + " && " + program).out,
              AllOf(HasSubstr("=> " + Native(LoaderFile())), HasSubstr("Platform #0: good")));
}

TEST_F(AdviceOnLinux, AFilterDoesNotHelpProgramsThatGetAnotherLoader) {
  if (Kind() != "native") GTEST_SKIP() << "does not apply: ocl-icd is built for plain Linux";
  AddGood();
  Add("bad", Mock("bad", {"on_list=crash"}));
  Set("OCL_ICD_DRIVERS_DISABLE", "bad.icd");
  UseOtherLoader();
  EXPECT_THAT(Report(), StartsWith("OpenCL programs fail now"));
  EXPECT_THAT(Shell("clinfo --list; echo $?").out, Not(HasSubstr("Platform #0: good")));
  EXPECT_THAT(Shell(Ask({"problems/0/run"}).at(0) + " && clinfo --list").out,
              HasSubstr("Platform #0: good"));
}

TEST_F(Advice, UnderWineTheOverrideIsNamed) {
  AddGood();
  if (!UnderWine()) {
    EXPECT_THAT(Ask({"problems/*/fix"}), Not(Contains(HasSubstr("WINE"))));
    return;
  }
  Set("WINEDLLOVERRIDES", "winedbg.exe=d");
  std::filesystem::remove(Path("prefix/lib/libOpenCL.so.1"));
  EXPECT_THAT(Ask({"problems/*/fix", "platforms/*/name"}),
              AllOf(Contains(HasSubstr("WINEDLLOVERRIDES=opencl=n ")), Contains("good")));
}

TEST_F(Advice, TheSuggestedCommandSurvivesAnyFileName) {
  AddGood();
  Add("it's $(touch owned), a; b", Mock("bad", {"on_list=crash"}));
  EXPECT_EQ(Ask({"problems/0/command"}).at(0),
            OnWindows() ? "$env:OCL_ICD_DRIVERS_DISABLE = 'it''s $(touch owned)* a; b.icd'"
                        : R"(export OCL_ICD_DRIVERS_DISABLE='it'\''s $(touch owned)* a; b.icd')");
  EXPECT_EQ(AfterFix("fatal", 0), "[good]");
  EXPECT_FALSE(std::filesystem::exists(Path("owned")));
}

// Builds a C program that lists platforms, and links it with `flags`.
class OneProgram : public AdviceOnLinux {
 protected:
  void SetUp() override {
    if (Kind() != "native") GTEST_SKIP() << "does not apply: the program is built for plain Linux";
  }

  void Build(const std::string& flags) {
    Compile(
        "app",
        R"(int main() { int n = 0; clGetPlatformIDs(0, 0, &n); printf("%d platforms\n", n); return 7; })",
        flags);
  }
};

TEST_F(OneProgram, ItsOwnLoaderIsNamedWithTheReason) {
  AddGood();
  Add("gone", Native("libgone.so"));
  Add("hidden", Mock("hidden", WithGpu()));
  Set("OCL_ICD_DRIVERS_DISABLE", "hidden.icd");
  Copy(OwnVariable("SWITCHYARD_PACKAGES") + "/pocl7/lib/libOpenCL.so.1",
       "conda/lib/libOpenCL.so.1");
  Build("conda/lib/libOpenCL.so.1 -Wl,--disable-new-dtags,-rpath,$PWD/conda/lib");
  const Strings through_a_script = {"--", "sh", "-c", "./app; exit $?"};
  const Json report = JsonReport(0, through_a_script);
  EXPECT_THAT(
      report.Texts({"loader/name", "program/status", "program/loader/path", "program/reason"}),
      ElementsAre("Switchyard", "7", Native("conda/lib/libOpenCL.so.1"),
                  HasSubstr("RPATH of ./app")));
  EXPECT_THAT(report.Texts({"program/opened/*/loaded"}),
              ::testing::UnorderedElementsAre("false", "true", "true"));
  EXPECT_THAT(Report({"--", "./app"}), StartsWith("./app gets another loader than Switchyard."));
  const std::string command =
      Ask({Problem("program_has_own_loader", "run")}, 0, {"--", "./app"}).at(0);
  EXPECT_THAT(Shell("./app").out, HasSubstr("2 platforms"));
  EXPECT_THAT(Shell(command + " && ./app").out, HasSubstr("1 platforms"));
}

TEST_F(OneProgram, ItsOwnOldLibraryBreaksADriver) {
  Add("a", DriverThatNeedsANewLibrary("a"));
  Compile("system/libcommon.so", "void Common() {}",
          "-shared -Wl,--version-script=new.map,-soname,libcommon.so");
  Build("prefix/lib/libOpenCL.so.1 -Lold -Wl,--no-as-needed -lcommon -Wl,-rpath,$PWD/old");
  EXPECT_THAT(Report({"--", "./app"}), StartsWith("./app gets Switchyard, and no device."));
  const Strings fix = Ask({Problem("shadowed_library", "fix"), Problem("shadowed_library", "run")},
                          1, {"--", "./app"});
  ASSERT_THAT(fix,
              ElementsAre(AllOf(HasSubstr(Native("old/libcommon.so")), HasSubstr("PATH of ./app")),
                          ::testing::_));
  EXPECT_EQ(Shell(fix[1] + " && ./app").out, "1 platforms\n");
}

TEST_F(OneProgram, ADriverWithTwoNamesLoadsByBoth) {
  AddGood();
  std::filesystem::create_symlink(Path("mocks/libmock_good.so"), Path("prefix/lib/libsame.so"));
  Add("same", "libsame.so");
  Build("prefix/lib/libOpenCL.so.1");
  EXPECT_THAT(Ask({"program/opened/*/loaded"}, 0, {"--", "./app"}), ElementsAre("true", "true"));
}

TEST_F(OneProgram, ALoaderThatIsBuiltIn) {
  AddGood();
  Compile("app", "void* dlopen(); int main(int n, char** words) { return !dlopen(words[1], 1); }",
          "");
  EXPECT_THAT(Report({"--", "./app", Native("mocks/libmock_good.so")}),
              StartsWith("./app gets a loader that is built in."));
}

TEST_F(OneProgram, WhatCannotBeSeenIsSaid) {
  AddGood();
  EXPECT_THAT(Report({"--", "true"}), StartsWith("No use of OpenCL was seen in true."));
  Compile("static", "int main() { return 0; }", "-static");
  EXPECT_THAT(Report({"--", "./static"}), StartsWith("What ./static loads cannot be seen."));
}

TEST_F(Advice, AProgramThatCannotRunGives127) {
  const Result result = RunBuilt("cldoctor", {"--", "no-such-program"});
  EXPECT_EQ(result.status, 127);
  EXPECT_THAT(result.err, StartsWith("cldoctor: no-such-program: "));
}

TEST_F(Advice, WithNoStartupReportTheLoaderIsPredictedOnWindows) {
  if (!OnWindows()) GTEST_SKIP() << "does not apply: Linux has the dynamic linker's log";
  AddGood();
  const Strings program = {"--", Native("prefix/bin/cldoctor.exe"), "--version"};
  EXPECT_THAT(Ask({"program/sight", "program/loader/name", "program/loader/path",
                   "program/loader/platforms/*/name", Problem("no_account", "fix")},
                  0, program),
              ElementsAre("predicted", "Switchyard", Native(LoaderFile()), "good",
                          HasSubstr("cannot see")));
}

}  // namespace
}  // namespace switchyard::test
