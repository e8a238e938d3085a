// One run of a program under the trace or the check layer, and the folder of records that it
// leaves.

#ifndef SWITCHYARD_TOOLS_CLDOCTOR_LAYERS_LAYERED_RUN_H_
#define SWITCHYARD_TOOLS_CLDOCTOR_LAYERS_LAYERED_RUN_H_

#include "tools/cldoctor/layers/elevation.h"
#include "tools/cldoctor/system/child.h"
#include "tools/cldoctor/system/host.h"

namespace switchyard::doctor {

class LayeredRun {
 public:
  LayeredRun(const OwnLayer& layer, Strings command);

  // Once it has returned, a signal to end only sets IsInterrupted, so that the folder is removed.
  Ending Run(VariableChanges variables, const Watcher& watcher = {});

  // The files of records, sorted.
  Strings EventFiles() const;

  bool HasLayerStarted() const;
  bool HasLostTraceEvents() const;

  // Sentences on what the layer could not see or write.
  Strings Gaps() const;

  // For a run with no calls. It ends in a newline.
  std::string WhyNothingWasSeen(const Screen& screen) const;

 private:
  trace::SharedCounters ReadCounters() const;

  const OwnLayer& layer_;
  Strings command_;
  Elevation elevation_;
  std::string layers_;
  ScratchFolder folder_;
};

bool IsInterrupted();

}  // namespace switchyard::doctor

#endif  // SWITCHYARD_TOOLS_CLDOCTOR_LAYERS_LAYERED_RUN_H_
