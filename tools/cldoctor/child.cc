#include "tools/cldoctor/child.h"

#include "loader/base/limits.h"
#include "loader/base/strings.h"

namespace switchyard::doctor {

void Captured::AddOutput(std::string_view bytes) {
  if (output.size() < 16 * kMaxAnswerBytes) output.Append(bytes);
}

void Captured::AddErrors(std::string_view bytes) {
  constexpr size_t kKept = 4096;
  last_errors.Append(bytes);
  if (last_errors.size() > 2 * kKept) {
    last_errors = Text(Tail(last_errors, last_errors.size() - kKept));
  }
}

}  // namespace switchyard::doctor
