// The devices of a platform, as sorting, the choice of devices and the cache need them.
#ifndef SWITCHYARD_LOADER_DRIVER_DEVICES_H_
#define SWITCHYARD_LOADER_DRIVER_DEVICES_H_

#include "loader/base/text.h"
#include "loader/base/vector.h"
#include "loader/driver/driver_set.h"
#include "loader/settings/device_terms.h"

namespace switchyard {

struct Device {
  cl_device_id id;  // Null if the device comes from the cache.
  cl_device_type type;
  // These are set only if they were asked for.
  Text name;
  HardwareIds ids;
};

struct DeviceList {
  enum class State : uint8_t {
    kNotAsked,
    kComplete,  // There may be no device.
    kFailed,    // A query gave an error, so a device, or its type or name, may be missing.
  };

  size_t CountOf(cl_device_type type) const;

  State state = State::kNotAsked;
  cl_int error = CL_SUCCESS;  // Why a device may be missing.
  Vector<Device> devices;
};

enum class DeviceNames : uint8_t { kSkip, kAsk, kAskWithHardwareIds };

// What must be asked to apply these terms of OCL_ICD_DEVICES.
DeviceNames NamesFor(std::string_view terms);

// The first such query makes a driver start its hardware.
DeviceList QueryDevices(cl_platform_id platform, DeviceNames names);

// The same as a step of start-up, which is announced and gets a second chance. The list has failed
// if the platform's driver is not ready.
DeviceList QueryDevicesAsStep(Platform& platform, DeviceNames names);

// What the stages of start-up hand on for each platform.
struct PlatformDevices {
  Platform* platform;
  DeviceList list;
};

}  // namespace switchyard

#endif  // SWITCHYARD_LOADER_DRIVER_DEVICES_H_
