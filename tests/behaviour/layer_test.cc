// The chain of layers.

#include "tests/fixture/machine.h"

namespace switchyard::test {
namespace {

class Layers : public Machine {
 protected:
  void SetUp() override { Install("driver"); }
};

TEST_F(Layers, TheLastLoadedIsCalledFirst) {
  Write("layers/b.lay", "\xEF\xBB\xBF" + Layer("system_b") + "\r\n");
  Write("layers/C.lay", Layer("system_c"));
  Set("OPENCL_LAYERS", List({Layer("one"), "", Layer("two")}));
  EXPECT_THAT(Probe({"finish"}), ElementsAre("two: clFinish", "one: clFinish", "system_b: clFinish",
                                             "system_c: clFinish", "driver: clFinish"));
}

TEST_F(Layers, BothGenerationsRunInOneChainWithOneInitEach) {
  Set("OPENCL_LAYERS", List({Mock("old", {"talk"}, "old_layer"), Mock("new", {"talk"}, "new_layer"),
                             Layer("both", {"talk"})}));
  EXPECT_THAT(Probe({"finish", "quit"}),
              ElementsAre("old: loaded", "old: old init", "new: loaded", "new: new init",
                          "both: loaded", "both: new init", "both: clFinish", "new: clFinish",
                          "old: clFinish", "driver: clFinish"));
}

TEST_F(Layers, ALayerSeesACallBeforeAnyCheck) {
  Set("OPENCL_LAYERS", Layer("l"));
  EXPECT_THAT(Probe({"start", "finish_null"}), ElementsAre("l: clFinish", "error -36"));
}

TEST_F(Layers, ALayerMayCallDownDuringInitAndDeinit) {
  Set("OPENCL_LAYERS", Layer("l", {"call_down", "needs_entries=150"}));
  EXPECT_THAT(Probe({"start"}), ElementsAre("l: saw 1 platforms", "l: saw 1 platforms"));
}

TEST_F(Layers, TheyLoadWithNoDriver) {
  Set("OCL_ICD_DRIVERS_DISABLE", "*");
  Set("OPENCL_LAYERS", Layer("l"));
  EXPECT_THAT(Probe({"platforms", "finish_null"}),
              ElementsAre("error -1001", "l: clFinish", "error -36"));
}

TEST_F(Layers, OnlyTheEntriesThatALayerCountsAreRead) {
  // clFinish is entry 47 of the dispatch table.
  Set("OPENCL_LAYERS", List({Layer("short", {"entries=47"}), Layer("enough", {"entries=48"}),
                             Layer("guarded", {"entries=10", "guarded"}),
                             Layer("none", {"entries=0"}), Layer("future", {"entries=400"})}));
  EXPECT_THAT(Probe({"finish"}),
              ElementsAre("future: clFinish", "enough: clFinish", "driver: clFinish"));
}

TEST_F(Layers, ABadLayerCostsOnlyItself) {
  const std::string good = Layer("good");
  const std::pair<std::string, std::string> cases[] = {
      {Native("gone"), "load_failed"},
      {good, "duplicate: it is in the chain already"},
      {Mock("plain", {}, "plain"), "not_a_layer: it does not export clGetLayerInfo"},
      {Layer("version", {"api_version=101"}), "not_a_layer: its API version is 101, not 100"},
      {Layer("error", {"init_error=-5"}), "load_failed: its initialisation function returned -5"},
      {Layer("null", {"null_table"}), "load_failed: its initialisation function gave a NULL table"},
  };
  for (const auto& [bad, reason] : cases) {
    Set("OPENCL_LAYERS", List({bad, good}));
    EXPECT_THAT(Probe({"finish"}), ElementsAre("good: clFinish", "driver: clFinish"));
    EXPECT_THAT(Log(), HasSubstr(reason));
  }
}

TEST_F(Layers, TheFilterActsBeforeLoading) {
  Write("layers/system.lay", Layer("a", {"talk"}));
  Set("OPENCL_LAYERS", List({Layer("b", {"talk"}), Layer("c")}));
  Set("OCL_ICD_LAYERS_DISABLE", "SYSTEM.lay,*_b.*");
  EXPECT_THAT(Probe({"finish"}), ElementsAre("c: clFinish", "driver: clFinish"));
}

TEST_F(Layers, TheVariableIsLeftAsItWas) {
  const std::string list = List({Layer("a"), Layer("b")});
  Set("OPENCL_LAYERS", list);
  EXPECT_THAT(Probe({"start", "variable=OPENCL_LAYERS"}), ElementsAre(list));
}

TEST_F(Layers, ThosePastTheLimitAreRefusedAndTheRestKept) {
  for (int index = 100; index < 165; ++index) {
    Write("layers/" + std::to_string(index) + ".lay", Layer(std::to_string(index)));
  }
  const Strings lines = Probe({"finish"});
  ASSERT_EQ(lines.size(), 65);
  EXPECT_EQ(lines[0], "163: clFinish");
  EXPECT_THAT(Log("error"), HasSubstr("refused, past the limit of 64 layers"));
}

}  // namespace
}  // namespace switchyard::test
