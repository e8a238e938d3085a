// Tests what cldoctor finds out: each driver's load status, conflicts between drivers, and whether
// devices run kernels.

#include "tests/tools/doctor.h"

namespace switchyard::test {
namespace {

using LoadStatuses = Doctor;

TEST_F(LoadStatuses, SevenKindsOfDriverTogether) {
  AddGood();
  Add("crashing", Mock("crashing", {"on_list=crash"}));
  Add("hanging", Mock("hanging", {"on_load=hang", "helper"}));
  Add("good_again", Native("mocks/" + LibraryFile("mock_good")));
  Add("filtered", Mock("filtered", {"on_load=crash"}));
  Add("missing", Native(LibraryFile("gone")));
  Add("plain", Mock("plain", {}, "plain"));
  Set("OCL_ICD_DRIVERS_DISABLE", "filtered.icd");
  const Strings answer = Ask({"drivers/*/verdict", "drivers/0/detail", "problems/0/value"}, 0,
                             {"--timeout=" + kHangTimeout});
  ASSERT_THAT(answer,
              ElementsAre("crashed", "filtered", "ok", "duplicate", "timed_out", "load_failed",
                          "not_a_driver", HasSubstr("its last output: mock: giving up"),
                          "filtered.icd,crashing.icd,hanging.icd"));
  EXPECT_THAT(ProcessesLeft(), IsEmpty());

  Set("OCL_ICD_DRIVERS_DISABLE", answer.back());
  EXPECT_THAT(Probe({"platforms"}), Contains("good"));
  if (Kind() == "native")
    EXPECT_THAT(RunOnHost({"clinfo", "--list"}).out, HasSubstr("Platform #0: good"));
}

TEST_F(LoadStatuses, EveryWayToEndAProgramIsACrash) {
  Add("a", Mock("a", {"on_load=exit"}));
  Add("b", Mock("b", {"on_devices=crash"}));
  Add("c", Mock("c", {"platforms=0"}));
  Add("d", "");
  EXPECT_THAT(Ask({"drivers/*/verdict"}, 1),
              ElementsAre("crashed", "crashed", "no_platforms", "bad_manifest"));
}

TEST_F(LoadStatuses, ACrashAtExitCounts) {
  SKIP_ON_WINDOWS("Wine swallows a fault during DLL_PROCESS_DETACH");
  Add("a", Mock("a", {"on_unload=crash"}));
  EXPECT_THAT(Ask({"drivers/0/detail"}, 1), ElementsAre(HasSubstr("at exit")));
}

// Together they take longer than the timeout.
TEST_F(LoadStatuses, DriversThatEachStartInTimeDoSoTogether) {
  for (const char* name : {"a", "b", "c", "d"}) Add(name, Mock(name, WithGpu({"on_load=slow"})));
  EXPECT_THAT(Ask({"drivers/*/verdict"}, 0, {"--timeout=" + kHangTimeout, "--quick"}),
              ElementsAre("ok", "ok", "ok", "ok"));
}

TEST_F(LoadStatuses, ADriverMayCloseEveryDescriptor) {
  SKIP_ON_WINDOWS("it has handles, which cannot be listed");
  Add("a", Mock("a", WithGpu({"close_files"})));
  EXPECT_THAT(Ask({"drivers/*/verdict", "usable_devices"}), ElementsAre("ok", "1"));
}

TEST_F(LoadStatuses, ADriverThatWaitsForItsOwnCallToTheLoaderHangs) {
  AddGood();
  Add("waiting", Mock("waiting", WithGpu({"reenter=thread"})));
  EXPECT_THAT(Ask({"drivers/*/verdict", "problems/0/summary"}, 0, {"--timeout=" + kHangTimeout}),
              ElementsAre("ok", "timed_out", StartsWith("waiting.icd hangs")));
}

TEST_F(LoadStatuses, APairThatFailsOnlyTogether) {
  Add("a", Mock("a"));
  Add("b", Mock("b", {"rivalry=LLVM", "cpus=1", "kernel"}));
  Add("c", Mock("c"));
  Add("d", Mock("d", {"rivalry=LLVM"}));
  AddGood();
  EXPECT_THAT(Ask({"conflicts/*/*", "problems/0/value", "problems/1/summary", "usable_devices"}),
              ElementsAre(HasSubstr("mock_b"), HasSubstr("mock_d"), "d.icd",
                          "b.icd and d.icd each work alone, but not in one process.", "2"));
}

TEST_F(LoadStatuses, ADriverThatLosesItsDeviceBesideAnotherIsAConflict) {
  Add("a", Mock("a", WithGpu()));
  Add("b", Mock("b", WithGpu({"marks=LLVM"})));
  Add("c", Mock("c", WithGpu({"hidden_by=LLVM"})));
  EXPECT_THAT(Ask({"conflicts/*/*", "problems/0/summary", "drivers/*/verdict"}),
              ElementsAre(HasSubstr("mock_b"), HasSubstr("mock_c"),
                          "c.icd has a device alone, but none in one process with b.icd.", "ok",
                          "ok", "ok"));
  EXPECT_EQ(AfterFix("conflict", 0), "[a c]");
}

TEST_F(LoadStatuses, TwoManifestsOfOneNameAreToldApart) {
  SKIP_ON_WINDOWS("an elevated process has only one folder of manifests");
  Add("pocl", Mock("old", WithGpu({"rivalry=LLVM"})));
  Write("more/pocl.icd", Mock("new", WithGpu({"rivalry=LLVM"})));
  Set("OCL_ICD_VENDORS", List({Native("vendors"), Native("more")}));
  EXPECT_THAT(
      Ask({Problem("conflict", "summary")}),
      ElementsAre(StartsWith(Native("vendors/pocl.icd") + " and " + Native("more/pocl.icd"))));
  EXPECT_EQ(AfterFix("fatal", 0), "[old]");
}

TEST_F(LoadStatuses, ADeviceThatCannotRunAKernelIsNotUsable) {
  Add("a", Mock("a", WithGpu({"kernel=build_error"})));
  Add("b", Mock("b", WithGpu({"on_run=crash"})));
  Add("c", Mock("c", WithGpu({"kernel=wrong"})));
  Add("d", Mock("d", WithGpu({"on_run=hang"})));
  Add("e", Mock("e", WithGpu()));
  Add("f", Mock("f", WithGpu({"kernel=build_error", "no_compiler"})));
  const Json report = JsonReport(0, {"--timeout=" + kHangTimeout});
  EXPECT_EQ(report.Text("usable_devices"), "2");
  EXPECT_EQ(report.Texts({"drivers/*/verdict"}), Strings(6, "ok"));
  EXPECT_THAT(Lines(report.Text("platforms/0/devices/0/kernel/build_log")),
              ElementsAre("error: no kernel library", "1 error generated."));
  EXPECT_THAT(report.Rows("platforms/*/devices/*",
                          {"usable", "kernel/result", "kernel/step", "kernel/error"}),
              ElementsAre("false failed clBuildProgram CL_BUILD_PROGRAM_FAILURE",
                          ContainsRegex("^false failed clEnqueueNDRangeKernel (signal|exception)"),
                          "false failed check wrong values",
                          "false failed clEnqueueNDRangeKernel no answer in " + kHangTimeout + " s",
                          "true passed null null", "true not_tried null null"));
}

TEST_F(LoadStatuses, QuickRunsNoKernel) {
  Add("a", Mock("a", WithGpu({"kernel=build_error"})));
  EXPECT_THAT(Report(), AllOf(StartsWith("OpenCL has no usable device."),
                              HasSubstr("> error: no kernel library")));
  EXPECT_THAT(Ask({"usable_devices", "platforms/*/devices/*/kernel/result"}, 0, {"--quick"}),
              ElementsAre("1", "not_tried"));
}

TEST_F(LoadStatuses, StrictFailsForAnyDriverOrDevice) {
  AddGood();
  EXPECT_EQ(RunBuilt("cldoctor", {"--strict"}).status, 0);
  for (const Strings& script : {Strings{"on_list=crash"}, Strings{"platforms=0"}, Strings{},
                                WithGpu({"kernel=wrong"}), WithGpu({"busy"})}) {
    Add("other", Mock("other", script));
    EXPECT_EQ(RunBuilt("cldoctor", {"--strict"}).status, 1) << ::testing::PrintToString(script);
  }
  EXPECT_EQ(RunBuilt("cldoctor").status, 0);
  Set("OCL_ICD_DRIVERS_DISABLE", "other.icd");
  EXPECT_EQ(RunBuilt("cldoctor", {"--strict"}).status, 0);
}

TEST_F(LoadStatuses, TheLimitOfDriversIsNamed) {
  if (Kind() != "native") GTEST_SKIP() << "does not apply: a thousand probes take minutes here";
  const std::string library = Mock("good", WithGpu());
  for (int index = 0; index < 1100; ++index) Add(std::to_string(index), library);
  EXPECT_THAT(Ask({"usable_devices", Problem("past_limit", "summary")}),
              ElementsAre("1", AllOf(HasSubstr("1024"), HasSubstr(" 76 more"))));
}

TEST_F(LoadStatuses, NamesMayBeLongerThanACommandLine) {
  AddGood();
  for (const char* name : {"x", "y", "z"}) Add(name, Native(std::string(12'000, *name)));
  EXPECT_THAT(Ask({"drivers/*/verdict"}),
              ElementsAre("ok", "load_failed", "load_failed", "load_failed"));
}

TEST_F(LoadStatuses, ALibraryOfTheOtherBitness) {
  if (OnWindows()) {
    Copy(Built(Is32BitWindows() ? "../windows64/driver.dll" : "../windows32/driver.dll"),
         "other.dll");
  } else {
    std::string library = ReadFile(Built("libdriver.so"));
    library[4] = 1;
    Write("other.dll", library);
  }
  Add("other", Native("other.dll"));
  EXPECT_THAT(
      Ask({"drivers/0/detail", "problems/0/cause"}, 1),
      ElementsAre(ContainsRegex("^wrong architecture: a (32|64)-bit.* library in a (64|32)-bit"),
                  "wrong_architecture"));
}

TEST_F(LoadStatuses, PlatformsLayersAndVariables) {
  AddGood();
  Add("a_cpu", Mock("cpu", {"cpus=1", "busy"}));
  Set("OCL_ICD_PLATFORM_SORT", "devices");
  Set("OPENCL_LAYERS", List({Layer("fine"), Layer("fatal", {"on_init=crash"})}));
  EXPECT_THAT(Ask({"usable_devices", "platforms/*/name", "platforms/0/devices/*/type",
                   "platforms/1/devices/*/type"}),
              ElementsAre("1", "good", "cpu", "GPU", "CPU"));
  const Strings layers = Ask({"variables/name=OPENCL_LAYERS/honoured", "layers/*/verdict"});
  EXPECT_EQ(layers, OnWindows() ? Strings{"false"} : (Strings{"true", "ok", "crashed"}));
  if (!OnWindows()) EXPECT_EQ(AfterFix("fatal", 0), "[good cpu]");
}

}  // namespace
}  // namespace switchyard::test
