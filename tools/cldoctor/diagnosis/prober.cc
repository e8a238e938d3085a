// Runs cldoctor-probe once for each test run. It sends the request, enforces the timeout, and turns
// the probe's messages and its exit status into an Observation.

#include "tools/cldoctor/diagnosis/prober.h"

#include "loader/helper/protocol.h"
#include "loader/helper/supervisor.h"
#include "tools/cldoctor/system/host.h"
#include "tools/cldoctor/system/terminal.h"
#include "tools/trace/names/constants.h"

namespace switchyard::doctor {

using helper::Kind;

struct Prober::Answer {
  void Take(const helper::Message& message);

  bool ready = false;
  bool ended = false;
  std::optional<std::string> refusal;
  LoaderIdentity loader;
  Observation seen;
  std::string step;  // The current step of a kernel check that has not finished.
  std::vector<KernelCheck> kernels;
};

namespace {

constexpr unsigned kDefaultTimeoutSeconds = 15;

// A driver may itself open another loader by its path. These variables keep that loader from
// loading drivers and layers that are not part of the test run.
VariableChanges WithNoOtherDrivers(VariableChanges changes) {
  for (const Setting setting : {Setting::kFilenames, Setting::kAddVendors, Setting::kLayers}) {
    changes.push_back({NameOf(setting), ""});
  }
  for (const Setting setting : {Setting::kVendors, Setting::kLayerPath}) {
    changes.push_back({NameOf(setting), "/dev/null/none"});
  }
  for (const Setting setting : {Setting::kDriversDisable, Setting::kLayersDisable}) {
    changes.push_back({NameOf(setting), "*"});
  }
  return changes;
}

Strings LastLines(std::string_view printed) {
  constexpr size_t kMostLines = 5;
  constexpr size_t kLongestLine = 200;
  Strings lines = Split(printed, '\n');
  // A driver that is asked twice may complain twice.
  lines.erase(std::unique(lines.begin(), lines.end()), lines.end());
  if (lines.size() > kMostLines) lines.erase(lines.begin(), lines.end() - kMostLines);
  for (std::string& line : lines) line = line.substr(0, kLongestLine);
  return lines;
}

KernelCheck KernelCheckFrom(const helper::Message& message, const std::string& step) {
  const auto result = static_cast<helper::KernelResult>(message.Number(0));
  if (result == helper::KernelResult::kNotTried) return {};
  if (result == helper::KernelResult::kPassed) return {KernelCheck::State::kPassed};
  const int code = static_cast<int>(message.Number(1));
  KernelCheck check = {KernelCheck::State::kFailed, step,
                       code != 0 ? NameOfError(code) : "no object", code,
                       std::string(Trim(message.values[2]))};
  if (result == helper::KernelResult::kWrongValues) {
    check.step = "check";
    check.error = "wrong values";
  }
  return check;
}

Result SurvivalFrom(const os::Ending& ending) {
  std::string words = ToString(ending.words);
  if (*ending.explanation != '\0') words += fmt::format(" ({})", ending.explanation);
  return {.status = LoadStatus::kCrashed, .detail = words, .ending = ending.kind};
}

std::string Describe(const Attempt& attempt) {
  if (attempt.layers.size() == 1) return attempt.layers[0]->name;
  if (attempt.drivers.size() == 1 && attempt.layers.empty()) return attempt.drivers[0]->name;
  return Count(attempt.drivers.size(), "driver") + " together";
}

}  // namespace

void Prober::Answer::Take(const helper::Message& message) {
  const auto text = [&](size_t index) { return std::string(message.values[index]); };
  const auto number = [&](size_t index) { return message.Number(index); };
  switch (message.kind) {
    case Kind::kReady:
      ready = true;
      break;
    case Kind::kRefusal:
      refusal = text(0);
      break;
    case Kind::kLoader:
      loader.path = text(0);
      break;
    case Kind::kIdentity:
      loader.name = text(0);
      loader.version = text(1);
      loader.supports_probe_start = number(2) != 0;
      break;
    case Kind::kOutcome:
      if (number(0) < 0 || number(0) > static_cast<int>(LoadStatus::kNoPlatforms)) break;
      seen.results.push_back({static_cast<LoadStatus>(number(0)), text(3),
                              static_cast<Cause>(number(1)), static_cast<int>(number(2)), text(4)});
      break;
    case Kind::kNumbered:
      seen.numbered.push_back({static_cast<unsigned>(number(0)), static_cast<unsigned>(number(1)),
                               static_cast<cl_device_type>(number(2)), text(3), number(4) != 0});
      break;
    case Kind::kHardwareIds:
      if (seen.numbered.empty()) break;
      seen.numbered.back().ids = {
          static_cast<uint64_t>(number(0)),
          {static_cast<uint64_t>(number(1)), static_cast<uint64_t>(number(2))}};
      break;
    case Kind::kDetails:
      if (seen.platforms.empty() || seen.platforms.back().devices.empty()) break;
      seen.platforms.back().devices.back().driver_version = Trim(message.values[0]);
      seen.platforms.back().devices.back().memory_bytes = static_cast<uint64_t>(number(1));
      break;
    case Kind::kPlatform:
      seen.platforms.push_back(
          {text(0), text(1), static_cast<int>(number(2)), static_cast<int>(number(3))});
      break;
    case Kind::kDevice:
      if (seen.platforms.empty()) break;
      seen.platforms.back().devices.push_back(
          {text(0), NameOfType(number(1)), number(2) != 0, static_cast<unsigned>(number(3))});
      if (const auto position = static_cast<size_t>(number(4)); position < seen.numbered.size()) {
        Device& device = seen.platforms.back().devices.back();
        device.number = seen.numbered[position].Number();
        device.number_by_type = NumberByType(seen.numbered, position);
        device.ids = seen.numbered[position].ids;
      }
      break;
    case Kind::kListed:
      seen.start_milliseconds = (number(0) + 999) / 1000;
      break;
    case Kind::kLibrary:
      seen.libraries.push_back(text(0));
      break;
    case Kind::kStep:
      step = text(0);
      break;
    case Kind::kKernel:
      kernels.push_back(KernelCheckFrom(message, step));
      step.clear();
      break;
    case Kind::kEnd:
      ended = true;
      break;
    default:
      break;
  }
}

Prober::Prober(std::optional<unsigned> timeout_seconds)
    : asked_timeout_(timeout_seconds),
      timeout_{timeout_seconds.value_or(kDefaultTimeoutSeconds), timeout_seconds.has_value()},
      program_(FindOwnProbe()),
      system_loader_(Identify("")),
      own_loader_(system_loader_.supports_probe_start ? system_loader_.path : FindOwnLoader()) {}

void Prober::UseSettings(const Settings& settings) {
  if (!asked_timeout_ && settings.GuardTimeoutSeconds() != 0) {
    timeout_ = {settings.GuardTimeoutSeconds(), /*is_stated=*/true};
  }
  probe_settings_.clear();
  section_settings_.clear();
  for (const Assignment& assignment : settings.assignments()) {
    if (assignment.state != Assignment::State::kInForce) continue;
    const VariableChange change = {NameOf(assignment.setting),
                                   std::string(settings.Get(assignment.setting))};
    if (assignment.origin.source != Source::kEnvironment) probe_settings_.push_back(change);
    if (!assignment.origin.section.empty()) section_settings_.push_back(change);
  }
  // The probe reads no settings file and hides no device. The loader's log is off because it would
  // be mistaken for a driver's output.
  probe_settings_.insert(probe_settings_.end(), {{NameOf(Setting::kSettingsFile), ""},
                                                 {NameOf(Setting::kDevices), ""},
                                                 {NameOf(Setting::kLog), "off"}});
}

Prober::Answer Prober::Run(std::string_view what, const Text& request,
                           const VariableChanges& variables, int64_t expected_milliseconds) const {
  constexpr uint32_t kAnswerCapacity = 16 * 1024 * 1024;
  const ScopedVariables scope(variables);
  const ScopedVariables folders(KeepRootOutOfUsersFolders());
  helper::Supervisor probe;
  if (!probe.Start(os::ProgramHelperCommand(program_), request, kAnswerCapacity)) {
    throw OwnFailure(fmt::format("its probe {} does not run: {}", program_, probe.error().view()));
  }
  Progress progress(what);

  // Drivers that each start within the timeout must not time out when they are loaded together, so
  // twice their known start-up time is added. Each message from the probe restarts the clock.
  const uint64_t timeout = (uint64_t{timeout_.seconds} * 1000 + 2 * expected_milliseconds) * 1000;
  bool timed_out = false;
  while (!timed_out && !probe.Poll()) {
    timed_out = probe.silent_microseconds() > timeout;
    progress.Update();
  }
  const os::Ending ending = probe.Finish();

  Answer answer;
  std::string_view messages = probe.answer();
  for (helper::Message message; TakeMessage(messages, message);) answer.Take(message);
  answer.seen.last_output = LastLines(probe.printed());
  Result& survival = answer.seen.survival;
  if (timed_out) {
    survival = {LoadStatus::kTimedOut, fmt::format("no answer in {} s", timeout_.seconds)};
  } else if (!answer.ended || !ending.is_success) {
    survival = SurvivalFrom(ending);
  }
  if (!answer.ready) {
    throw OwnFailure(fmt::format("its probe {} does not run: {}. {}", program_, survival.detail,
                                 Join(answer.seen.last_output, " ")));
  }
  if (!survival.ok() && answer.ended) survival.detail += " at exit";
  return answer;
}

Prober::Answer Prober::RunAttempt(std::string_view what, const Attempt& attempt,
                                  Text request) const {
  AppendMessage(Kind::kOpen, {own_loader_.c_str()}, request);
  AppendMessage(Kind::kProbeStart, {}, request);
  int64_t expected_milliseconds = 0;
  for (const Entry* driver : attempt.drivers) {
    AppendMessage(Kind::kDriver, {driver->library.c_str(), driver->stays_first}, request);
    expected_milliseconds += driver->alone.start_milliseconds;
  }
  for (const Entry* layer : attempt.layers) {
    AppendMessage(Kind::kLayer, {layer->library.c_str()}, request);
    expected_milliseconds += layer->alone.start_milliseconds;
  }
  VariableChanges variables = probe_settings_;
  variables.insert(variables.end(), attempt.variables.begin(), attempt.variables.end());
  Answer answer = Run(what, request, WithNoOtherDrivers(variables), expected_milliseconds);
  if (answer.refusal) {
    throw OwnFailure(fmt::format("cannot use its library {}: {}", own_loader_, *answer.refusal));
  }
  return answer;
}

LoaderIdentity Prober::Identify(const std::string& loader) const {
  Text request;
  AppendMessage(Kind::kOpen, {loader.c_str()}, request);
  AppendMessage(Kind::kIdentify, {}, request);
  return Run("the loader", request, WithNoOtherDrivers({}), 0).loader;
}

Observation Prober::Try(const Attempt& attempt) const {
  Observation seen = RunAttempt(Describe(attempt), attempt, {}).seen;
  if (seen.survival.ok() && seen.results.size() != attempt.drivers.size() + attempt.layers.size()) {
    seen.survival = {LoadStatus::kCrashed, "the probe's answer was overwritten"};
  }
  if (seen.survival.ok()) return seen;
  // A driver often prints the reason just before it crashes.
  if (!seen.last_output.empty()) {
    seen.survival.detail += "; its last output: " + seen.last_output.back();
  }
  return {.survival = seen.survival, .last_output = seen.last_output};
}

void Prober::CheckKernels(const Attempt& attempt, Observation& seen) const {
  std::vector<Device*> devices;
  for (Platform& platform : seen.platforms) {
    for (Device& device : platform.devices) devices.push_back(&device);
  }
  // One test run checks all the devices, unless a device crashes or hangs the probe. In that case
  // another test run continues with the next device.
  for (size_t next = 0; next < devices.size();) {
    Text request;
    AppendMessage(Kind::kKernels, {next}, request);
    Answer answer = RunAttempt("a kernel on each device", attempt, std::move(request));
    if (!answer.ended || answer.kernels.empty()) {
      answer.kernels.push_back({KernelCheck::State::kFailed,
                                answer.step.empty() ? "start" : answer.step,
                                answer.ended ? "the device is gone" : answer.seen.survival.detail});
      answer.kernels.back().timed_out = answer.seen.survival.status == LoadStatus::kTimedOut;
    }
    for (KernelCheck& check : answer.kernels) {
      if (check.state == KernelCheck::State::kFailed) check.last_output = answer.seen.last_output;
      if (next < devices.size()) devices[next++]->kernel = std::move(check);
    }
  }
}

Observation Prober::TryAsProgram(const LoaderIdentity& loader,
                                 int64_t expected_milliseconds) const {
  Text request;
  AppendMessage(Kind::kOpen, {loader.path.c_str()}, request);
  VariableChanges variables = loader.IsSwitchyard() ? section_settings_ : VariableChanges{};
  // Turn the guard off. The probe must crash wherever a program would, and must not leave a mark
  // file that makes the guard treat the library as a suspect.
  variables.push_back({NameOf(Setting::kGuard), "off"});
  variables.push_back({NameOf(Setting::kStart), "eager"});
  return Run(loader.path, request, variables, expected_milliseconds).seen;
}

std::string NameOfError(int code) {
  const char* name = trace::ErrorName(code);
  return name != nullptr ? name : fmt::format("error {}", code);
}

}  // namespace switchyard::doctor
