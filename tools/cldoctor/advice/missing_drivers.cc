// Gives advice for drivers that the loader does not find at all: those that are installed but not
// registered, and those that the machine's GPUs need but that are not installed.

#include "loader/discovery/manifest.h"
#include "loader/os/sources.h"
#include "tools/cldoctor/advice/advisor.h"
#include "tools/cldoctor/diagnosis/hardware.h"
#include "tools/cldoctor/system/system_info.h"

namespace switchyard::doctor {
namespace {

// Returns whether any driver satisfies `predicate`, including drivers that fail or that settings
// hide.
template <typename Predicate>
bool HasEntry(const Diagnosis& diagnosis, Predicate predicate) {
  return std::ranges::any_of(diagnosis.drivers.entries, predicate) ||
         std::ranges::any_of(diagnosis.registered.entries, predicate);
}

bool IsRegistered(const Diagnosis& diagnosis, const KnownDriver& known) {
  return HasEntry(diagnosis, [&](const Entry& entry) { return Recognise(entry) == &known; });
}

bool IsRegistered(const Diagnosis& diagnosis, const Entry& candidate) {
  if (const KnownDriver* known = Recognise(candidate)) return IsRegistered(diagnosis, *known);
  return HasEntry(diagnosis, [&](const Entry& entry) {
    return NameOfFile(entry.library) == NameOfFile(candidate.library);
  });
}

bool PassesFilters(const Settings& settings, const Entry& entry) {
  const std::string_view select = settings.Get(Setting::kDriversSelect);
  return (select.empty() || entry.Matches(select)) &&
         !entry.Matches(settings.Get(Setting::kDriversDisable));
}

struct InstalledDriver {
  Entry entry;                 // Its `source` is the file name for its .icd file.
  std::string vendors_folder;  // The folder of its .icd file. Empty if it has no such file.
};

// Searches the machine for drivers. If a driver is found several times, the best match comes first.
std::vector<InstalledDriver> FindInstalledDrivers() {
  std::vector<InstalledDriver> found;
  const auto add = [&](const std::string& manifest, const std::string& library,
                       const std::string& vendors_folder = "") {
    found.push_back(
        {{.source = manifest, .library = library, .from_manifest = true, .name = library},
         vendors_folder});
  };
  for (const std::string& folder :
       kConventions.has_unix_folders ? OtherVendorsFolders() : Strings{}) {
    for (const std::string& manifest : Glob(folder + "/*.icd")) {
      Text library;
      if (ReadManifest(Text(manifest), library).ok())
        add(NameOfFile(manifest), ToString(library), FolderOf(manifest));
    }
  }
  for (const std::string& folder : SearchedFolders()) {
    const Strings names = NamesIn(folder);
    for (const KnownDriver& known : KnownDrivers()) {
      for (const std::string& name : known.LibrariesAmong(names))
        add(known.manifest, JoinPath(folder, name));
    }
  }
  for (const KnownDriver& known : KnownDrivers()) {
    for (const std::string& folder : known.FoldersHere()) {
      for (const std::string& name : known.LibrariesAmong(NamesIn(folder))) {
        add(known.manifest, JoinPath(folder, name));
      }
    }
  }
  return found;
}

// Returns a vendors folder that the loader already searches, preferably one that this user can
// write. Returns an empty string if no folder is suitable.
std::string FolderToRegisterIn(const Diagnosis& diagnosis) {
  const std::string system(os::SystemVendorsFolder());
  Strings folders;
  for (const SearchedPlace& place : diagnosis.drivers.places) {
    if (place.state == PlaceState::kUnreadable || place.name.ends_with(".icd")) continue;
    // The system's folder serves every loader and every user.
    folders.insert(place.name == system ? folders.begin() : folders.end(), place.name);
  }
  const bool only_system_counts = diagnosis.with_other_loader && Contains(folders, system);
  for (const std::string& folder : only_system_counts ? Strings{} : folders) {
    if (CanWrite(JoinPath(folder, "file"))) return folder;
  }
  return Contains(folders, system) ? system : "";
}

void FixByAddingVendor(const Advisor& advisor, const std::string& place, Problem& problem) {
  const std::string name = NameOf(Setting::kAddVendors);
  const std::string added = advisor.AddedVendorsWith({place});
  problem.command = SetVariableTo(name, added);
  // If the variable is set, it overrides the settings files, so editing a file would not help.
  if (!VariableIfSet(name))
    problem.lasting = RunCldoctor({"set", name + "=" + added}, advisor.scope);
}

void FixByRegistering(const Advisor& advisor, const Entry& driver, Problem& problem) {
  if (kConventions.has_registry) {
    problem.command =
        Run({"reg", "add", R"(HKLM\SOFTWARE\Khronos\OpenCL\Vendors)", "/v", driver.library, "/t",
             "REG_DWORD", "/d", "0", "/f", sizeof(void*) == 4 ? "/reg:32" : "/reg:64"});
    return;
  }
  const std::string folder = FolderToRegisterIn(advisor.diagnosis);
  if (folder.empty()) return FixByAddingVendor(advisor, driver.library, problem);
  std::string manifest = JoinPath(folder, driver.source);
  while (Exists(manifest)) manifest.insert(manifest.size() - std::string_view(".icd").size(), "-2");
  problem.command = WriteLineTo(manifest, driver.library);
}

bool HasHardware(const Entry& driver) {
  const KnownDriver* known = Recognise(driver);
  return known != nullptr && known->HasHardwareHere();
}

// Reports the drivers that are installed but not registered, and returns their .icd file names.
Strings AddUnregistered(Advisor& advisor) {
  Strings reported;
  Strings tried;
  for (auto& [driver, vendors_folder] : FindInstalledDrivers()) {
    if (Contains(reported, driver.source) || Contains(tried, RealPath(driver.library)) ||
        IsRegistered(advisor.diagnosis, driver) ||
        !PassesFilters(advisor.diagnosis.settings, driver)) {
      continue;
    }
    tried.push_back(RealPath(driver.library));
    driver.alone = advisor.TryWith(driver, {});
    if (!Starts(driver.alone)) continue;
    driver.result = driver.alone.results[0];
    const size_t devices = driver.alone.Devices();
    if (devices == 0 && advisor.HasUsableDevice() && !HasHardware(driver)) continue;
    const auto position = std::ssize(advisor.problems);
    driver.name = NameOfFile(driver.library);
    if (devices == 0 && !AddCauseOfNoDevice(advisor, driver).found_cause) {
      // Registering this driver would give the user no device.
      if (!HasHardware(driver)) continue;
      reported.push_back(driver.source);
      advisor.Add({"no_device", driver.library + " is installed, but finds no device.",
                   UnknownCause(Recognise(driver)), std::nullopt, driver.alone.last_output});
      continue;
    }
    reported.push_back(driver.source);
    Problem problem = {
        "not_registered",
        fmt::format("{} is installed, but not registered, so no loader finds it.", driver.library),
        devices == 0 ? "It needs the next fix too."
                     : fmt::format("It has {}.", Count(devices, "device"))};
    if (vendors_folder.empty()) {
      problem.fix +=
          kConventions.has_registry ? " Register it, as an administrator:" : " Register it:";
      FixByRegistering(advisor, driver, problem);
    } else {
      // Name the folder and not the library, whose path may change with the next upgrade.
      problem.fix +=
          fmt::format(" Its .icd file is in {}. Search that folder too:", vendors_folder);
      FixByAddingVendor(advisor, vendors_folder, problem);
    }
    advisor.problems.insert(advisor.problems.begin() + position, std::move(problem));
  }
  return reported;
}

bool HasDeviceOfVendor(const Diagnosis& diagnosis, unsigned vendor) {
  const auto is_its = [&](const Device& device) {
    // A GPU that is not on the PCI bus is the only one in its machine.
    return device.type == "GPU" && (vendor == 0 || device.vendor_id == vendor);
  };
  // Use each driver's own test run, which includes the devices that OCL_ICD_DEVICES hides.
  for (const Entry& driver : diagnosis.drivers.entries) {
    for (const Platform& platform : driver.alone.platforms) {
      if (std::ranges::any_of(platform.devices, is_its)) return true;
    }
  }
  return false;
}

// Reports each GPU that has no OpenCL driver. `unregistered` is the result of AddUnregistered.
void AddHardwareWithoutDriver(Advisor& advisor, const Strings& unregistered) {
  const auto is_installed = [&](const KnownDriver& known) {
    return IsRegistered(advisor.diagnosis, known) || Contains(unregistered, known.manifest);
  };
  Strings advised;
  const auto advise = [&](const KnownDriver& known, const std::string& hardware) {
    if (Contains(advised, known.name)) return;
    advised.push_back(known.name);
    advisor.Add({"driver_not_installed", hardware + " has no OpenCL driver.",
                 fmt::format("Install {}.", known.install)});
  };
  for (const Gpu& gpu : FindGpus()) {
    const KnownDriver* best = nullptr;
    bool is_served = HasDeviceOfVendor(advisor.diagnosis, gpu.pci_vendor);
    for (const KnownDriver& known : KnownDrivers()) {
      if (!known.Drives(gpu)) continue;
      is_served = is_served || is_installed(known);
      if (best == nullptr && !known.install.empty()) best = &known;
    }
    if (best != nullptr && !is_served) advise(*best, "The GPU at " + gpu.address);
  }
  // Look for device files too. A container may have the GPU's device file but no /sys, and FindGpus
  // does not find every kind of GPU.
  for (const KnownDriver& known : KnownDrivers()) {
    const std::string node = known.OwnNodeHere();
    if (!node.empty() && !is_installed(known) && !known.DrivesAnyGpuHere())
      advise(known, "The GPU behind " + node);
  }
}

}  // namespace

bool HasGpuWithoutDevice(const Diagnosis& diagnosis, const KnownDriver& known) {
  const auto is_unserved = [&](const Gpu& gpu) {
    return known.Drives(gpu) && !HasDeviceOfVendor(diagnosis, gpu.pci_vendor);
  };
  const bool may_have_gpu =
      !known.OwnNodeHere().empty() || (IsUnderWsl() && !known.under_wsl.empty());
  return std::ranges::any_of(FindGpus(), is_unserved) ||
         (may_have_gpu && !HasDeviceOfVendor(diagnosis, known.pci_vendor));
}

std::string AdviceUnderWsl(const KnownDriver* known) {
  Strings sentences = {"Under WSL the GPU is behind /dev/dxg, and Windows has its kernel driver."};
  const bool has_own = known != nullptr && !known->under_wsl.empty();
  for (const KnownDriver& row : KnownDrivers()) {
    if (!row.under_wsl.empty() && (!has_own || &row == known)) sentences.push_back(row.under_wsl);
  }
  sentences.emplace_back("PoCL works there on the CPU, and a program for Windows gets the GPU.");
  return Join(sentences, " ");
}

void AddMissingDrivers(Advisor& advisor) {
  const Diagnosis& diagnosis = advisor.diagnosis;
  const Strings unregistered = AddUnregistered(advisor);
  if (diagnosis.settings.Get(Setting::kDriversSelect).empty())
    AddHardwareWithoutDriver(advisor, unregistered);
  const auto is_about_layer = [](const Problem& problem) {
    return std::string_view(problem.cause) == "layer_hides_devices";
  };
  if (std::ranges::any_of(advisor.problems, is_about_layer)) return;
  if (advisor.HasUsableDevice() || !unregistered.empty() || AddSettingsThatHideDrivers(advisor))
    return;
  const auto explains = [](const Problem& problem) {
    return Contains({"misnamed", "denied", "unreadable_place", "driver_not_installed"},
                    problem.cause);
  };
  if (diagnosis.drivers.entries.empty() && std::ranges::none_of(advisor.problems, explains)) {
    advisor.Add({"driver_not_installed", "No driver is installed.",
                 IsUnderWsl() ? AdviceUnderWsl(nullptr)
                              : "Install your GPU's OpenCL driver, or PoCL to use the CPU."});
  }
}

}  // namespace switchyard::doctor
