// Defines a finding, which is one mistake in the checked program, in the form in which cldoctor
// prints it.

#ifndef SWITCHYARD_TOOLS_CLDOCTOR_CHECK_FINDING_H_
#define SWITCHYARD_TOOLS_CLDOCTOR_CHECK_FINDING_H_

#include <cstdint>

#include "tools/check/events/rules.h"
#include "tools/cldoctor/system/text.h"

namespace switchyard::doctor {

struct Frame {
  std::string module;
  uint64_t offset = 0;
  // The symbolizer fills in these three fields if it can.
  std::string function;
  std::string file;
  unsigned line = 0;
};

// The program's own frames, innermost first.
using CallStack = std::vector<Frame>;

struct Note {
  std::string message;
  uint64_t stack_id = 0;
  CallStack stack;
};

struct Finding {
  uint64_t id = 0;  // The id by which the layer counts repeats. Zero if cldoctor made the finding.
  check::Rule rule = check::Rule::kNone;
  bool is_warning = false;
  bool is_consequence = false;
  uint32_t process = 0;
  std::string function;  // Empty if the finding is not about a call.
  std::string subject;
  std::string message;
  int32_t returned = 0;
  std::string log;
  uint64_t count = 1;
  uint64_t stack_id = 0;
  CallStack stack;
  std::vector<Note> notes;
};

}  // namespace switchyard::doctor

#endif  // SWITCHYARD_TOOLS_CLDOCTOR_CHECK_FINDING_H_
