// Writes the plain-text report that the test kit prints at the end of a run.

#ifndef SWITCHYARD_TESTS_KIT_RUNNER_REPORT_H_
#define SWITCHYARD_TESTS_KIT_RUNNER_REPORT_H_

#include "tests/kit/runner/outcome.h"
#include "tests/kit/runner/redactor.h"

namespace switchyard::test::kit {

struct Report {
  // Each is a label and its text.
  std::vector<std::pair<std::string, std::string>> facts;
  Outcomes devices;
  Outcomes cases;

  size_t Count(Outcome::Status status) const;

  // It names every failure, but cuts the messages to a size that fits in an issue.
  std::string Summary(const Redactor& redactor) const;

  // Every failure with its whole message.
  std::string Failures(const Redactor& redactor) const;
};

}  // namespace switchyard::test::kit

#endif  // SWITCHYARD_TESTS_KIT_RUNNER_REPORT_H_
