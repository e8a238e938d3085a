// Gives advice for a device that is listed, but is unavailable or cannot run a kernel.

#include "tools/cldoctor/advice/experiments.h"

namespace switchyard::doctor {
namespace {

Strings FirstLines(const std::string& log) {
  constexpr size_t kMostLines = 20;
  Strings lines = Split(log, '\n');
  if (lines.size() <= kMostLines) return lines;
  lines.resize(kMostLines);
  lines.emplace_back("... (--json has the rest)");
  return lines;
}

// Returns advice if the driver printed a known message or lacks a program that it needs. Otherwise
// returns an empty string.
std::string AdviceFromEvidence(const KnownDriver* known, const KernelCheck& check) {
  const std::string said = check.build_log + "\n" + Join(check.last_output, "\n");
  const auto was_said = [&](const std::string& words) { return said.find(words) != said.npos; };
  if (was_said("unknown target CPU")) {
    return "Its driver's LLVM is older than this processor, and does not know it. Install a build "
           "of that driver with a newer LLVM.";
  }
  if (known == nullptr) return {};
  for (const KnownDriver::Symptom& symptom : known->symptoms) {
    if (symptom.is_unix_only && !kConventions.has_unix_folders) continue;
    if (std::ranges::any_of(symptom.words, was_said) ||
        (!symptom.missing_program.empty() && FindProgram(symptom.missing_program).empty())) {
      return symptom.advice;
    }
  }
  return {};
}

void AddFailedKernel(Advisor& advisor, const Device& device, const Entry* driver) {
  const KernelCheck& check = device.kernel;
  const KnownDriver* known = driver != nullptr ? Recognise(*driver) : nullptr;
  const std::string start =
      fmt::format("{} cannot run a kernel ({}: {})", device.name, check.step, check.error);
  Strings words = FirstLines(check.build_log);
  for (const std::string& line : check.last_output) AddOnce(words, line);
  if (AddUnwritableCache(advisor, known, start, words) ||
      AddDeniedNode(advisor, known, start, words)) {
    return;
  }
  Problem problem = {"kernel_failed", start + ".", AdviceFromEvidence(known, check), {}, words};
  // Do not experiment on a driver that hangs, since each test run would take the whole timeout.
  if (driver != nullptr && !check.timed_out) {
    const DriverFailure failure = {*driver, start, words, Kernels::kRun};
    if (AddUnwritableTemporaryFolder(advisor, failure) || AddVariableThatHelps(advisor, failure))
      return;
    const Strings missing = MissingLibrariesOf(advisor, failure);
    if (AddLibraryOffSearchPath(advisor, failure, missing)) return;
    if (problem.fix.empty() && !missing.empty()) problem.fix = AdviceOnMissing(missing, known);
  }
  if (problem.fix.empty()) problem.fix = UnknownCause(known);
  advisor.Add(std::move(problem));
}

}  // namespace

void AddUnusableDevices(Advisor& advisor) {
  for (const Platform& platform : advisor.diagnosis.together.platforms) {
    // A machine's GPUs are usually identical and fail in the same way, so report each combination
    // of device name and error once.
    Strings failed;
    for (const Device& device : platform.devices) {
      if (!device.available) {
        advisor.Add({"device_unavailable",
                     fmt::format("{} says that it is not available.", device.name),
                     "Check whether another program has exclusive use of the device."});
      } else if (!device.usable() && !Contains(failed, device.name + device.kernel.error)) {
        failed.push_back(device.name + device.kernel.error);
        AddFailedKernel(advisor, device, advisor.diagnosis.DriverOf(platform));
      }
    }
  }
}

}  // namespace switchyard::doctor
