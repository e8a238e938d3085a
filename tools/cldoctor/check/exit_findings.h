// Declares the findings that cldoctor itself derives from how the program stopped: a crash, a hang,
// or objects that were never released.

#ifndef SWITCHYARD_TOOLS_CLDOCTOR_CHECK_EXIT_FINDINGS_H_
#define SWITCHYARD_TOOLS_CLDOCTOR_CHECK_EXIT_FINDINGS_H_

#include "tools/cldoctor/check/listener.h"
#include "tools/cldoctor/system/child.h"

namespace switchyard::doctor {

// The program counts as hung if one call has taken `seconds`, or if no call has made progress for
// that long.
class HangDetector {
 public:
  explicit HangDetector(unsigned seconds);

  // Call this after each Listener::ReadNewEvents. Once it has returned true, the program should be
  // killed.
  bool IsHung(const Listener& listener);

  std::vector<Finding> Findings(const Listener& listener) const;

 private:
  unsigned seconds_;
  uint64_t progress_ = 0;
  int64_t progress_seen_;
};

// A finding for each call that was interrupted when its process crashed, exited or was killed. If
// the program crashed outside any call, one finding says so.
std::vector<Finding> FindCrashes(const Listener& listener, const Ending& program_exit);

std::vector<Finding> FindLeaks(const Listener& listener);

}  // namespace switchyard::doctor

#endif  // SWITCHYARD_TOOLS_CLDOCTOR_CHECK_EXIT_FINDINGS_H_
