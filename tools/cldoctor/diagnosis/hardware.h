// Lists the GPUs that the Linux kernel knows, whether or not they have an OpenCL driver. On Windows
// the list is empty.

#ifndef SWITCHYARD_TOOLS_CLDOCTOR_DIAGNOSIS_HARDWARE_H_
#define SWITCHYARD_TOOLS_CLDOCTOR_DIAGNOSIS_HARDWARE_H_

#include "tools/cldoctor/system/text.h"

namespace switchyard::doctor {

struct Gpu {
  std::string address;        // The PCI address, or else the name of the render node.
  unsigned pci_vendor = 0;    // Zero if the GPU is not on the PCI bus.
  std::string kernel_driver;  // Empty if no kernel driver is bound to the GPU.
};

// The first call reads the list, and later calls return the same list.
const std::vector<Gpu>& FindGpus();

}  // namespace switchyard::doctor

#endif  // SWITCHYARD_TOOLS_CLDOCTOR_DIAGNOSIS_HARDWARE_H_
