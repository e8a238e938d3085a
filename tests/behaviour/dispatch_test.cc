// Every call reaches the right dispatch table entry of the right driver.

#include "tests/fixture/machine.h"

namespace switchyard::test {
namespace {

class Dispatch : public Machine {
 protected:
  void ExpectEveryFunctionPasses(const std::string& driver) {
    const Result result = RunBuilt("caller", {driver});
    EXPECT_EQ(result.out, OnWindows() ? "150 functions, 124 exported, 0 failures\n"
                                      : "134 functions, 134 exported, 0 failures\n");
    EXPECT_EQ(result.err, "");
    EXPECT_EQ(result.status, 0);
  }
};

TEST_F(Dispatch, EveryFunctionOnIcd1) {
  Install("a");
  ExpectEveryFunctionPasses("full");
}

TEST_F(Dispatch, EveryFunctionOnIcd2) {
  Install("a", {"icd2"});
  ExpectEveryFunctionPasses("full");
}

TEST_F(Dispatch, EveryFunctionOnIcd1WhileIcd2IsInUse) {
  Install("a");
  // The loader builds a table for this ICD 2 driver, which turns on the slower dispatch path. The
  // loader then rejects the driver, which has no suffix.
  Install("b", {"icd2", "no_suffix"});
  ExpectEveryFunctionPasses("full");
}

TEST_F(Dispatch, EveryFunctionThroughALayerThatWrapsThemAll) {
  if (Kind() == "macos") GTEST_SKIP() << "does not apply: macOS has no trace layer";
  Set("OPENCL_LAYERS", Mock("trace", {}, "switchyard_trace"));
  Set("OCL_TRACE_FILE", Native("trace.json"));
  for (const Strings& script : {Strings{}, Strings{"icd2"}}) {
    Install("a", script);
    ExpectEveryFunctionPasses("full");
  }
  EXPECT_THAT(ReadFile(Path("trace.json")), HasSubstr("clGetKernelSuggestedLocalWorkSize"));
}

TEST_F(Dispatch, EveryEmptySlot) {
  for (const std::string& layer : {std::string(), Layer("l", {"quiet"})}) {
    Set("OPENCL_LAYERS", layer);
    for (const Strings& script : {Strings{"empty_slots"}, Strings{"empty_slots", "icd2"}}) {
      Install("a", script);
      ExpectEveryFunctionPasses("empty");
    }
  }
}

TEST_F(Dispatch, EveryFunctionWithNoDriver) { ExpectEveryFunctionPasses("none"); }

TEST_F(Dispatch, Icd1AndIcd2DriversThatChangePlacesKeepTheirCalls) {
  Set("OCL_ICD_PLATFORM_SORT", "devices");
  Install("a", {"icd2"});
  Install("b", {"cpus=1"});
  Install("c", {"icd2", "gpus=1"});
  EXPECT_THAT(Probe({"finish"}), ElementsAre("c: clFinish", "b: clFinish", "a: clFinish"));
}

TEST_F(Dispatch, TheNewestSlotIsNotReadFromAnOlderTable) {
  for (const char* version : {"version=OpenCL 3.0 x", "version=OpenCL 1.2", "version=junk 4.0"}) {
    Install("a", {"short_table", version});
    EXPECT_THAT(Probe({"suggest"}), ElementsAre("error -59")) << version;
  }
}

TEST_F(Dispatch, StartUpReadsNoSlotThatTheVersionDoesNotPromise) {
  for (const Strings& script :
       {Strings{"slots=66", "version=junk"}, Strings{"slots=89", "version=OpenCL 1.1"},
        Strings{"slots=108", "version=OpenCL 1.2 x"}, Strings{"slots=136", "version=OpenCL 2.0"}}) {
    Install("a", {"short_table", script[0], script[1]});
    EXPECT_THAT(Probe({"finish"}), ElementsAre("a: clFinish")) << script[0];
  }
}

TEST_F(Dispatch, AFunctionThatOneDriverLacksIsAnErrorOnlyThere) {
  Install("a");
  Install("b", {"empty_slots"});
  Install("c");
  EXPECT_THAT(Probe({"finish"}), ElementsAre("a: clFinish", "b: error -59", "c: clFinish"));
}

TEST_F(Dispatch, TheNewestSlotIsReadWhereItExists) {
  for (const Strings& script : {Strings{"version=OpenCL 3.10"}, Strings{"version=OpenCL 4.0 x"},
                                Strings{"icd2", "version=OpenCL 3.0 x"}}) {
    Install("a", script);
    EXPECT_THAT(Probe({"suggest"}), ElementsAre("reached")) << script.back();
  }
}

TEST_F(Dispatch, OlderSlotsAreNotGatedByVersion) {
  Install("a", {"version=OpenCL 1.1 x"});
  const auto newest = HasSubstr("clGetKernelSuggestedLocalWorkSize ");
  EXPECT_THAT(Lines(RunBuilt("caller", {"full"}).out),
              ElementsAre(newest, newest, newest, HasSubstr("exported, 3 failures")));
}

TEST_F(Dispatch, AnOrdinaryCallDoesNotStartTheLoader) {
  AllowNoCache();
  Install("a", {"talk"});
  EXPECT_THAT(Probe({"finish_null"}), ElementsAre("error -36"));
}

using Lookup = Machine;

TEST_F(Lookup, GoesOnToTheNextDriverWithTheSameSuffix) {
  Install("a", {"suffix=MESA", "function=clOneMESA"});
  Install("b", {"suffix=MESA", "function=clTwoMESA"});
  EXPECT_THAT(Probe({"lookup=clOneMESA", "lookup=clTwoMESA", "lookup=clThreeMESA"}),
              ElementsAre("a", "b", "null"));
}

TEST_F(Lookup, AnEmptyOrDifferentSuffixMatchesNothing) {
  Install("a", {"suffix=", "function=clThingX"});
  Install("b", {"suffix=x", "function=clThingX"});
  EXPECT_THAT(Probe({"platforms", "lookup=clThingX", "lookup_for_default=clThingX"}),
              ElementsAre("a b", "null", "a"));
}

TEST_F(Lookup, TheLoaderKnowsExtensionSlotsButNotCoreNames) {
  EXPECT_THAT(Probe({"lookup=clCreateFromGLBuffer", "lookup_for_default=clRetainDeviceEXT",
                     "lookup_for_default=clGetICDLoaderInfoOCLICD", "lookup=clFinish",
                     "lookup=clCreateFromD3D11BufferKHR"}),
              ElementsAre("loader", "loader", "loader", "null", OnWindows() ? "loader" : "null"));
}

TEST_F(Lookup, TheDriverInterfaceIsNotHandedOut) {
  Install("a", {"suffix=KHR", "function=clIcdGetPlatformIDsKHR"});
  EXPECT_THAT(Probe({"start", "lookup=clIcdGetPlatformIDsKHR",
                     "lookup_for_default=clIcdGetPlatformIDsKHR"}),
              ElementsAre("null", "null"));
}

TEST_F(Lookup, LoaderInfoNeedsNoDriver) {
  EXPECT_THAT(Probe({"info"}), ElementsAre("0 OpenCL 3.1 sized", "0 " SWITCHYARD_VERSION " sized",
                                           "0 Switchyard sized", "0 The Switchyard project sized",
                                           "-30 untouched unsized"));
}

}  // namespace
}  // namespace switchyard::test
