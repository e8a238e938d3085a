// Turns modules and offsets into source lines, with llvm-symbolizer or addr2line.

#ifndef SWITCHYARD_TOOLS_CLDOCTOR_CHECK_SYMBOLIZER_H_
#define SWITCHYARD_TOOLS_CLDOCTOR_CHECK_SYMBOLIZER_H_

#include <map>
#include <optional>

#include "tools/cldoctor/check/finding.h"

namespace switchyard::doctor {

class Symbolizer {
 public:
  // Looks up many stacks at once, so that the tool runs fewer times. Symbolize also works without
  // this.
  void Prefetch(const std::vector<const CallStack*>& stacks);

  // Adds lines and inlined functions, and drops the frames of the loader, the C++ bindings and
  // the C library.
  CallStack Symbolize(const CallStack& addresses);

  // False if neither llvm-symbolizer nor addr2line was found. The search happens at the first
  // lookup, so this is true until then.
  bool has_tool() const { return !tools_ || !tools_->empty(); }

 private:
  void LookUp(const std::string& module, const std::vector<uint64_t>& offsets);

  std::optional<std::vector<Strings>> tools_;  // The tools' command lines, the preferred first.
  // One address has several frames if functions were inlined there.
  std::map<std::pair<std::string, uint64_t>, CallStack> known_;
};

}  // namespace switchyard::doctor

#endif  // SWITCHYARD_TOOLS_CLDOCTOR_CHECK_SYMBOLIZER_H_
