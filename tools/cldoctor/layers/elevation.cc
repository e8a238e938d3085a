// Finds out whether an elevated program on Windows will load the trace or check layer, and writes
// the advice on how to register the layer if it will not.

#include "tools/cldoctor/layers/elevation.h"

#include "loader/os/process.h"
#include "tools/cldoctor/advice/commands.h"
#include "tools/cldoctor/report/page.h"
#include "tools/cldoctor/system/host.h"
#include "tools/cldoctor/system/settings.h"

namespace switchyard::doctor {
namespace {

constexpr char kLayersKey[] = R"(HKLM\SOFTWARE\Khronos\OpenCL\Layers)";

// The layer with the highest number is outermost, and so sees the program's own calls.
constexpr char kOutermost[] = "2147483647";

// A 32-bit layer belongs in the 32-bit view of the registry, whichever reg.exe the shell finds.
constexpr const char* kRegistryView = sizeof(void*) == 8 ? "/reg:64" : "/reg:32";

}  // namespace

Elevation ElevationOf(const OwnLayer& layer, const std::string& program) {
  if (!os::kConventions.user_owns_privileged_process || !os::IsPrivileged())
    return Elevation::kNone;
  // Assume a loader that is beside the program, or linked into it. Such a loader looks for its
  // settings in the program's folder.
  Search layers;
  FindLayers(SettingsOf(NamesOfProgram(program), Text(FindProgram(program))), layers);
  const std::string own_layer = RealPath(layer.Path());
  const bool is_registered = std::ranges::any_of(layers.candidates, [&](const Candidate& other) {
    return EqualsIgnoringCase(RealPath(ToString(other.library)), own_layer);
  });
  return is_registered ? Elevation::kLayerIsRegistered : Elevation::kLayerIsIgnored;
}

// The advice uses the registry's Layers key, because that key works wherever the program's loader
// is, and also for loaders other than Switchyard.
std::string AdviceOnElevation(const OwnLayer& layer, const Screen& screen) {
  const std::string path = RealPath(layer.Path());
  const auto add = Run({"reg", "add", kLayersKey, "/v", path, "/t", "REG_DWORD", "/d", kOutermost,
                        "/f", kRegistryView});
  const auto remove = Run({"reg", "delete", kLayersKey, "/v", path, "/f", kRegistryView});

  Page page(screen);
  page.AddNote(fmt::format(
      "This shell is elevated, so the program was too, and its loader did not take the {} layer "
      "from OPENCL_LAYERS. Use a shell that is not elevated.",
      layer.command));
  if (!add || !remove) return page.text();
  page.AddNote(fmt::format("Or register the layer, in PowerShell, and {} again:", layer.command));
  page.AddCommand(add->line);
  page.AddNote(
      fmt::format("Every other OpenCL program on this machine then {}, until you undo that:",
                  layer.effect_without_doctor));
  page.AddCommand(remove->line);
  return page.text();
}

}  // namespace switchyard::doctor
