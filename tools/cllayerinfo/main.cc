// Lists the active layers, outermost first.

#include "loader/api/start.h"
#include "loader/base/strings.h"
#include "tools/support/program.h"

int main() {
  using namespace switchyard;
  const Output output = Output::TakeStandard(/*silence=*/true);
  const Settings settings;
  Search drivers;
  Search layers;
  FindDrivers(settings, drivers);
  FindLayers(settings, layers);
  StartLoader(settings, drivers, layers);

  Text text;
  for (; !layers.candidates.empty(); layers.candidates.RemoveLast()) {
    const Candidate& layer = layers.candidates.back();
    if (!layer.outcome.ok()) continue;
    AppendPrintable(layer.library, text);
    // A layer with any other version is not active.
    text.Append(":\n\tCL_LAYER_API_VERSION: 100\n");
    if (layer.outcome.detail.empty()) continue;
    text.Append("\tCL_LAYER_NAME: ");
    AppendPrintable(layer.outcome.detail, text);
    text.Append("\n");
  }
  output.Write(text);
  return 0;
}
