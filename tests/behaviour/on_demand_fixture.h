// The fixture for tests of OCL_ICD_START=on-demand. Each of its mock drivers prints a line when it
// is loaded.

#ifndef SWITCHYARD_TESTS_BEHAVIOUR_ON_DEMAND_FIXTURE_H_
#define SWITCHYARD_TESTS_BEHAVIOUR_ON_DEMAND_FIXTURE_H_

#include "absl/strings/str_join.h"
#include "tests/fixture/machine.h"

namespace switchyard::test {

class OnDemand : public Machine {
 protected:
  void SetUp() override {
    SKIP_ON_PLAIN_POSIX("has no start on demand");
    Set("OCL_ICD_START", "on-demand");
    // Sort the platforms, so that their order differs from that of the files. Linux sorts by
    // default.
    if (OnWindows()) Set("OCL_ICD_PLATFORM_SORT", "devices");
    Install("cpu", {"talk", "cpus=1"});
    Install("gpu", {"talk", "gpus=2", "icd2"});
  }

  // Replaces a driver's script, and leaves the driver's library file unchanged.
  void Rescript(const std::string& name, const Strings& script) const {
    Write("mocks/" + LibraryFile("mock_" + name) + ".script",
          "name=" + name + "\n" + absl::StrJoin(script, "\n"));
  }

  // Returns the probe's lines, without what the mocks would print as the probe exits.
  Strings Steps(Strings steps) {
    steps.emplace_back("quit");
    return Probe(steps);
  }

  static bool IsEager(const Result& result) {
    EXPECT_THAT(result.out, HasSubstr("gpu cpu")) << result.err;
    return result.out.find("loaded") != std::string::npos;
  }
  bool StartsEagerly() { return IsEager(RunBuilt("probe", {"platforms"})); }

  // Call this after a change that invalidates the cache. An eager start is one that loads every
  // driver.
  void ExpectOneEagerStart() {
    EXPECT_TRUE(StartsEagerly());
    EXPECT_FALSE(StartsEagerly());
  }
};

}  // namespace switchyard::test

#endif  // SWITCHYARD_TESTS_BEHAVIOUR_ON_DEMAND_FIXTURE_H_
