#include "tests/fixture/machine.h"

namespace switchyard::test {
namespace {

using LayerInfo = Machine;

TEST_F(LayerInfo, ListsActiveLayersOutermostFirstAndHidesTheirChatter) {
  const Result nothing = RunBuilt("cllayerinfo");
  EXPECT_EQ(nothing.out + nothing.err, "");
  EXPECT_EQ(nothing.status, 0);
  const Strings layers = {Layer("a_inner", {"talk", "title=Inner layer"}), Native("b_gone"),
                          Layer("c_outer", {"talk"})};
  Set("OPENCL_LAYERS", List(layers));
  // Under Wine every process is elevated, and takes layers from the registry alone.
  const std::string key = R"(HKLM\SOFTWARE\Khronos\OpenCL\Layers)";
  const std::string view = Kind() == "wine32" ? "/reg:32" : "/reg:64";
  for (const std::string& layer : OnWindows() ? layers : Strings{}) {
    RunOnHost({"wine", "reg", "add", key, "/v", layer, "/t", "REG_DWORD", "/d", "1", view});
  }
  const Result result = RunBuilt("cllayerinfo");
  if (OnWindows()) RunOnHost({"wine", "reg", "delete", key, "/f", view});
  EXPECT_EQ(result.out, layers[2] + ":\n\tCL_LAYER_API_VERSION: 100\n" + layers[0] +
                            ":\n\tCL_LAYER_API_VERSION: 100\n\tCL_LAYER_NAME: Inner layer\n");
  EXPECT_EQ(result.err, "");
  EXPECT_EQ(result.status, 0);
}

}  // namespace
}  // namespace switchyard::test
