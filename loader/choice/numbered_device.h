#ifndef SWITCHYARD_LOADER_CHOICE_NUMBERED_DEVICE_H_
#define SWITCHYARD_LOADER_CHOICE_NUMBERED_DEVICE_H_

#include "loader/abi/opencl.h"
#include "loader/base/text.h"
#include "loader/settings/device_terms.h"

namespace switchyard {

// A device as OCL_ICD_DEVICES sees it.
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
