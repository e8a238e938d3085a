// cldoctor's advice must follow from a test run or from other evidence. A harmless driver gets only
// a note.

#include "tests/tools/doctor.h"

namespace switchyard::test {
namespace {

class Evidence : public Doctor {
 protected:
  Strings Causes(int status = 0, const Strings& options = {}) {
    return CausesIn(JsonReport(status, options));
  }

  void AddPocl(const std::string& log) {
    Add("pocl", Mock("pocl", {"title=Portable Computing Language", "cpus=1", "kernel=build_error",
                              "log=" + log}));
  }
};

TEST_F(Evidence, AnIdleDriverIsANoteWhileAnotherHasADevice) {
  Add("idle", Mock("idle"));
  EXPECT_THAT(Causes(1), Contains("no_device"));
  AddGood();
  EXPECT_THAT(Causes(), IsEmpty());
  EXPECT_THAT(Ask({"notes/*/cause"}), ElementsAre("no_device"));
  EXPECT_THAT(Report(), HasSubstr("Notes - idle.icd works, but finds no device."));
}

TEST_F(Evidence, TheChoiceThatHidesEveryDeviceComesFirst) {
  Add("cpu", Mock("cpu", {"cpus=1", "kernel"}));
  for (const char* name : {"a", "b", "c"}) Add(name, Mock(name));
  Add("gone", Native(LibraryFile("gone")));
  Set("OCL_ICD_DEVICES", "gpu");
  EXPECT_THAT(Causes(1), ElementsAre("no_device_chosen", "not_found"));
  if (!OnWindows()) EXPECT_EQ(AfterFix("no_device_chosen", 1), "[cpu]");
}

TEST_F(Evidence, ALayerThatHidesEveryDeviceIsNamed) {
  SKIP_ON_WINDOWS("an elevated tool takes no layer from a variable");
  AddGood();
  Add("idle", Mock("idle"));
  Write("layers/harmless.lay", Layer("harmless"));
  EXPECT_THAT(Causes(), IsEmpty());
  Write("layers/hider.lay", Layer("hider", {"hides_devices"}));
  EXPECT_THAT(Causes(1), ElementsAre("layer_hides_devices"));
  EXPECT_THAT(Ask({"problems/0/summary"}, 1),
              ElementsAre("The layer hider.lay hides every device."));
  EXPECT_EQ(AfterFix("layer_hides_devices", 1), "[good]");
}

TEST_F(Evidence, ALongFilterOfDriversDoesNotStopTheFixForALayer) {
  SKIP_ON_WINDOWS("an elevated tool takes no layer from a variable");
  AddGood();
  Write("layers/hider.lay", Layer("hider", {"hides_devices"}));
  std::string filter = "retired";
  for (int number = 0; number < 120; ++number) filter += ",retired" + std::to_string(number);
  Set("OCL_ICD_DRIVERS_DISABLE", filter);
  EXPECT_EQ(AfterFix("layer_hides_devices", 1), "[good]");
}

TEST_F(Evidence, ALogThatNamesTheProcessorIsNotAboutTheLinker) {
  AddPocl("error: unknown target CPU 'generic'");
  EXPECT_THAT(Ask({Problem("kernel_failed", "fix")}, 1),
              ElementsAre(AllOf(HasSubstr("newer LLVM"), Not(HasSubstr("binutils")))));
}

TEST_F(Evidence, TheLinkerIsNamedOnlyWhereTheLogAndTheSystemFit) {
  AddPocl("error: linker command failed with exit code 1");
  EXPECT_THAT(Ask({Problem("kernel_failed", "fix")}, 1),
              ElementsAre(HasSubstr(OnWindows() ? "The cause is unknown" : "Install binutils")));
}

TEST_F(Evidence, WithNoEvidenceTheCauseIsUnknown) {
  AddPocl("error: something else");
  EXPECT_THAT(
      Ask({Problem("kernel_failed", "fix")}, 1),
      ElementsAre("The cause is unknown. With POCL_DEBUG=all, the driver prints more detail."));
}

TEST_F(Evidence, ALibraryThatADriverOpensLaterIsNamed) {
  SKIP_ON_WINDOWS("it needs the dynamic linker's log");
  Add("acme", MockAt("acme/libacme.so", "a", WithGpu({"compiler=libacme-nvvm.so.4"})));
  EXPECT_THAT(Ask({Problem("kernel_failed", "fix")}, 1),
              ElementsAre(HasSubstr("looked for libacme-nvvm.so.4,")));

  Compile("acme/lib/libacme-nvvm.so.4", "", "-shared");
  const std::string command = Ask({Problem("missing_dependency", "run")}, 1).at(0);
  EXPECT_EQ(Shell(command + " && prefix/bin/cldoctor --quiet").out,
            "OpenCL has 1 usable device.\n");
}

TEST_F(Evidence, RocmsSwitchForOlderCardsIsOfferedOnlyIfItHelps) {
  const auto add = [&](const Strings& script) {
    Add("amd", MockAt(OnWindows() ? "mocks/amdocl64.dll" : "mocks/libamdocl64.so", "amd", script));
  };
  add({});
  EXPECT_THAT(Report(), Not(HasSubstr("ROC_ENABLE_PRE_VEGA")));
  add(WithGpu({"enabled_by=ROC_ENABLE_PRE_VEGA"}));
  EXPECT_EQ(AfterFix("device_not_enabled", 1), "[amd]");
}

TEST_F(Evidence, ADriversBuildForOtherProgramsIsANote) {
  SKIP_ON_WINDOWS("each bitness has its own registry key");
  AddGood();
  std::string header(64, '\0');
  header.replace(0, 7,
                 "\x7f"
                 "ELF\x01\x01\x01");
  Write("lib32/libmock_good.so", header + std::string(1024, '\0'));
  Write("lib32/libalone.so", header + std::string(1024, '\0'));
  Add("good32", Native("lib32/libmock_good.so"));
  EXPECT_THAT(Causes(0, {"--strict"}), IsEmpty());
  EXPECT_THAT(Ask({"notes/*/cause"}), ElementsAre("wrong_architecture"));
  Add("alone", Native("lib32/libalone.so"));
  EXPECT_THAT(Causes(1, {"--strict"}), ElementsAre("wrong_architecture"));
}

TEST_F(Evidence, AnotherVendorsFolderIsAddedWhole) {
  SKIP_ON_WINDOWS("it has no such folders");
  Set("OCL_ICD_DRIVERS_SELECT", "acme.icd");
  Set("CONDA_PREFIX", Native("conda"));
  Write("conda/etc/OpenCL/vendors/acme.icd", MockAt("acme-1/libacme.so", "old", WithGpu()));
  const std::string command = Ask({Problem("not_registered", "run")}, 1).at(0);
  std::filesystem::remove_all(Path("acme-1"));
  Write("conda/etc/OpenCL/vendors/acme.icd", MockAt("acme-2/libacme.so", "new", WithGpu()));
  EXPECT_EQ(Shell(command + " && prefix/bin/probe with_devices").out, "[new]\n");
}

TEST_F(Evidence, AnUnregisteredDriverWithNoDeviceIsNotWorthRegistering) {
  SKIP_ON_WINDOWS("it has no such folders");
  Set("OCL_ICD_DRIVERS_SELECT", "acme.icd");
  Set("CONDA_PREFIX", Native("conda"));
  Write("conda/etc/OpenCL/vendors/acme.icd", Mock("idle"));
  EXPECT_THAT(Causes(1), Not(Contains("not_registered")));
  EXPECT_THAT(Report(), Not(HasSubstr("egister")));
}

TEST_F(Evidence, StartingOnDemandNeedsARuntimeFolder) {
  SKIP_ON_WINDOWS("Wine always sets LOCALAPPDATA");
  AddGood();
  Set("OCL_ICD_START", "on-demand");
  const std::string honoured = "variables/name=OCL_ICD_START/honoured";
  EXPECT_THAT(Ask({honoured, Problem("not_in_effect", "summary")}), ElementsAre("true"));
  Unset("XDG_RUNTIME_DIR");
  const Strings answer =
      Ask({honoured, Problem("not_in_effect", "summary"), Problem("not_in_effect", "run")});
  ASSERT_THAT(answer,
              ElementsAre("false", HasSubstr("XDG_RUNTIME_DIR, which is not set"), ::testing::_));
  EXPECT_THAT(Report(), HasSubstr("no effect OCL_ICD_START=on-demand"));
  Set("TMPDIR", Native("run"));
  EXPECT_THAT(
      Shell(answer[2] + " && prefix/bin/probe start && OCL_ICD_LOG=info prefix/bin/probe start")
          .err,
      HasSubstr("it starts on demand"));
}

}  // namespace
}  // namespace switchyard::test
