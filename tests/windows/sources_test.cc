// Tests how drivers are found on Windows. stand_ins/ simulates the Windows functions that list
// them. Outside the test kit, the registry is Wine's.

#include "tests/fixture/machine.h"

namespace switchyard::test {
namespace {

constexpr char kVendors[] = R"(SOFTWARE\Khronos\OpenCL\Vendors)";
constexpr char kLayers[] = R"(SOFTWARE\Khronos\OpenCL\Layers)";
constexpr char kText[] = "1";
constexpr char kBinary[] = "3";
constexpr char kDword[] = "4";
constexpr char kMultiText[] = "7";
constexpr char kComponent[] = "{5C4C3332-344D-483C-8739-259E934C9CC8}";
constexpr char kMonitor[] = "{4d36e96e-e325-11ce-bfc1-08002be10318}";

class Windows : public Machine {
 protected:
  void SetUp() override { UseDefaultPlaces(); }

  static std::string ValueName(bool wow = Is32BitWindows()) {
    return wow ? "OpenCLDriverNameWow" : "OpenCLDriverName";
  }

  void Quirk(const std::string& name) { Describe({"quirk", name}); }
  void Vendor(const std::string& library) { Describe({"value", kVendors, library, kDword, "0"}); }

  void Adapter(int luid, const std::string& data, const char* type = kText) {
    Describe({"adapter", std::to_string(luid), ValueName(), type, data});
  }

  void Device(const std::string& id, const std::string& data, const std::string& state = "",
              const std::string& parent = "", const char* guid = kComponent) {
    Describe({"device", id, parent, guid, state});
    if (data.empty()) return;
    const char* type = data.find('|') != std::string::npos ? kMultiText : kText;
    Describe({"value", "Devices\\" + id, ValueName(), type, data});
  }

  std::string Package() {
    Describe({"package", Native("store")});
    std::string processor = Is32BitWindows() ? "x86" : "x64";
    if (IsArm64Windows()) processor = "arm64";
    return MockAt("store/" + processor + "/OpenCLOn12.dll", "package");
  }

  void OneInEachSource() {
    Adapter(1, Mock("adapter"));
    Device("gpu", Mock("device"));
    Package();
    Vendor(Mock("vendor"));
  }

