// The fixture for tests of the guard, which is the loader's recovery from a driver that crashes as
// it starts. Programs on this simulated machine are expected to crash.

#ifndef SWITCHYARD_TESTS_BEHAVIOUR_GUARD_FIXTURE_H_
#define SWITCHYARD_TESTS_BEHAVIOUR_GUARD_FIXTURE_H_

#include "tests/fixture/machine.h"

namespace switchyard::test {

class Guard : public Machine {
 protected:
  void SetUp() override {
    SKIP_WITHOUT_HELPER();
    // This driver notes each of its loads in a file, since the guard's helper process has no
    // standard streams.
    Install("good", {"gpus=1", "diary=" + Native("diary")});
  }

  // Runs `program`, which is the probe of tests/probe or a copy of it under another name.
  Result Start(const Strings& steps = {"with_devices"}, const std::string& program = "probe") {
    const std::string path = "prefix/bin/" + ProgramFile(program);
    if (!std::filesystem::exists(Path(path)))
      Copy(Built(ProgramFile(program == "static_probe" ? program : "probe")), path);
    return Run(path, steps, MayDie::kYes);
  }

  void ExpectDeath(const Strings& steps = {"with_devices"}, const std::string& program = "probe") {
    EXPECT_THAT(Start(steps, program).out, Not(HasSubstr("[")));
  }

  // Expects a run to succeed with only `platforms`, and to print one warning that names `skipped`.
  void ExpectSkippedByGuard(const std::string& skipped, const std::string& platforms = "[good]",
                            const std::string& program = "probe", Strings steps = {}) {
    steps.emplace_back("with_devices");
    const Result result = Start(steps, program);
    EXPECT_EQ(result.status, 0);
    EXPECT_THAT(Lines(result.out), ElementsAre(platforms));
    EXPECT_THAT(Lines(result.err),
                ElementsAre(::testing::AllOf(HasSubstr(skipped), HasSubstr("Run cldoctor"))));
  }

  void ExpectSilence(const std::string& platforms, const std::string& program = "probe",
                     Strings steps = {}) {
    steps.emplace_back("with_devices");
    const Result result = Start(steps, program);
    EXPECT_THAT(Lines(result.out), ElementsAre(platforms));
    EXPECT_EQ(result.err, "");
  }

  // How often the good driver was loaded since the last call. It is 1 for a start with no helper
  // process.
  size_t Loads() {
    const size_t count = ReadFile(Path("diary")).size();
    std::filesystem::remove(Path("diary"));
    return count;
  }

  // Ends a run inside a driver that is waiting for its GPU, as Ctrl-C does.
  void Interrupt(const std::string& program = "probe", Strings steps = {}) {
    Install("waiter", {"on_list=wait"});
    Write("busy", "");
    steps.insert(steps.end(), {"quit_once_hung", "with_devices"});
    ExpectDeath(steps, program);
    std::filesystem::remove(Path("busy"));
  }

  static std::string StateFolder() { return "run/switchyard"; }

  std::vector<std::filesystem::path> StateFiles() const {
    std::error_code absent;
    const std::filesystem::directory_iterator files(Path(StateFolder()), absent);
    return {begin(files), end(files)};
  }
};

}  // namespace switchyard::test

#endif  // SWITCHYARD_TESTS_BEHAVIOUR_GUARD_FIXTURE_H_
