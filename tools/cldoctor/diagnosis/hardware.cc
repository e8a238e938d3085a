// Finds GPUs by reading /sys: the display controllers on the PCI bus, and then the render nodes of
// GPUs that are not on that bus.

#include "tools/cldoctor/diagnosis/hardware.h"

#include <cstdlib>

#include "tools/cldoctor/system/files.h"

namespace switchyard::doctor {
namespace {

// Returns the value for `key` in a device's uevent file, whose lines have the form KEY=VALUE.
std::string UeventValue(const std::string& uevent, const std::string& key) {
  for (const std::string& line : Split(uevent, '\n')) {
    if (line.starts_with(key + "=")) return line.substr(key.size() + 1);
  }
  return {};
}

unsigned UeventHexValue(const std::string& uevent, const std::string& key) {
  return std::strtoul(UeventValue(uevent, key).c_str(), nullptr, 16);
}

std::vector<Gpu> ReadGpus() {
  if (!kConventions.has_unix_folders) return {};
  constexpr unsigned kDisplayClass = 0x03;
  std::vector<Gpu> gpus;
  for (const std::string& device : Glob("/sys/bus/pci/devices/*")) {
    const std::string uevent = ReadStart(device + "/uevent");
    if (UeventHexValue(uevent, "PCI_CLASS") >> 16 != kDisplayClass) continue;
    gpus.push_back(
        {NameOfFile(device), UeventHexValue(uevent, "PCI_ID"), UeventValue(uevent, "DRIVER")});
  }
  for (const std::string& node : Glob("/sys/class/drm/renderD*")) {
    const std::string uevent = ReadStart(node + "/device/uevent");
    if (!UeventValue(uevent, "PCI_ID").empty()) continue;
    gpus.push_back({NameOfFile(node), 0, UeventValue(uevent, "DRIVER")});
  }
  return gpus;
}

}  // namespace

const std::vector<Gpu>& FindGpus() {
  static const std::vector<Gpu> gpus = ReadGpus();
  return gpus;
}

}  // namespace switchyard::doctor
