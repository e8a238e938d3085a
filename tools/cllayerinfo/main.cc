// The cllayerinfo command. It starts the loader, and lists the active layers, outermost first.

#include "loader/api/start.h"
#include "loader/base/strings.h"
#include "loader/os/console.h"
#include "loader/os/library.h"

namespace switchyard {
namespace {

constexpr char kUsage[] = R"(usage: cllayerinfo [--help] [--version]

Starts OpenCL as a program would, and lists the active layers, outermost first.
It prints nothing if there are none. cldoctor says why a layer is not active.
)";

Text ListLayers() {
  const Text own_path = os::OwnPath();
  const Settings settings(own_path);
  ProbeStart probe_start = {.candidates = Discover(settings, own_path), .is_guarded = true};
  StartForProbe(probe_start);

  Search& layers = probe_start.candidates.layers;
  Text text;
  for (; !layers.candidates.empty(); layers.candidates.RemoveLast()) {
    const Candidate& layer = layers.candidates.back();
    if (!layer.outcome.ok()) continue;
    AppendPrintable(layer.library, text);
    // The version is always 100, because the loader activates no layer of another version.
    text.Append(":\n\tCL_LAYER_API_VERSION: 100\n");
    if (layer.outcome.detail.empty()) continue;
    text.Append("\tCL_LAYER_NAME: ");
    AppendPrintable(layer.outcome.detail, text);
    text.Append("\n");
  }
  return text;
}

int Run(const os::Arguments& arguments) {
  const std::string_view option = arguments.empty() ? "" : arguments[0].view();
  if (option == "--help" || option == "-h") return os::Output::Standard().Write(kUsage) ? 0 : 1;
  if (option == "--version") {
    return os::Output::Standard().Write("cllayerinfo (Switchyard) " SWITCHYARD_VERSION "\n") ? 0
                                                                                             : 1;
  }
  const os::Output output = os::Output::TakeStandard();
  return output.Write(ListLayers()) ? 0 : 1;
}

}  // namespace
}  // namespace switchyard

int main(int argc, char** argv) {
  return switchyard::Run(switchyard::os::ReadArguments(argc, argv));
}
