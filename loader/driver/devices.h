// This header lists the devices of a platform, for sorting the platforms, for OCL_ICD_DEVICES and
// for the platform cache.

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
  // The name and the identifiers are set only if the caller asked for them.
  Text name;
  HardwareIds ids;
};

struct DeviceList {
  enum class State : uint8_t {
    kNotAsked,
    kComplete,  // All queries succeeded. The list may still be empty.
    kFailed,    // A query gave an error, so a device, or its type or name, may be missing.
  };

  size_t CountOf(cl_device_type type) const;

  State state = State::kNotAsked;
  cl_int error = CL_SUCCESS;  // Why a device may be missing.
  Vector<Device> devices;
};

enum class DeviceNames : uint8_t { kSkip, kAsk, kAskWithHardwareIds };

// Returns which properties of each device are needed to apply these terms of OCL_ICD_DEVICES.
DeviceNames NamesFor(std::string_view terms);

// Lists the platform's devices. The first device query makes a driver start its hardware.
DeviceList QueryDevices(cl_platform_id platform, DeviceNames names);

// Calls QueryDevices as a step of start-up: the driver is announced first (see steps/progress.h),
// and an interrupted query is retried only once. The list's state is kFailed if the platform's
// driver is not ready.
DeviceList QueryDevicesAsStep(Platform& platform, DeviceNames names);

// A platform and its devices, which each stage of start-up passes to the next.
struct PlatformDevices {
  Platform* platform;
  DeviceList list;
};

}  // namespace switchyard

#endif  // SWITCHYARD_LOADER_DRIVER_DEVICES_H_
