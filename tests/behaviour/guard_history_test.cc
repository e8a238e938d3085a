// Tests the guard's main rule on random histories: whatever has happened on a machine, a run in
// which every driver is healthy gets every driver.

#include <random>

#include "absl/strings/str_join.h"
#include "tests/behaviour/guard_fixture.h"

namespace switchyard::test {
namespace {

namespace fs = std::filesystem;

constexpr const char* kDrivers[] = {"cpu", "gpu"};
constexpr const char* kSteps[] = {"on_load", "on_list", "on_devices", "on_device_name"};
constexpr const char* kPrograms[] = {"probe", "editor", "viewer"};

// The parameter is the seed.
class GuardHistory : public Guard, public ::testing::WithParamInterface<unsigned> {
 protected:
  void SetUp() override {
    SKIP_WITHOUT_HELPER();
    Set("OCL_ICD_PLATFORM_SORT", "devices");
    Install("cpu");
    Install("gpu");
    MakeHealthy();
  }

  // The result is the same with every standard library.
  template <typename Item, size_t kCount>
  Item Pick(const Item (&items)[kCount]) {
    return items[random_() % kCount];
  }
  bool OneIn(unsigned count) { return random_() % count == 0; }

  // The driver's file stays as it is, so a cache from before still matches.
  void Script(const std::string& driver, const Strings& lines) {
    Write("mocks/" + LibraryFile("mock_" + driver) + ".script",
          absl::StrJoin(lines, "\n") + "\nname=" + driver + "\n" + driver + "s=1");
  }

  void MakeHealthy() {
    for (const char* driver : kDrivers) Script(driver, {});
    for (const char* name : {"FAULT", "OCL_ICD_GUARD", "OCL_ICD_GUARD_TIMEOUT", "OCL_ICD_DEVICES"})
      Unset(name);
    fs::remove(Path("busy"));
  }

  // Makes one run in which something goes wrong, and returns a description of that run.
  std::string LetSomethingHappen() {
    const std::string driver = Pick(kDrivers);
    const std::string step = Pick(kSteps);
    const std::string program = Pick(kPrograms);
    const char* start = Pick({"eager", "on-demand"});
    Set("OCL_ICD_START", start);
    if (step == "on_device_name" || OneIn(4)) Set("OCL_ICD_DEVICES", "gpu, cpu");

    Strings steps;
    const std::string event = Pick({"interrupt", "kill", "crash", "exit", "slow", "variable",
                                    "limit", "error", "no devices", "clash", "other machine"});
    if (event == "interrupt") {
      Script(driver, {step + "=wait"});
      Write("busy", "");
      steps = {"quit_once_hung"};
    } else if (event == "slow") {
      Script(driver, {"on_list=slow"});
      Set("OCL_ICD_GUARD_TIMEOUT", "1");
    } else if (event == "variable") {
      Script(driver, {step + "=$FAULT"});
      Set("FAULT", Pick({"abort", "exit"}));
    } else if (event == "limit") {
      Script(driver, {step + "=allocate"});
      if (!OnWindows()) steps = {Pick({"limit=d", "limit=f", "limit=n"})};
    } else if (event == "error") {
      Script(driver, {Pick({"devices_error=-5", "list_error=-6", "list_error=-1001"})});
    } else if (event == "no devices") {
      Script(driver, {"devices_error=-1"});
    } else if (event == "clash") {
      for (const char* each : kDrivers) Script(each, {"rivalry=LLVM"});
    } else {
      Script(driver, {step + "=" + (event == "kill" || event == "exit" ? event : "abort")});
    }
    if (event != "interrupt" && OneIn(3)) Set("OCL_ICD_GUARD", "always");

    steps.emplace_back("with_devices");
    const int runs = Pick({1, 1, 2, 3});
    for (int run = 0; run < runs; ++run) Start(steps, program);
    if (event == "other machine") HandFilesToAnotherMachine();
    MakeHealthy();
    return absl::StrJoin(std::tie(event, driver, step, program, start, runs), " ");
  }

  // Makes the guard's files look like another machine's. Each file's name has the form
  // KIND-DIGEST..., where the digest identifies the machine.
  void HandFilesToAnotherMachine() const {
    for (const fs::path& file : StateFiles()) {
      std::string name = file.filename().string();
      if (name.starts_with("platforms-")) continue;
      fs::rename(file, file.parent_path() / name.replace(name.find('-') + 1, 4, "else"));
    }
  }

 private:
  std::mt19937 random_{GetParam()};
};

TEST_P(GuardHistory, AHealthyRunGetsEveryDriver) {
  Strings history;
  for (int count = Pick({2, 3, 4}); count > 0; --count) history.push_back(LetSomethingHappen());
  SCOPED_TRACE(absl::StrJoin(history, "; "));

  // Each run starts from the state that the history left, and not from the state that the previous
  // run has tidied.
  fs::create_directories(Path(StateFolder()));
  fs::copy(Path(StateFolder()), Path("left"));
  for (const char* start : {"eager", "on-demand"}) {
    for (const char* program : kPrograms) {
      for (const fs::path& file : StateFiles()) fs::remove(file);
      fs::copy(Path("left"), Path(StateFolder()));
      Set("OCL_ICD_START", start);
      const Result result = Start({"with_devices"}, program);
      EXPECT_THAT(result.out, ::testing::AnyOf("[gpu cpu]\n", "[cpu gpu]\n"))
          << start << " " << program;
      EXPECT_THAT(result.err, Not(HasSubstr("goes on without"))) << start << " " << program;
    }
  }
}

// Windows and Wine are slow to start a program. HISTORY_SEEDS asks for a longer search.
unsigned SeedCount() {
  const std::string asked = OwnVariable("HISTORY_SEEDS");
  if (!asked.empty()) return std::stoul(asked);
  return Machine::OnWindows() ? 4 : 16;
}

INSTANTIATE_TEST_SUITE_P(, GuardHistory, ::testing::Range(0U, SeedCount()));

}  // namespace
}  // namespace switchyard::test