  std::string FarAway(const std::string& name) {
    return MockAt(std::string(200, 'd') + "/" + std::string(200, 'e') + "/" + name + ".dll", name);
  }
};

TEST_F(Windows, SourcesComeInTheirOrder) {
  OneInEachSource();
  Write("prefix/bin/OpenCL/vendors/A.ICD", Mock("beside"));
  Set("OCL_ICD_FILENAMES", Mock("named"));
  EXPECT_EQ(Platforms(), "named beside adapter device package vendor");
}

TEST_F(Windows, OneDllInEverySourceIsOnePlatform) {
  const std::string library = Package();
  Adapter(1, library);
  Device("gpu", library);
  Vendor(library);
  EXPECT_EQ(Platforms(), "package");
}

TEST_F(Windows, FailingSourcesHideNoOther) {
  OneInEachSource();
  Quirk("adapters_fail");
  EXPECT_EQ(Platforms(), "device package vendor");
  Quirk("devices_fail");
  EXPECT_EQ(Platforms(), "package vendor");
  Quirk("package_fails");
  EXPECT_EQ(Platforms(), "vendor");
  const std::string log = Log("warn");
  for (const char* place : {"graphics adapters", "display device keys", "the OpenCLOn12 package"}) {
    EXPECT_THAT(log, HasSubstr(std::string(place) + ": unreadable"));
  }
}

TEST_F(Windows, ListsThatGrowAreReadAgainButNotForever) {
  OneInEachSource();
  Adapter(2, Mock("second"));
  for (const char* quirk : {"adapters_grow", "devices_grow", "package_grows"}) Quirk(quirk);
  EXPECT_EQ(Platforms(), "adapter second device package vendor");
  for (const char* quirk : {"adapters_never_settle", "devices_never_settle"}) Quirk(quirk);
  EXPECT_EQ(Platforms(), "package vendor");
}

TEST_F(Windows, ValuesNeedNoTerminator) {
  OneInEachSource();
  Quirk("unterminated");
  EXPECT_EQ(Platforms(), "adapter device package vendor");
}

TEST_F(Windows, AMultiStringNamesSeveralDrivers) {
  Adapter(1, Mock("a") + "|" + Mock("b"), kMultiText);
  Device("gpu", Mock("c") + "|" + Mock("d") + "||" + Mock("past_the_end"));
  EXPECT_EQ(Platforms(), "a b c d");
}

TEST_F(Windows, EachBitnessReadsItsOwnValue) {
  Describe({"adapter", "1", ValueName(!Is32BitWindows()), kText, Mock("wrong")});
  Device("gpu", Mock("right"));
  Describe({"value", "Devices\\gpu", ValueName(!Is32BitWindows()), kText, Mock("wrong")});
  EXPECT_EQ(Platforms(), "right");
  Quirk("before_1511");
  EXPECT_EQ(Platforms(), "right");
}

TEST_F(Windows, AnX86ProgramOnArm64ReadsTheValueFor32Bits) {
  Device("gpu", Mock("right"));
  Describe({"value", "Devices\\gpu", ValueName(!Is32BitWindows()), kText, Mock("wrong")});
  Quirk("on_arm64");
  EXPECT_EQ(Platforms(), "right");
}

TEST_F(Windows, ComputeOnlyAdaptersAreFoundWhereWindowsListsThem) {
  Adapter(1, Mock("display"));
  Describe({"adapter", "2", ValueName(), kText, Mock("compute"), "compute_only"});
  EXPECT_EQ(Platforms(), "display compute");
  Quirk("before_2004");
  EXPECT_EQ(Platforms(), "display");
}

TEST_F(Windows, ADisabledDeviceIsSkippedWithItsChildren) {
  Device("off", Mock("off"), "disabled");
  Device("off_child", Mock("off_child"), "", "off");
  Device("on", Mock("on"));
  EXPECT_EQ(Platforms(), "on");
}

TEST_F(Windows, AnOldCopyOfADevicesDriverInTheVendorsKeyIsSkipped) {
  Device("gpu", MockAt("store/new/gpu64.dll", "new"));
  Vendor(MockAt("store/old/GPU64.dll", "old"));
  // Among themselves, the key's entries may share a name.
  Vendor(MockAt("one/cpu.dll", "one"));
  Vendor(MockAt("two/cpu.dll", "two"));
  EXPECT_EQ(Platforms(), "new one two");
}

TEST_F(Windows, DxgiIsLoadedOnlyForTwoDriversAndIsFreed) {
  Quirk("tell_dxgi");
  const std::string library = Mock("gpu");
  Adapter(1, library);
  Device("gpu", library);
  EXPECT_THAT(Probe({"platforms"}), ElementsAre("gpu"));
  Adapter(2, Mock("other"));
  EXPECT_THAT(Probe({"platforms"}), ElementsAre("loaded dxgi.dll", "freed dxgi.dll", "gpu other"));
}

TEST_F(Windows, OddAdaptersAreSteppedOverAndAllAreClosed) {
  Adapter(1, "endless");
  Adapter(2, "junk", kBinary);
  Adapter(3, Mock("good"));
  Quirk("talk");
  EXPECT_THAT(Probe({"platforms"}),
              ElementsAre("closed adapter 0", "closed adapter 1", "closed adapter 2", "good"));
}

TEST_F(Windows, AdaptersAreNotAskedBeforeWindows1803) {
  OneInEachSource();
  Quirk("before_1803");
  EXPECT_EQ(Platforms(), "device package vendor");
}

TEST_F(Windows, EverySoftwareComponentOfADisplayCounts) {
  Device("gpu", Mock("own"));
  Device("monitor", Mock("monitor"), "", "gpu", kMonitor);
  Device("short", Mock("short"), "", "gpu", "{}");
  Device("empty", "", "", "gpu");
  Device("first", Mock("first"), "", "gpu");
  Device("second", Mock("second"), "", "gpu");
  Device("grandchild", Mock("grandchild"), "", "second");
  EXPECT_EQ(Platforms(), "own first second");
}

TEST_F(Windows, ADeviceThatAwaitsARebootIsSkippedWithItsChildren) {
  for (const std::string state :
       {"needs_restart", "restart_problem", "gone", "no_status", "other_problem"}) {
    Device(state, Mock(state), state);
    Device(state + "_child", Mock(state + "_child"), "", state);
  }
  Device("waiting_child", Mock("waiting"), "needs_restart", "other_problem");
  EXPECT_EQ(Platforms(), "other_problem other_problem_child");
  EXPECT_THAT(Log("warn"), HasSubstr("device needs_restart: skipped until the pending reboot"));
}

TEST_F(Windows, ADeviceValueOfAnotherTypeIsSteppedOver) {
  Device("odd", "");
  Describe({"value", "Devices\\odd", ValueName(), kBinary, Mock("binary")});
  Device("gpu", Mock("good"));
  EXPECT_EQ(Platforms(), "good");
}

TEST_F(Windows, OnlyZeroDwordsInTheVendorsKeyCount) {
  Describe({"value", kVendors, Mock("a_text"), kText, "a text that does not fit in four bytes"});
  Describe({"value", kVendors, Mock("b_binary"), kBinary, ""});
  Describe({"value", kVendors, Mock("c_off"), kDword, "1"});
  Vendor("");
  Vendor(Native("gone.dll"));
  Vendor(Mock("good"));
  EXPECT_EQ(Platforms(), "good");
}

TEST_F(Windows, DxgiPutsThePreferredAdapterFirst) {
  OneInEachSource();
  Adapter(2, Mock("two") + "|" + Mock("extra"), kMultiText);
  Adapter(3, Mock("three"));
  for (const char* luid : {"3", "0", "9", "2"}) Describe({"dxgi", luid});
  EXPECT_EQ(Platforms(), "three two adapter extra device package vendor");
  Quirk("dxgi_fails");
  EXPECT_EQ(Platforms(), "adapter two extra three device package vendor");
}

TEST_F(Windows, DxgiObjectsAreReleased) {
  Adapter(7, Mock("a") + "|" + Mock("b"), kMultiText);
  Describe({"dxgi", "7"});
  Quirk("talk");
  EXPECT_THAT(Probe({"start"}),
              ElementsAre("closed adapter 0", "released DXGI object 7", "released DXGI object 0"));
}

TEST_F(Windows, PathsMayBeInAnyScript) {
  Adapter(1, MockAt("驱动/显卡.dll", "adapter"));
  Device("gpu", MockAt("драйвер/устройство.dll", "device"));
  Vendor(MockAt("驱动/драйвер 🚂.dll", "vendor"));
  Write("папка/清单.icd", MockAt("驱动/文件.dll", "file"));
  Set("OCL_ICD_ADD_VENDORS", Native("папка"));
  EXPECT_EQ(Platforms(), "file adapter device vendor");
}

TEST_F(Windows, PathsMayBeLongerThanMaxPath) {
  Adapter(1, FarAway("adapter"));
  Device("gpu", FarAway("device"));
  Vendor(FarAway("vendor"));
  const std::string folder = std::string(200, 'f') + "/" + std::string(200, 'g');
  Write(folder + "/a.icd", FarAway("file"));
  Set("OCL_ICD_ADD_VENDORS", Native(folder));
  EXPECT_EQ(Platforms(), "file adapter device vendor");
}

TEST_F(Windows, ADriversDependencyIsFoundBesideIt) {
  Vendor(Mock("needy", {}, "needy"));
  Copy(Built("plain.dll"), "mocks/plain.dll");
  EXPECT_THAT(Log(), HasSubstr("not_a_driver"));
}

TEST_F(Windows, LayersGoByPriorityThenNameThenTheVariable) {
  Vendor(Mock("driver"));
  Describe({"value", kLayers, Layer("a_high"), kDword, "4000000000"});
  Describe({"value", kLayers, Layer("c_tie"), kDword, "5"});
  Describe({"value", kLayers, Layer("b_tie"), kDword, "5"});
  Describe({"value", kLayers, Layer("off"), kText, "1"});
  Describe({"value", kLayers, Layer("z_low"), kDword, "0"});
  Set("OPENCL_LAYERS", Layer("listed"));
  EXPECT_THAT(Probe({"finish"}),
              ElementsAre("listed: clFinish", "a_high: clFinish", "c_tie: clFinish",
                          "b_tie: clFinish", "z_low: clFinish", "driver: clFinish"));
}

TEST_F(Windows, AnElevatedProcessAddsNoCodeButStillFilters) {
  Describe({"integrity", "12288"});
  Vendor(Mock("kept"));
  Vendor(Mock("unwanted"));
  Install("folder");
  Write("layers/a.lay", Layer("folder_layer"));
  for (const char* name : {"OCL_ICD_VENDORS", "OCL_ICD_ADD_VENDORS", "OPENCL_VENDOR_PATH"})
    Set(name, Native("vendors"));
  Set("OCL_ICD_FILENAMES", Mock("named"));
  Set("OPENCL_LAYERS", Layer("listed"));
  Set("OPENCL_LAYER_PATH", Native("layers"));
  Set("OCL_ICD_DRIVERS_DISABLE", "*unwanted*");
  EXPECT_THAT(Probe({"finish"}), ElementsAre("kept: clFinish"));
  EXPECT_THAT(Log("warn"), HasSubstr("OCL_ICD_FILENAMES is ignored in a privileged process"));
}

TEST_F(Windows, TheRealTokenSaysWhetherTheProcessIsElevated) {
  Quirk("real_token");
  Vendor(Mock("registered"));
  Set("OCL_ICD_FILENAMES", Mock("named"));
  EXPECT_EQ(Platforms(), IsElevated() ? "registered" : "named registered");
}

TEST_F(Windows, MediumPlusIntegrityIsNotElevated) {
  Set("OCL_ICD_FILENAMES", Mock("named"));
  Describe({"integrity", "8448"});
  EXPECT_EQ(Platforms(), "named");
}

TEST_F(Windows, AnUnreadableIntegrityIsNotElevated) {
  Set("OCL_ICD_FILENAMES", Mock("named"));
  Describe({"integrity", "0"});
  EXPECT_EQ(Platforms(), "named");
}

TEST_F(Windows, DiscoveryUnderAnotherDllsDllMainDoesNotDeadlock) {
  OneInEachSource();
  Set("CLIENT", Mock("client", {}, "client"));
  Set("CLIENT_CALLS_FIRST", "1");
  EXPECT_THAT(Probe({"open", "client=CLIENT"}), ElementsAre("client: saw 4 platforms"));
}

TEST_F(Windows, ASystemDllIsNeverTakenFromBesideTheProgram) {
  for (const char* name : {"cfgmgr32", "gdi32", "dxgi"})
    MockAt("prefix/bin/" + std::string(name) + ".dll", name, {"talk"});
  Set("WINEDLLOVERRIDES", OwnVariable("WINEDLLOVERRIDES") + ";cfgmgr32,gdi32,dxgi=n,b");
  Adapter(1, Mock("a"));
  Vendor(Mock("b"));
  EXPECT_EQ(Platforms(), "a b");
}

TEST_F(Windows, WithNoStandInsEachBitnessReadsItsOwnRegistryView) {
  if (InTestKit()) GTEST_SKIP() << "does not apply: it would change this computer's registry";
  for (const char* quirk : {"no_stand_ins", "real_token", "real_registry"}) Quirk(quirk);
  const std::string key = std::string("HKLM\\") + kVendors;
  for (const std::string bits : {"32", "64"}) {
    ASSERT_EQ(
        Reg({"add", key, "/v", Mock("view" + bits), "/t", "REG_DWORD", "/d", "0"}, bits).status, 0);
  }
  EXPECT_EQ(Platforms(), Is32BitWindows() ? "view32" : "view64");
  for (const std::string bits : {"32", "64"}) Reg({"delete", key, "/f"}, bits);
}

}  // namespace
}  // namespace switchyard::test
