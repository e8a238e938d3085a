// Runs a program once under the trace layer or the check layer, and owns the temporary folder in
// which the layer writes its event files.

#ifndef SWITCHYARD_TOOLS_CLDOCTOR_LAYERS_LAYERED_RUN_H_
#define SWITCHYARD_TOOLS_CLDOCTOR_LAYERS_LAYERED_RUN_H_

#include "tools/cldoctor/layers/elevation.h"
#include "tools/cldoctor/system/child.h"
#include "tools/cldoctor/system/host.h"

namespace switchyard::doctor {

class LayeredRun {
 public:
  LayeredRun(const OwnLayer& layer, Strings command);

  // Runs the program and waits for it. Afterwards a termination signal does not kill cldoctor, but
  // only makes IsInterrupted true, so that cldoctor still removes the folder.
  Ending Run(VariableChanges variables, const Watcher& watcher = {});

  // Returns the paths of the event files, sorted.
  Strings EventFiles() const;

  bool HasLayerStarted() const;
  bool HasLostTraceEvents() const;

  // Returns sentences that say what the layer could not see or write.
  Strings Gaps() const;

  // Returns the explanation for a run in which the layer saw no calls. The text ends in a newline.
  std::string WhyNothingWasSeen(const Screen& screen) const;

 private:
  trace::SharedCounters ReadCounters() const;

  const OwnLayer& layer_;
  Strings command_;
  Elevation elevation_;
  std::string layers_;
  ScratchFolder folder_;
};

// Whether a termination signal, such as SIGINT, has arrived since the program ended.
bool IsInterrupted();

}  // namespace switchyard::doctor

#endif  // SWITCHYARD_TOOLS_CLDOCTOR_LAYERS_LAYERED_RUN_H_
