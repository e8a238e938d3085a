// Describes what cldoctor knows about real drivers: their files, hardware, variables and common
// failures. To support another driver, add a row to the table in known_drivers.cc.

#ifndef SWITCHYARD_TOOLS_CLDOCTOR_DIAGNOSIS_KNOWN_DRIVERS_H_
#define SWITCHYARD_TOOLS_CLDOCTOR_DIAGNOSIS_KNOWN_DRIVERS_H_

#include "tools/cldoctor/diagnosis/facts.h"
#include "tools/cldoctor/diagnosis/hardware.h"
#include "tools/cldoctor/system/files.h"

namespace switchyard::doctor {

// In the file names and paths below, a * matches any characters within one path component.
struct KnownDriver {
  // A value of the enabling variable, and the kernel driver whose devices it turns on.
  struct Switch {
    std::string kernel_driver;  // Empty for a device that needs no hardware.
    std::string value;
  };

  // A variable that cldoctor tests when the driver fails, and suggests only if it helps.
  struct Remedy {
    std::string name;
    std::string value;
    std::string reason;  // The cause to report if the variable helps.
  };

  // A known reason why the driver cannot build a kernel. It applies if the driver prints any of
  // `words`, or if `missing_program` is not on PATH.
  struct Symptom {
    Strings words;
    std::string missing_program;
    std::string advice;
    bool is_unix_only = false;
  };

  std::string name;
  std::string manifest;  // What its .icd file is usually called.
  std::string install;   // Completes "Install ...".

  Strings libraries;       // File names, on Linux and on Windows.
  Strings platform_names;  // These identify the driver if its library has another name.
  Strings folders;         // Its installation folders that are not on the library search path.

  // The hardware that it drives: by PCI vendor, or by the kernel driver that has the device.
  unsigned pci_vendor = 0;
  Strings kernel_drivers;
  Strings nodes;  // The device files under /dev. The driver needs all of them.

  Strings hiding_variables;       // Variables that can hide the driver's devices.
  std::string enabling_variable;  // The driver offers only the devices that this variable names.
  std::vector<Switch> switches;

  // If the driver cannot work without a writable cache, these are the variable that moves the cache
  // and the cache's default folder under $XDG_CACHE_HOME.
  std::string cache_variable;
  std::string cache_folder;

  std::optional<VariableChange> cache_off;  // Turns off the driver's kernel cache.

  std::vector<Remedy> remedies;
  std::vector<Symptom> symptoms;
  std::string debug_variables;  // The variables that make the driver log why it fails.

  // One sentence each, on what the driver needs in a container and under WSL.
  std::string in_container;
  std::string under_wsl;

  bool Drives(const Gpu& gpu) const;

  // Returns a device file on this machine that only this driver's hardware has, or an empty string.
  std::string OwnNodeHere() const;

  bool DrivesAnyGpuHere() const;
  bool HasHardwareHere() const { return DrivesAnyGpuHere() || !OwnNodeHere().empty(); }

  // Returns the existing folders that match `folders`.
  Strings FoldersHere() const;

  // Returns the file names in `names` that match `libraries`, the best match first.
  Strings LibrariesAmong(const Strings& names) const;
};

const std::vector<KnownDriver>& KnownDrivers();

// Returns the driver's row in the table, or null if the driver is not in the table.
const KnownDriver* Recognise(const Entry& driver);

// Where other distributions and package managers keep .icd files.
Strings OtherVendorsFolders();

}  // namespace switchyard::doctor

#endif  // SWITCHYARD_TOOLS_CLDOCTOR_DIAGNOSIS_KNOWN_DRIVERS_H_
