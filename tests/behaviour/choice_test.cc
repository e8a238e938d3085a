// Tests the choice of devices with OCL_ICD_DEVICES.

#include "tests/fixture/machine.h"

namespace switchyard::test {
namespace {

// The numbers of CL_DEVICE_TYPE_*.
constexpr char kDefault[] = "=1";
constexpr char kCpu[] = "=2";
constexpr char kGpu[] = "=4";

// Platform 0 is a, on ICD 1. Platform 1 is b, on ICD 2. Platform 2 has no device.
class Choice : public Machine {
 protected:
  void SetUp() override {
    Install("a", {"gpus=2", "cpus=1", "named_devices"});
    Install("b", {"gpus=1", "cpus=1", "accelerators=1", "named_devices", "icd2"});
    Install("c");
  }

  Strings With(const std::string& terms, const std::string& step = "devices") {
    Set("OCL_ICD_DEVICES", terms);
    return Probe({step});
  }
};

TEST_F(Choice, NoTermsIsNoChoice) {
  EXPECT_THAT(With(" , "),
              ElementsAre("a-gpu0 a-gpu1 a-cpu0", "b-gpu0 b-cpu0 b-other0", "error -1"));
}

TEST_F(Choice, ByTypeNumberOrName) {
  EXPECT_THAT(With("GPU"), ElementsAre("a-gpu0 a-gpu1", "b-gpu0"));
  EXPECT_THAT(With("accelerator"), ElementsAre("b-other0"));
  EXPECT_THAT(With("0:1"), ElementsAre("a-gpu1"));
  EXPECT_THAT(With("1:*"), ElementsAre("b-gpu0 b-cpu0 b-other0"));
  EXPECT_THAT(With("*:2"), ElementsAre("a-cpu0", "b-other0"));
  EXPECT_THAT(With("*-CPU*"), ElementsAre("a-cpu0", "b-cpu0"));
}

TEST_F(Choice, ByNumberAmongThoseOfAType) {
  EXPECT_THAT(With("gpu:1"), ElementsAre("a-gpu1"));
  EXPECT_THAT(With("GPU : 2, cpu:0"), ElementsAre("b-gpu0", "a-cpu0"));
  EXPECT_THAT(With("gpu, !gpu:0"), ElementsAre("a-gpu1", "b-gpu0"));
  Set("OCL_ICD_DEVICES", "gpu:3");
  EXPECT_EQ(Platforms(), "error -1001");
}

TEST_F(Choice, ByRankWithTheInnermostLauncherFirst) {
  EXPECT_THAT(With("gpu:rank"), ElementsAre("a-gpu0"));
  const Strings gpus = {"a-gpu0", "a-gpu1", "b-gpu0"};
  size_t rank = 1;
  for (const char* variable : {"SLURM_LOCALID", "MV2_COMM_WORLD_LOCAL_RANK", "MPI_LOCALRANKID",
                               "OMPI_COMM_WORLD_LOCAL_RANK", "LOCAL_RANK"}) {
    Set(variable, std::to_string(rank));
    EXPECT_THAT(With("gpu:rank"), ElementsAre(gpus[rank++ % gpus.size()])) << variable;
  }
  EXPECT_THAT(With("cpu:rank"), ElementsAre("b-cpu0"));
}

TEST_F(Choice, AMalformedTermOrRankChoosesNothingAndIsNamed) {
  for (const std::string term :
       {"gpu:", "gpu:-1", "gpu:rnak", "pci:3b:00", "pci:0:3b:20.0", "uuid:12"}) {
    Set("OCL_ICD_DEVICES", term + ",accelerator");
    EXPECT_THAT(Log("error"), HasSubstr("OCL_ICD_DEVICES: in '" + term + "', "));
    EXPECT_THAT(Probe({"devices"}), ElementsAre("b-other0"));
  }
  Set("OCL_ICD_DEVICES", "gpu:rank");
  Set("LOCAL_RANK", "1x");
  EXPECT_THAT(Log("error"), HasSubstr("LOCAL_RANK=1x is not a valid rank"));
  EXPECT_EQ(Platforms(), "error -1001");
}

TEST_F(Choice, ByPciAddressFromAnyVendorsQuery) {
  for (const std::string query : {"standard", "nvidia"}) {
    Install("a", {"gpus=2", "named_devices", "pci=" + query});
    EXPECT_THAT(With("pci:0002:3c:01.2"), ElementsAre("a-gpu1")) << query;
    EXPECT_THAT(With("PCI:00000002:3B:01.2, pci:3c:01.2"), ElementsAre("a-gpu0")) << query;
  }
  Install("a", {"gpus=2", "named_devices", "pci=amd"});
  EXPECT_THAT(With("pci:3c:01.2"), ElementsAre("a-gpu1"));
}

TEST_F(Choice, ByUuid) {
  Install("a", {"gpus=2", "named_devices", "pci=none", "uuid"});
  EXPECT_THAT(With("uuid:GPU-F1112233-4455-6677-8899-aabbccddee01"), ElementsAre("a-gpu1"));
  EXPECT_THAT(With("uuid:f1112233445566778899aabbccddee00, uuid:" + std::string(32, '0')),
              ElementsAre("a-gpu0"));
}

TEST_F(Choice, ANameMayHoldColonsSlashesAndPadding) {
  Install("c", {"gpus=1", "title=  gfx90a:sramecc+/PCIe "});
  EXPECT_THAT(With("gfx90a:sramecc+/PCIe"), ElementsAre(HasSubstr("gfx90a")));
}

TEST_F(Choice, TheTermsGiveTheOrderAndPlatformsFollowTheirFirstMatch) {
  EXPECT_THAT(With("1:1, 0:2, 0:1, gpu"), ElementsAre("b-cpu0 b-gpu0", "a-cpu0 a-gpu1 a-gpu0"));
  EXPECT_THAT(Probe({"platforms", "default"}), ElementsAre("b a", "b"));
  Set("OCL_ICD_DEFAULT_PLATFORM", "1");
  EXPECT_THAT(Probe({"default"}), ElementsAre("a"));
}

TEST_F(Choice, NumbersAreThoseAfterSorting) {
  Install("c", {"gpus=3", "named_devices"});
  Set("OCL_ICD_PLATFORM_SORT", "devices");
  EXPECT_THAT(With("0:0"), ElementsAre("c-gpu0"));
}

TEST_F(Choice, ARemovalCountsWhereverItStands) {
  EXPECT_THAT(With("!gpu, ! 1:2"), ElementsAre("a-cpu0", "b-cpu0"));
  EXPECT_THAT(With("!0:0, gpu"), ElementsAre("a-gpu1", "b-gpu0"));
  EXPECT_THAT(With("gpu, !a-*"), ElementsAre("b-gpu0"));
}

TEST_F(Choice, AQueryByTypeSeesOnlyMatches) {
  using namespace std::string_literals;
  EXPECT_THAT(With("0:2, 0:1, 1:0", "devices"s + kGpu), ElementsAre("a-gpu1", "b-gpu0"));
  EXPECT_THAT(Probe({"devices"s + kCpu}), ElementsAre("a-cpu0", "error -1"));
  EXPECT_THAT(Probe({"devices"s + kDefault}), ElementsAre("a-cpu0", "b-gpu0"));
  EXPECT_THAT(Probe({"misuse_devices"}), ElementsAre("-30 -30 -31, 2 fits"));
}

TEST_F(Choice, AContextFromATypeHoldsOnlyMatches) {
  using namespace std::string_literals;
  EXPECT_THAT(With("1:1, 0:1, 1:0", "contexts"),
              ElementsAre("context: b-cpu0", "context: b-gpu0", "context: a-gpu1"));
  EXPECT_THAT(Probe({"contexts"s + kCpu}), ElementsAre("context: b-cpu0", "error -1"));
  EXPECT_THAT(Probe({"contexts"s + kDefault}), ElementsAre("context: b-cpu0", "context: a-gpu1"));
  EXPECT_THAT(Probe({"context"}), ElementsAre("context: b-cpu0", "context: b-gpu0"));
}

// Java's JOCL passes -1 for all types.
TEST_F(Choice, TheDriverJudgesATypeWithUnknownBits) {
  Install("a", {"gpus=2", "cpus=1", "named_devices", "takes_any_type"});
  const std::string refusal = With(" ", "devices=-1").at(1);
  EXPECT_THAT(refusal, HasSubstr("error"));
  EXPECT_THAT(With("0:2, 0:1, 1:0", "devices=-1"), ElementsAre("a-cpu0 a-gpu1", refusal));
}

TEST_F(Choice, ADriverThatTakesOneDeviceInAContextGetsTheFirst) {
  Install("a", {"gpus=2", "cpus=1", "named_devices", "one_device_contexts"});
  EXPECT_THAT(With("0:1, 0:0", "contexts"), ElementsAre("context: a-gpu1"));
}

TEST_F(Choice, LayersSeeOnlyMatches) {
  Set("OPENCL_LAYERS", Layer("l", {"call_down", "count_devices"}));
  EXPECT_THAT(With("1:0, 1:2"), ElementsAre("l: saw 1 platforms", "l: saw 2 devices",
                                            "b-gpu0 b-other0", "l: saw 1 platforms"));
}

TEST_F(Choice, NoMatchIsNoPlatformAndALogLine) {
  for (const char* terms : {"gpus", "3:0", "0", "!*", "cpu,!cpu"}) {
    EXPECT_THAT(With(terms, "platforms"), ElementsAre("error -1001")) << terms;
    EXPECT_THAT(Log("error"), HasSubstr("matches no device"));
  }
}

TEST_F(Choice, DevicesPastTheLimitAreRefused) {
  Install("c", {"accelerators=300", "named_devices"});
  EXPECT_THAT(With("2:255, 2:256"), ElementsAre("c-other255"));
  EXPECT_THAT(Log("warn"), HasSubstr("refused 44 devices past the limit"));
}

TEST_F(Choice, TwoProgramsGetDifferentDevicesFromOneFile) {
  UseSettingsFiles();
  Write(UserSettings(), "OCL_ICD_DEVICES = 0:1\n[editor]\nOCL_ICD_DEVICES = accelerator\n");
  Copy(Built(ProgramFile("probe")), "prefix/bin/" + ProgramFile("editor"));
  EXPECT_THAT(Probe({"devices"}), ElementsAre("a-gpu1"));
  EXPECT_THAT(Lines(Run("prefix/bin/" + ProgramFile("editor"), {"devices"}).out),
              ElementsAre("b-other0"));
}

TEST_F(Choice, AChildForkedMidwayDoesNotChooseTwice) {
  SKIP_ON_WINDOWS("there is no fork");
  Set("OCL_ICD_DEVICES", "1:1");
  Set("OPENCL_LAYERS", Layer("l", {"on_init=interrupt"}));
  EXPECT_THAT(Probe({"fork_while_starting", "devices", "quit"}), ElementsAre("b-cpu0", "b-cpu0"));
}

}  // namespace
}  // namespace switchyard::test
