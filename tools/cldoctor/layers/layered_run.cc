#include "tools/cldoctor/layers/layered_run.h"

#include <csignal>

#include "loader/os/library.h"
#include "loader/os/open_file.h"
#include "tools/cldoctor/system/settings.h"

namespace switchyard::doctor {
namespace {

volatile std::sig_atomic_t is_interrupted = 0;

// A long trace takes a while to write. If the user gives up, it must still end well. The program
// gets the default handling back as it starts. A signal that is ignored, as under nohup, stays so.
void CatchSignals() {
  for (const int number : SignalsThatAskToEnd()) {
    if (std::signal(number, [](int) { is_interrupted = 1; }) == SIG_IGN)
      std::signal(number, SIG_IGN);
  }
}

std::string AdviceOnRoom() {
  return fmt::format("Set {} to a folder with more room.", kConventions.temporary_folder_variable);
}

std::string LayersFor(const OwnLayer& layer, const std::string& program, Elevation elevation) {
  // The variable takes the place of any layers that a settings file gives the program.
  const Settings settings = SettingsOf(NamesOfProgram(program), os::OwnPath());
  if (settings.privileged() && elevation != Elevation::kLayerIsRegistered)
    Complain("a privileged program ignores OPENCL_LAYERS");
  // Last, so that it is outermost and sees the program's own calls.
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
        fmt::format("cannot write in {}. {}", FolderOf(folder_.path()), AdviceOnRoom()));
}

Ending LayeredRun::Run(VariableChanges variables, const Watcher& watcher) {
  variables.push_back({NameOf(Setting::kLayers), layers_});
  variables.push_back({layer_.folder_variable, folder_.path()});
  const ScopedVariables scope(variables);
  CatchSignals();
  return RunInForeground(command_, ProgramOutput::kAsOurs, watcher);
}

Strings LayeredRun::EventFiles() const {
  Strings paths;
  for (const std::string& name : NamesIn(folder_.path())) {
    if (name.ends_with(trace::kFileEnding)) paths.push_back(JoinPath(folder_.path(), name));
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
                               AdviceOnRoom()));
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
