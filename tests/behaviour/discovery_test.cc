// Where drivers are looked for, and in what order.

#include "tests/fixture/machine.h"

namespace switchyard::test {
namespace {

using namespace std::string_literals;
using Discovery = Machine;

TEST_F(Discovery, NoDriversIsAnAnswer) { EXPECT_EQ(Platforms(), "error -1001"); }

TEST_F(Discovery, AManifestLoadsHoweverItWasSaved) {
  const std::string library = Mock("a");
  for (const std::string& content :
       {library, library + "\r\n", "\xEF\xBB\xBF" + library + "\r\n", " \t" + library + "  \n",
        "\n\r\n" + library + "\n\n\n", library + "\rnote\r", library + "\nnote\n", library + "\0"s,
        "# Acme driver\r\n" + library, "\"" + library + "\"\r\n", " '" + library + "'"}) {
    Write("vendors/a.icd", content);
    EXPECT_EQ(Platforms(), "a") << content;
  }
}

TEST_F(Discovery, OnlyIcdFilesAtTheTopCount) {
  Install("a");
  Write("vendors/b.icd.bak", Mock("b"));
  Write("vendors/deeper/c.icd", Mock("c"));
  EXPECT_EQ(Platforms(), "a");
}

TEST_F(Discovery, FilesGoBytewiseInAnyLocale) {
  for (const char* name : {"b", "Z", "a10", "_", "a9"}) Install(name);
  for (const char* locale : {"C.UTF-8", "en_US.UTF-8"}) {
    Set("LC_COLLATE", locale);
    EXPECT_EQ(Platforms(), "Z _ a10 a9 b");
  }
}

TEST_F(Discovery, DotPathsStartFromTheManifestAndOthersDoNot) {
  AllowNoCache();
  MockAt("vendors/" + LibraryFile("a"), "a");
  Mock("b");
  Mock("c");
  MockAt(OnWindows() ? "prefix/bin/d.dll" : "prefix/lib/libd.so", "d");
  Write("vendors/a.icd", "./" + LibraryFile("a"));
  Write("vendors/b.icd", "../mocks/" + LibraryFile("mock_b"));
  Write("vendors/c.icd", "mocks/" + LibraryFile("mock_c"));
  Write("vendors/d.icd", LibraryFile("d"));
  EXPECT_EQ(Platforms(), "a b c d");
}

TEST_F(Discovery, VendorsIsAListOfFoldersManifestsAndLibraries) {
  Install("a");
  Write("one.icd", Mock("b"));
  Set("OCL_ICD_VENDORS",
      List({Mock("c"), "", Native("absent"), Native("one.icd"), Native("vendors")}));
  EXPECT_EQ(Platforms(), "c b a");
}

TEST_F(Discovery, ABareManifestNameMeansTheVendorsFolderFirst) {
  AllowNoCache();
  Set("OPENCL_VENDOR_PATH", Native("vendors"));
  Set("OCL_ICD_VENDORS", "x.icd");
  Write("x.icd", Mock("here"));
  EXPECT_EQ(Platforms(), "here");
  Write("vendors/x.icd", Mock("installed"));
  EXPECT_EQ(Platforms(), "installed");
  Write("vendors/x.icd", "gone");
  EXPECT_EQ(Platforms(), "here");
}

TEST_F(Discovery, SourcesComeInTheirOrder) {
  Install("vendors");
  Write("more/x.icd", Mock("added"));
  Set("OCL_ICD_ADD_VENDORS", Native("more"));
  Set("OCL_ICD_FILENAMES", List({"", Mock("z"), "", Mock("y"), ""}));
  EXPECT_EQ(Platforms(), "z y added vendors");
}

TEST_F(Discovery, VendorsBeatsVendorPathUnlessItIsEmpty) {
  Install("vendors");
  Write("other/x.icd", Mock("path"));
  Set("OPENCL_VENDOR_PATH", Native("other"));
  EXPECT_EQ(Platforms(), "vendors");
  Set("OCL_ICD_VENDORS", "");
  EXPECT_EQ(Platforms(), "path");
  Set("OCL_ICD_FILENAMES", Mock("named"));
  EXPECT_EQ(Platforms(), "named");
}

class DefaultPlaces : public Machine {
 protected:
  void SetUp() override { UseDefaultPlaces(); }
  static std::string Prefix() {
    return OnWindows() ? "prefix/bin/OpenCL/vendors" : "prefix/etc/OpenCL/vendors";
  }
};

TEST_F(DefaultPlaces, TheUsersFolderComesBeforeThePrefix) {
  Write(Prefix() + "/a.icd", Mock("prefix"));
  Write("home/.config/OpenCL/vendors/z.icd", Mock("home"));
  Write("xdg/OpenCL/vendors/z.icd", Mock("xdg"));
  EXPECT_EQ(Platforms(), OnWindows() ? "prefix" : "home prefix");
  Set("XDG_CONFIG_HOME", Native("xdg"));
  EXPECT_EQ(Platforms(), OnWindows() ? "prefix" : "xdg prefix");
  Set("XDG_CONFIG_HOME", "xdg");
  EXPECT_EQ(Platforms(), OnWindows() ? "prefix" : "home prefix");
}

TEST_F(DefaultPlaces, AddingKeepsThemAndReplacingDoesNot) {
  Write(Prefix() + "/a.icd", Mock("prefix"));
  Set("OCL_ICD_ADD_VENDORS", Mock("added"));
  EXPECT_EQ(Platforms(), "added prefix");
  Set("OCL_ICD_VENDORS", Native("absent"));
  EXPECT_EQ(Platforms(), "added");
}

TEST_F(DefaultPlaces, TheSystemsAreSearchedLast) {
  SKIP_ON_WINDOWS("tests/windows has its sources");
  EXPECT_THAT(Log(), ContainsRegex(
                         "prefix/etc/OpenCL/vendors: absent\n[^\n]*searched /etc/OpenCL/vendors:"));
  EXPECT_THAT(Log(), HasSubstr("searched /etc/OpenCL/layers:"));
}

TEST_F(DefaultPlaces, APrefixWorksAfterItIsMovedWithNoVariables) {
  MockAt("prefix/lib/" + LibraryFile("mock_a"), "carried");
  Write(Prefix() + "/a.icd", "../../../lib/" + LibraryFile("mock_a"));
  Copy(Built(ProgramFile("probe")), "prefix/bin/" + ProgramFile("probe"));
  Rename("prefix", "moved here");
  Set("PROBE_LIBRARY", Native("moved here" + LoaderFile().substr(6)));
  for (const char* name : {"HOME", "LD_LIBRARY_PATH"}) Unset(name);
  // With no filter the host's real drivers load too, and they are not clean under a sanitizer.
  if (Kind() != "sanitized") Unset("OCL_ICD_DRIVERS_SELECT");
  EXPECT_THAT(Run("moved here/bin/" + ProgramFile("probe"), {"platforms"}).out,
              HasSubstr("carried"));
}

class Order : public Machine {
 protected:
  void SetUp() override {
    Install("a_none");
    Install("b_accelerators", {"accelerators=3"});
    Install("c_cpu", {"cpus=1"});
    Install("d_gpu", {"gpus=1"});
    Install("e_gpu", {"gpus=1"});
    Install("f_both", {"gpus=1", "cpus=1"});
  }
  static constexpr char kFound[] = "a_none b_accelerators c_cpu d_gpu e_gpu f_both";
  static constexpr char kSorted[] = "f_both d_gpu e_gpu c_cpu b_accelerators a_none";
};

TEST_F(Order, GpusComeFirstAndTiesStay) {
  EXPECT_STREQ(Platforms().c_str(), OnWindows() ? kFound : kSorted);
  Set("OCL_ICD_PLATFORM_SORT", "devices");
  EXPECT_EQ(Platforms(), kSorted);
  Set("OCL_ICD_FILENAMES", Mock("named"));
  EXPECT_EQ(Platforms(), "named "s + kSorted);
}

TEST_F(Order, NoneKeepsTheOrderAndAsksForNoDevices) {
  Install("a_none", {"on_devices=crash"});
  Set("OCL_ICD_PLATFORM_SORT", "none");
  EXPECT_EQ(Platforms(), kFound);
}

TEST_F(Order, EachPlatformIsAskedForDevicesOnce) {
  SKIP_ON_WARM_CACHE("the order comes from the platform cache");
  Install("f_both", {"gpus=1", "cpus=1", "tell_device_queries"});
  Set("OCL_ICD_PLATFORM_SORT", "devices");
  EXPECT_THAT(Probe({"start"}), ElementsAre("f_both: asked for devices"));
  Set("OCL_ICD_DEVICES", "cpu");
  EXPECT_THAT(Probe({"start"}), ElementsAre("f_both: asked for devices"));
}

TEST_F(Order, TheDefaultPlatformIsAnIndexIntoTheSortedList) {
  Set("OCL_ICD_PLATFORM_SORT", "devices");
  EXPECT_THAT(Probe({"default"}), ElementsAre("f_both"));
  Set("OCL_ICD_DEFAULT_PLATFORM", "3");
  EXPECT_THAT(Probe({"default", "context", "platforms"}),
              ElementsAre("c_cpu", "c_cpu: clCreateContextFromType", kSorted));
}

TEST_F(Order, ABadDefaultPlatformIsAnError) {
  for (const char* index : {"6", "9", "-1", "1x", "", "4294967296"}) {
    Set("OCL_ICD_DEFAULT_PLATFORM", index);
    EXPECT_THAT(Probe({"default", "context"}), ElementsAre("error -32", "error -32")) << index;
  }
}

class Filters : public Machine {
 protected:
  void SetUp() override {
    for (const char* name : {"amd", "mesa", "nvidia"}) Install(name);
  }
};

TEST_F(Filters, SelectKeepsAndDisableThenRemoves) {
  Set("OCL_ICD_DRIVERS_SELECT", "AMD.icd, *mock_nv*");
  EXPECT_EQ(Platforms(), "amd nvidia");
  Set("OCL_ICD_DRIVERS_DISABLE", "n*a.*");
  EXPECT_EQ(Platforms(), "amd");
  EXPECT_THAT(Log(), HasSubstr("filtered: does not match OCL_ICD_DRIVERS_SELECT"));
  EXPECT_THAT(Log(), HasSubstr("filtered: matches OCL_ICD_DRIVERS_DISABLE"));
}

TEST_F(Filters, APatternMustMatchAWholeFileName) {
  Set("OCL_ICD_DRIVERS_SELECT", " , ");
  Set("OCL_ICD_DRIVERS_DISABLE", "mes,esa.icd,mesa.,*vendors*");
  EXPECT_EQ(Platforms(), "amd mesa nvidia");
}

TEST_F(Filters, AManifestsEndingMayBeLeftOut) {
  Set("OCL_ICD_DRIVERS_DISABLE", "MESA,*dia");
  EXPECT_EQ(Platforms(), "amd");
  Write("layers/spy.lay", Layer("l"));
  Set("OCL_ICD_LAYERS_DISABLE", "spy");
  EXPECT_THAT(Probe({"finish"}), ElementsAre("amd: clFinish"));
}

TEST_F(Filters, APathTellsTwoFilesOfOneNameApart) {
  Write("more/mesa.icd", MockAt("more/" + LibraryFile("mock_mesa"), "newer"));
  Set("OCL_ICD_ADD_VENDORS", Native("more"));
  Set("OCL_ICD_DRIVERS_DISABLE", Native("vendors/mesa.icd"));
  EXPECT_EQ(Platforms(), "newer amd nvidia");
  Set("OCL_ICD_DRIVERS_DISABLE", Native("more/" + LibraryFile("mock_mesa")));
  EXPECT_EQ(Platforms(), "amd mesa nvidia");
  Set("OCL_ICD_DRIVERS_DISABLE", "*/vendors/*,more/mesa.icd");
  EXPECT_EQ(Platforms(), "newer");
}

TEST_F(Filters, AFilteredDriversCodeNeverRuns) {
  Install("mesa", {"talk", "on_load=crash"});
  Set("OCL_ICD_FILENAMES", Mock("named", {"talk", "on_load=crash"}));
  Set("OCL_ICD_DRIVERS_DISABLE", "mesa.icd,*named*");
  EXPECT_EQ(Platforms(), "amd nvidia");
}

}  // namespace
}  // namespace switchyard::test
