// The GPUs that the kernel knows, whether or not any OpenCL driver does. None on Windows.

#ifndef SWITCHYARD_TOOLS_CLDOCTOR_DIAGNOSIS_HARDWARE_H_
#define SWITCHYARD_TOOLS_CLDOCTOR_DIAGNOSIS_HARDWARE_H_

#include "tools/cldoctor/system/text.h"

namespace switchyard::doctor {

struct Gpu {
  std::string address;        // On the PCI bus, or else its node's name.
  unsigned pci_vendor = 0;    // Zero if it is not on that bus.
  std::string kernel_driver;  // Empty if none has it.
};

// They are read once.
const std::vector<Gpu>& FindGpus();

}  // namespace switchyard::doctor

#endif  // SWITCHYARD_TOOLS_CLDOCTOR_DIAGNOSIS_HARDWARE_H_
