// The findings that follow from how the program ended: a crash, a hang, or objects never released.

#ifndef SWITCHYARD_TOOLS_CLDOCTOR_CHECK_ENDINGS_H_
#define SWITCHYARD_TOOLS_CLDOCTOR_CHECK_ENDINGS_H_

#include "tools/cldoctor/check/listener.h"
#include "tools/cldoctor/system/child.h"

namespace switchyard::doctor {

// A hang is a call that has taken this long, or this long with no call that makes progress.
class HangDetector {
 public:
  explicit HangDetector(unsigned seconds);

  // Call it after each Listen. It is true from the time that it first is.
  bool IsHung(const Listener& listener);

  std::vector<Finding> Findings(const Listener& listener) const;

 private:
  unsigned seconds_;
  uint64_t progress_ = 0;
  int64_t progress_seen_;
};

// The calls that threads were in when their processes ended.
std::vector<Finding> FindCrashes(const Listener& listener, const Ending& ending);

std::vector<Finding> FindLeaks(const Listener& listener);

}  // namespace switchyard::doctor

#endif  // SWITCHYARD_TOOLS_CLDOCTOR_CHECK_ENDINGS_H_
