#include "tests/kit/runner/devices.h"

#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "tests/fixture/process_windows.h"

namespace switchyard::test::kit {
namespace {

namespace fs = std::filesystem;

// A driver may need the user's PATH and variables of its own. The loader gets no settings, so that
// it shows every device.
Environment EnvironmentForDrivers(const fs::path& folder) {
  Environment environment = ProfileIn(folder);
  environment.merge(OwnEnvironment());
  std::erase_if(environment, [](const auto& variable) {
    return variable.first.starts_with("OCL_ICD_") || variable.first.starts_with("OPENCL_");
  });
  environment["OCL_ICD_SETTINGS"] = "";
  // Some drivers find the folder of their kernel cache without the profile's variables.
  environment["CUDA_CACHE_DISABLE"] = "1";
  environment["MESA_SHADER_CACHE_DISABLE"] = "true";
  environment["NEO_CACHE_PERSISTENT"] = "0";
  return environment;
}

Result RunStep(const Workspace& workspace, Strings arguments, const fs::path& loader) {
  const fs::path folder = workspace.scratch() / "devices";
  Environment environment = EnvironmentForDrivers(folder);
  environment["KIT_LOADER"] = ToUtf8(loader);
  arguments.insert(arguments.begin(), ToUtf8(workspace.files() / "check-devices.exe"));
  return RunProcessTree(arguments, environment, folder, std::chrono::minutes(5));
}

Strings AnswersIn(const Result& result) {
  Strings answers;
  for (absl::string_view line : absl::StrSplit(result.out, absl::ByAnyChar("\r\n"))) {
    if (absl::ConsumePrefix(&line, "answer: ")) answers.emplace_back(line);
  }
  return answers;
}

Outcome OutcomeOf(const std::string& name, const Result& result) {
  constexpr int kSkipped = 77;
  Strings lines = AnswersIn(result);
  if (result.status == 0 && !lines.empty()) return {name, Outcome::Status::kPassed, lines.back()};
  if (result.status == kSkipped && !lines.empty())
    return {name, Outcome::Status::kSkipped, "does not apply: " + lines.back()};
  if (result.status != 1 || lines.empty()) lines.push_back(DescribeExit(result));
  if (!result.err.empty()) lines.push_back(result.err);
  return {name, Outcome::Status::kFailed, absl::StrJoin(lines, "\n")};
}

}  // namespace

Outcome CheckLoading(const Workspace& workspace) {
  constexpr char kName[] = "loading the DLL";
  // Wine puts its own DLL in place of an OpenCL.dll that does not load. So a copy with another name
  // is tried first, which shows the real error.
  const fs::path renamed = workspace.scratch() / "renamed.dll";
  fs::copy_file(workspace.loader(), renamed);
  for (const fs::path& loader : {renamed, workspace.loader()}) {
    const Result result = RunStep(workspace, {"load"}, loader);
    if (result.status != 0) return OutcomeOf(kName, result);
  }
  return {kName, Outcome::Status::kPassed};
}

Outcomes CheckDevices(const Workspace& workspace) {
  const Result list = RunStep(workspace, {"list"}, workspace.loader());
  if (list.status != 0) return {OutcomeOf("listing the real devices", list)};
  const Strings devices = AnswersIn(list);
  if (devices.empty()) {
    return {{"a kernel on each device", Outcome::Status::kSkipped,
             "needs a device: the DLL finds no OpenCL device on this computer"}};
  }
  Outcomes outcomes;
  for (size_t number = 0; number < devices.size(); ++number) {
    const Result run = RunStep(workspace, {"run", std::to_string(number)}, workspace.loader());
    outcomes.push_back(OutcomeOf(devices[number], run));
  }
  return outcomes;
}

}  // namespace switchyard::test::kit
