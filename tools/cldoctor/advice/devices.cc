// Gives advice for a driver that loads but finds no device. The usual causes are an environment
// variable, an unwritable cache, or no permission to open a "node" (a device file under /dev).

#include "tools/cldoctor/advice/experiments.h"
#include "tools/cldoctor/diagnosis/hardware.h"
#include "tools/cldoctor/system/system_info.h"

namespace switchyard::doctor {
namespace {

// Returns the paths under /dev that a driver's output mentions. The caller must check each path.
Strings NodesNamedIn(const Strings& words) {
  Strings nodes;
  for (const std::string& line : words) {
    for (size_t start = line.find("/dev/"); start != std::string::npos;
         start = line.find("/dev/", start + 1)) {
      const size_t first = line.find_last_of(" \t\"'`(=", start) + 1;
      std::string node = line.substr(first, line.find_first_of(" \t\"'`):;,", start) - first);
      if (node.ends_with('.')) node.pop_back();
      AddOnce(nodes, node);
    }
  }
  return nodes;
}

void ExplainAccess(const std::string& path, const DeniedNode& node, Problem& problem) {
  if (!node.group_may_open) {
    problem.fix =
        "No group that you could join may open that file, so its udev rule may be missing.";
    // The path may come from a driver's output, and so could name any file. Suggest chmod only for
    // a file that is really under /dev.
    if (RealPath(path).starts_with("/dev/")) {
      problem.fix += " Until the next boot, this lets all users open it:";
      problem.command = Run({"chmod", "a+rw", path}, Needs::kRoot);
    }
  } else if (node.user_has_joined) {
    problem.fix = fmt::format(
        "You have joined its group, {}, but not in this login. Log out and in again.", node.group);
  } else if (!node.group_has_name || node.user.empty()) {
    problem.fix = fmt::format(
        "It belongs to group {0}. In a container, start with --group-add {0}.", node.group);
  } else {
    problem.fix = fmt::format("Join its group, {}, and then log out and in again:", node.group);
    problem.command = Run({"usermod", "-aG", node.group, node.user}, Needs::kRoot);
  }
}

// Every GPU has a render node. If the machine's GPUs are all known to need other drivers, then a
// render node that cannot be opened does not explain this driver's failure.
bool MayHaveHardware(const KnownDriver& known) {
  return FindGpus().empty() || known.HasHardwareHere();
}

// Returns the variables that are set and that can hide this driver's devices. For a driver that is
// not in the table of known drivers, the variables of every known driver are considered.
Strings HidingVariablesThatAreSet(const KnownDriver* known) {
  Strings names;
  for (const KnownDriver& row : KnownDrivers()) {
    for (const std::string& name : row.hiding_variables) {
      if ((known == nullptr || known == &row) && VariableIfSet(name)) names.push_back(name);
    }
  }
  return names;
}

Problem HiddenBy(const Entry& driver, const Strings& names) {
  Strings settings;
  for (const std::string& name : names)
    settings.push_back(fmt::format("{}='{}'", name, VariableOrEmpty(name)));
  return {"device_hidden",
          fmt::format("{} finds no device: {} hides its devices.", driver.name,
                      Join(settings, " with ")),
          "Name a device that exists, or unset the variable:", UnsetVariables(names),
          driver.alone.last_output};
}

bool AddHidingVariable(Advisor& advisor, const KnownDriver* known, const Entry& driver) {
  const Strings candidates = HidingVariablesThatAreSet(known);
  std::vector<Strings> choices;
  for (const std::string& name : candidates) choices.push_back({name});
  if (candidates.size() > 1) choices.push_back(candidates);
  for (const Strings& names : choices) {
    VariableChanges changes;
    for (const std::string& name : names) changes.push_back({name, std::nullopt});
    if (advisor.TryWith(driver, changes).Devices() == 0) continue;
    advisor.Add(HiddenBy(driver, names));
    return true;
  }
  return false;
}

// Returns the values of the driver's enabling variable that suit this machine's GPUs, followed by
// the value that needs no GPU.
Strings ValuesToEnable(const KnownDriver& known) {
  Strings values;
  for (const KnownDriver::Switch& choice : known.switches) {
    const auto has_it = [&](const Gpu& gpu) { return gpu.kernel_driver == choice.kernel_driver; };
    if (choice.kernel_driver.empty() || std::ranges::any_of(FindGpus(), has_it))
      AddOnce(values, choice.value);
  }
  return values;
}

bool AddEnablingVariable(Advisor& advisor, const KnownDriver* known, const Entry& driver) {
  if (known == nullptr || known->enabling_variable.empty()) return false;
  const std::string& name = known->enabling_variable;
  for (const std::string& value : ValuesToEnable(*known)) {
    const Observation seen = advisor.TryWith(driver, {{name, value}});
    for (const Platform& platform : seen.platforms) {
      if (platform.devices.empty()) continue;
      const bool adds_gpu =
          platform.devices[0].type == "GPU" &&
          (!known->HasHardwareHere() || HasGpuWithoutDevice(advisor.diagnosis, *known));
      advisor.Add({"device_not_enabled",
                   fmt::format("{} finds no device: it offers only the devices that {} names.",
                               driver.name, name),
                   fmt::format("This gives it the {} {}:", platform.devices[0].type,
                               platform.devices[0].name),
                   SetVariableTo(name, value),
                   {},
                   SetVariableAtLogin(name, value),
                   /*is_note=*/advisor.diagnosis.DriversHaveDevices() && !adds_gpu});
      return true;
    }
  }
  return false;
}

// Returns advice for when no test run has shown the cause. The advice comes from the table of known
// drivers, and depends on whether cldoctor runs in a container or under WSL.
std::string LikelyCauses(const KnownDriver* known) {
  if (IsUnderWsl() && (known == nullptr || !known->nodes.empty())) return AdviceUnderWsl(known);
  if (known == nullptr)
    return "If its hardware is present, check its kernel driver and your access to the device.";
  Strings sentences;
  for (const std::string& pattern : kConventions.has_unix_folders ? known->nodes : Strings{}) {
    if (!Glob(pattern).empty()) continue;
    sentences.push_back(fmt::format(
        "It needs {}, which is not here. If you have its hardware, {}.", pattern,
        IsInContainer() ? "pass that device to the container" : "load the kernel's driver"));
    break;
  }
  for (const std::string& name : HidingVariablesThatAreSet(known)) {
    sentences.push_back(
        fmt::format("{}='{}' may hide its devices too.", name, VariableOrEmpty(name)));
  }
  if (!known->enabling_variable.empty()) {
    sentences.push_back(
        fmt::format("It offers only the devices that {} names.", known->enabling_variable));
  }
  return sentences.empty() ? UnknownCause(known) : Join(sentences, " ");
}

// Returns true if other drivers have devices and nothing suggests that this driver should have one.
bool IsExpectedToHaveNoDevice(const Diagnosis& diagnosis, const KnownDriver* known,
                              const Entry& driver) {
  return diagnosis.DriversHaveDevices() && driver.result.cause != Cause::kDriverError &&
         (known == nullptr || !HasGpuWithoutDevice(diagnosis, *known));
}

}  // namespace

bool AddDeniedNode(Advisor& advisor, const KnownDriver* known, const std::string& start,
                   const Strings& words) {
  Strings candidates = NodesNamedIn(words);
  for (const std::string& pattern :
       known != nullptr && MayHaveHardware(*known) ? known->nodes : Strings{}) {
    for (const std::string& node : Glob(pattern)) AddOnce(candidates, node);
  }
  Strings groups;
  for (const std::string& path : candidates) {
    const std::optional<DeniedNode> node = CheckNode(path);
    if (!node || (node->group_may_open && Contains(groups, node->group))) continue;
    groups.push_back(node->group);
    Problem problem = {.cause = "node_denied",
                       .summary = fmt::format("{}: this user may not open {}.", start, path),
                       .quote = words};
    ExplainAccess(path, *node, problem);
    advisor.Add(std::move(problem));
  }
  return !groups.empty();
}

bool AddUnwritableCache(Advisor& advisor, const KnownDriver* known, const std::string& start,
                        const Strings& words) {
  if (!kConventions.has_unix_folders || known == nullptr || known->cache_variable.empty())
    return false;
  std::string folder = VariableOrEmpty(known->cache_variable);
  if (folder.empty()) {
    std::string caches = VariableOrEmpty("XDG_CACHE_HOME");
    const std::string home = VariableOrEmpty("HOME");
    if (caches.empty()) caches = home.empty() ? "/tmp" : JoinPath(home, ".cache");
    folder = JoinPath(caches, known->cache_folder);
  }
  if (CanWrite(JoinPath(folder, "file"))) return false;
  advisor.Add({"cache_unwritable",
               fmt::format("{}: it cannot write its cache in {}.", start, folder),
               "Make that folder writable, or give it another:",
               Command{fmt::format("export {}=\"$(mktemp -d)\"", known->cache_variable)}, words});
  return true;
}

CauseSearch AddCauseOfNoDevice(Advisor& advisor, const Entry& driver) {
  const KnownDriver* known = Recognise(driver);
  const Strings& words = driver.alone.last_output;
  const DriverFailure failure = {driver, driver.name + " finds no device", words};
  if (AddHidingVariable(advisor, known, driver)) return {.found_cause = true};
  const bool node_is_denied = AddDeniedNode(advisor, known, failure.start, words);
  if (AddEnablingVariable(advisor, known, driver) || node_is_denied ||
      AddUnwritableCache(advisor, known, failure.start, words) ||
      AddUnwritableTemporaryFolder(advisor, failure) || AddVariableThatHelps(advisor, failure)) {
    return {.found_cause = true};
  }
  const Strings missing = MissingLibrariesOf(advisor, failure);
  return {.found_cause = AddLibraryOffSearchPath(advisor, failure, missing),
          .missing_libraries = missing};
}

void AddDriverWithoutDevice(Advisor& advisor, const Entry& driver) {
  const auto [found_cause, missing] = AddCauseOfNoDevice(advisor, driver);
  if (found_cause) return;
  const KnownDriver* known = Recognise(driver);
  const Result& result = driver.result;
  Problem problem = {"no_device", fmt::format("{} works, but finds no device.", driver.name),
                     LikelyCauses(known), std::nullopt, driver.alone.last_output};
  problem.is_note = IsExpectedToHaveNoDevice(advisor.diagnosis, known, driver);
  if (!missing.empty() && !problem.is_note) problem.fix += " " + AdviceOnMissing(missing, known);
  if (!result.ok()) problem.summary = fmt::format("{} is not used: {}", driver.name, result.detail);
  if (result.cause == Cause::kDriverError)
    problem.summary += fmt::format(" ({})", NameOfError(result.code));
  if (advisor.HasUsableDevice() && FixByDisabling(advisor, driver, problem)) {
    problem.fix +=
        fmt::format(" If you do not need this driver, disabling it saves each program up to {} ms:",
                    driver.alone.start_milliseconds);
  }
  advisor.Add(std::move(problem));
}

}  // namespace switchyard::doctor
