// What cldoctor knows of real drivers. To teach it another, add a row in known_drivers.cc.

#ifndef SWITCHYARD_TOOLS_CLDOCTOR_DIAGNOSIS_KNOWN_DRIVERS_H_
#define SWITCHYARD_TOOLS_CLDOCTOR_DIAGNOSIS_KNOWN_DRIVERS_H_

#include "tools/cldoctor/diagnosis/facts.h"
#include "tools/cldoctor/diagnosis/hardware.h"
#include "tools/cldoctor/system/files.h"

namespace switchyard::doctor {

// A * in a name or path stands for any part of one name.
struct KnownDriver {
  // A value of the enabling variable, and the kernel driver whose devices it turns on.
  struct Switch {
    std::string kernel_driver;  // Empty for a device that needs no hardware.
    std::string value;
  };

  // A variable that is tried when the driver fails, and offered only if it helps.
  struct Remedy {
    std::string name;
    std::string value;
    std::string reason;  // What it shows if it helps.
  };

  // A known reason why the driver cannot build a kernel, and the evidence for it.
  struct Symptom {
    Strings words;                // The driver says one of these,
    std::string missing_program;  // or this is not on PATH.
    std::string advice;
    bool is_unix_only = false;
  };

  std::string name;
  std::string manifest;  // What its .icd file is usually called.
  std::string install;   // Completes "Install ...".

  Strings libraries;       // File names, on Linux and on Windows.
  Strings platform_names;  // They tell it apart when its file has another name.
  Strings folders;         // Where it is installed off the library search path.

  // The hardware that it drives: by PCI vendor, or by the kernel driver that has the device.
  unsigned pci_vendor = 0;
  Strings kernel_drivers;
  Strings nodes;  // It needs all of these.

  Strings hiding_variables;  // Some values of these hide its devices.
  std::string enabling_variable;
  std::vector<Switch> switches;

  // A cache without which it does not work: the variable that moves it, and its place under
  // $XDG_CACHE_HOME.
  std::string cache_variable;
  std::string cache_folder;

  std::optional<VariableChange> cache_off;  // Makes it build every kernel anew.

  std::vector<Remedy> remedies;
  std::vector<Symptom> symptoms;
  std::string debug_switch;  // Makes it say why it fails.

  // A sentence each, on what it needs in such a place.
  std::string in_container;
  std::string under_wsl;

  bool Drives(const Gpu& gpu) const;

  // A node on this machine that only its hardware has. Empty if there is none.
  std::string OwnNodeHere() const;

  bool DrivesAnyGpuHere() const;
  bool HasHardwareHere() const { return DrivesAnyGpuHere() || !OwnNodeHere().empty(); }

  // Those of `folders` that exist.
  Strings FoldersHere() const;

  // Those of the file names that are its library's, the best first.
  Strings LibrariesAmong(const Strings& names) const;
};

const std::vector<KnownDriver>& KnownDrivers();

// Null for a driver that is not in the table.
const KnownDriver* Recognise(const Entry& driver);

// Where other distributions and package managers keep .icd files.
Strings OtherVendorsFolders();

}  // namespace switchyard::doctor

#endif  // SWITCHYARD_TOOLS_CLDOCTOR_DIAGNOSIS_KNOWN_DRIVERS_H_
