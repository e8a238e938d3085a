// Runs a program with the trace or check layer added to OPENCL_LAYERS, and with a temporary folder
// for its event files. The counters in that folder tell cldoctor what the layer missed.

#include "tools/cldoctor/layers/layered_run.h"

#include <csignal>

#include "loader/os/library.h"
#include "loader/os/open_file.h"
#include "tools/cldoctor/system/settings.h"

namespace switchyard::doctor {
namespace {

volatile std::sig_atomic_t is_interrupted = 0;

// A long trace takes a while to write, and the file must still be valid if the user interrupts the
// writing. So termination signals only set a flag. The program is not affected, because it gets the
// default handlers back when it starts. An ignored signal, as under nohup, stays ignored.
void CatchSignals() {
  for (const int number : TerminationSignals()) {
    if (std::signal(number, [](int) { is_interrupted = 1; }) == SIG_IGN)
      std::signal(number, SIG_IGN);
  }
}

std::string AdviceOnDiskSpace() {
  return fmt::format("Set {} to a folder with more room.", kConventions.temporary_folder_variable);
}

std::string LayersFor(const OwnLayer& layer, const std::string& program, Elevation elevation) {
  // OPENCL_LAYERS overrides any layers that a settings file gives the program, so the new value
  // must include those layers.
  const Settings settings = SettingsOf(NamesOfProgram(program), os::OwnPath());
  if (settings.privileged() && elevation != Elevation::kLayerIsRegistered)
    Complain("a privileged program ignores OPENCL_LAYERS");
  // cldoctor's layer is listed last, so that it is outermost and sees the program's own calls.
  Strings layers = Split(settings.Get(Setting::kLayers), os::kListSeparator);
  layers.push_back(layer.Path());
  return JoinList(layers);
}

}  // namespace

LayeredRun::LayeredRun(const OwnLayer& layer, Strings command)
    : layer_(layer),
      command_(std::move(command)),
      elevation_(ElevationOf(layer, command_[0])),
      layers_(LayersFor(layer, command_[0], elevation_)),
      folder_(ScratchFolder::Size::kLarge) {
  const std::string zeros(sizeof(trace::SharedCounters), '\0');
  const os::File file(JoinPath(folder_.path(), trace::kCountersName).c_str(),
                      os::File::Mode::kCreateNew);
  if (!file.opened() || !file.WriteAt(0, zeros))
    throw OwnFailure(
        fmt::format("cannot write in {}. {}", FolderOf(folder_.path()), AdviceOnDiskSpace()));
}

Ending LayeredRun::Run(VariableChanges variables, const Watcher& watcher) {
  variables.push_back({NameOf(Setting::kLayers), layers_});
  variables.push_back({layer_.folder_variable, folder_.path()});
  const ScopedVariables scope(variables);
  CatchSignals();
  return RunInForeground(command_, ProgramOutput::kInherited, watcher);
}

Strings LayeredRun::EventFiles() const {
  Strings paths;
  for (const std::string& name : NamesIn(folder_.path())) {
    if (name.ends_with(trace::kFileSuffix)) paths.push_back(JoinPath(folder_.path(), name));
  }
  return paths;
}

trace::SharedCounters LayeredRun::ReadCounters() const {
  trace::SharedCounters counters = {};
  os::File(JoinPath(folder_.path(), trace::kCountersName).c_str(), os::File::Mode::kRead)
      .ReadAt(0, &counters, sizeof(counters));
  return counters;
}

bool LayeredRun::HasLayerStarted() const { return ReadCounters().layers_started != 0; }

bool LayeredRun::HasLostTraceEvents() const { return ReadCounters().lost_trace_events != 0; }

Strings LayeredRun::Gaps() const {
  const trace::SharedCounters counters = ReadCounters();
  Strings gaps;
  if (counters.lost_trace_events != 0) {
    gaps.push_back(fmt::format("{} lost, so the summary is incomplete: {} could not be written. {}",
                               Count(counters.lost_trace_events, "event"), FolderOf(folder_.path()),
                               AdviceOnDiskSpace()));
  }
  if (counters.loaders_refused != 0) {
    gaps.push_back(
        fmt::format("a process has a second OpenCL loader, whose calls were not {}. Run "
                    "cldoctor -- PROGRAM to see which loaders it gets",
                    layer_.participle));
  }
  return gaps;
}

std::string LayeredRun::WhyNothingWasSeen(const Screen& screen) const {
  const std::string fact = fmt::format("No OpenCL calls were {}.", layer_.participle);
  if (HasLayerStarted()) return fact + "\n";
  if (elevation_ == Elevation::kLayerIsIgnored)
    return fact + "\n" + AdviceOnElevation(layer_, screen);
  return fact +
         " Does the program's loader support layers? CUDA's does not.\nTo see which loader it "
         "gets, and how to give it Switchyard, run: cldoctor -- PROGRAM\n";
}

bool IsInterrupted() { return is_interrupted != 0; }

}  // namespace switchyard::doctor
