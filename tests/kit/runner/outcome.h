// The result of one test case, or of running the test kernel on one device.

#ifndef SWITCHYARD_TESTS_KIT_RUNNER_OUTCOME_H_
#define SWITCHYARD_TESTS_KIT_RUNNER_OUTCOME_H_

#include <string>
#include <vector>

#include "tests/fixture/process.h"

namespace switchyard::test::kit {

struct Outcome {
  enum class Status : char { kPassed, kFailed, kSkipped };

  std::string name;
  Status status = Status::kFailed;
  std::string message;  // For a skip, the reason.
};

using Outcomes = std::vector<Outcome>;

// Describes how a program exited, crashed or was killed, for a program that did not finish as
// expected.
inline std::string DescribeExit(const Result& result) {
  if (result.status == kKilledStatus) return "the program was ended at its time limit";
  if (result.status == kCrashedStatus) return "the program crashed";
  return "the program exited with code " + std::to_string(result.status);
}

}  // namespace switchyard::test::kit

#endif  // SWITCHYARD_TESTS_KIT_RUNNER_OUTCOME_H_
