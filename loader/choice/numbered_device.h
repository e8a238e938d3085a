// NumberedDevice describes a device by the numbers and properties that OCL_ICD_DEVICES can name,
// and says whether that setting hides the device.

#ifndef SWITCHYARD_LOADER_CHOICE_NUMBERED_DEVICE_H_
#define SWITCHYARD_LOADER_CHOICE_NUMBERED_DEVICE_H_

#include "loader/abi/opencl.h"
#include "loader/base/text.h"
#include "loader/settings/device_terms.h"

namespace switchyard {

struct NumberedDevice {
  cl_device_id id;
  cl_device_type type;
  unsigned platform_number;
  unsigned number;
  Text name;
  HardwareIds ids;
  unsigned preference = kHidden;

  bool hidden() const { return preference == kHidden; }
};

}  // namespace switchyard

#endif  // SWITCHYARD_LOADER_CHOICE_NUMBERED_DEVICE_H_
