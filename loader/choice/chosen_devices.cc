// This file implements clGetDeviceIDs and clCreateContextFromType so that they use only the devices
// that OCL_ICD_DEVICES chooses, in the order of its terms.

#include "loader/choice/chosen_devices.h"

#include "loader/abi/fail.h"
#include "loader/base/fixed_text.h"
#include "loader/base/log.h"
#include "loader/dispatch/route.h"
#include "loader/driver/devices.h"
#include "loader/settings/device_terms.h"

namespace switchyard::choice {
namespace {

constinit FixedText<kMaxDeviceTermsBytes> kept_terms;
constinit NodeInfo kept_node;

constexpr cl_device_type kKnownTypes = CL_DEVICE_TYPE_DEFAULT | CL_DEVICE_TYPE_CPU |
                                       CL_DEVICE_TYPE_GPU | CL_DEVICE_TYPE_ACCELERATOR |
                                       CL_DEVICE_TYPE_CUSTOM;

struct ChosenDevice {
  cl_device_id id;
  cl_device_type type;
  unsigned preference;
};

// Lets the driver validate `type`, as it would without OCL_ICD_DEVICES. This query also avoids
// loading a driver that starts on demand, if the platform cache shows that the driver has no device
// of this type.
cl_int CheckType(cl_platform_id handle, cl_device_type type) {
  if (type == CL_DEVICE_TYPE_ALL) return CL_SUCCESS;
  cl_uint unused = 0;
  const cl_int status = Ask<&DispatchTable::clGetDeviceIDs>(handle, type, 0U, nullptr, &unused);
  const bool wants_default = (type & CL_DEVICE_TYPE_DEFAULT) != 0;
  return status == CL_DEVICE_NOT_FOUND && wants_default ? CL_SUCCESS : status;
}

// Lists the platform's chosen devices of `type`, in order of preference. The platform's default
// device is its first chosen device, whatever that device's type is.
cl_int ListChosen(const Platform& platform, cl_device_type type, Vector<cl_device_id>& ids) {
  if (const cl_int status = CheckType(platform.handle, type); status != CL_SUCCESS) return status;
  const std::string_view terms = kept_terms.view();
  const DeviceList list = QueryDevices(platform.handle, NamesFor(terms));
  if (list.error != CL_SUCCESS) return list.error;

  const auto is_preferred = [](const ChosenDevice& left, const ChosenDevice& right) {
    return left.preference < right.preference;
  };
  Vector<ChosenDevice> chosen;
  TypeCounts earlier = platform.earlier_devices;
  for (unsigned number = 0; number < list.devices.size() && !terms.empty(); ++number) {
    const Device& device = list.devices[number];
    const unsigned preference = PreferenceFor(
        {platform.number, number, device.type, device.name, device.ids, earlier}, kept_node, terms);
    earlier.Add(device.type);
    if (preference != kHidden &&
        !chosen.InsertSorted({device.id, device.type, preference}, is_preferred))
      return CL_OUT_OF_HOST_MEMORY;
  }

  for (const ChosenDevice& device : chosen) {
    const bool is_default = &device == chosen.begin() && (type & CL_DEVICE_TYPE_DEFAULT) != 0;
    const bool has_type = (device.type & type & ~cl_device_type{CL_DEVICE_TYPE_DEFAULT}) != 0;
    const bool is_wanted = type == CL_DEVICE_TYPE_ALL || is_default || has_type;
    if (is_wanted && ids.Append(device.id) == nullptr) return CL_OUT_OF_HOST_MEMORY;
  }
  return ids.empty() ? CL_DEVICE_NOT_FOUND : CL_SUCCESS;
}

}  // namespace

void SetTerms(std::string_view terms, const NodeInfo& node) {
  kept_node = node;
  if (!kept_terms.Assign(terms)) {
    Log(LogLevel::kError, "refused a choice of devices past the limit of {} bytes",
        {kMaxDeviceTermsBytes});
  }
}

cl_int CL_API_CALL GetDeviceIds(cl_platform_id handle, cl_device_type type, cl_uint capacity,
                                cl_device_id* devices, cl_uint* count_ret) {
  const Platform* platform = Drivers().Find(Drivers().OrDefault(handle));
  if (platform == nullptr) return CL_INVALID_PLATFORM;
  if ((type & kKnownTypes) == 0) return CL_INVALID_DEVICE_TYPE;
  if (devices != nullptr ? capacity == 0 : count_ret == nullptr) return CL_INVALID_VALUE;

  Vector<cl_device_id> ids;
  const cl_int status = ListChosen(*platform, type, ids);
  const size_t count = status == CL_SUCCESS ? ids.size() : 0;
  if (devices != nullptr) std::copy_n(ids.begin(), std::min<size_t>(count, capacity), devices);
  if (count_ret != nullptr) *count_ret = static_cast<cl_uint>(count);
  return status;
}

// Calls the driver's clCreateContext with the chosen devices, because the driver's
// clCreateContextFromType would include the hidden devices too.
cl_context CL_API_CALL CreateContextFromType(const cl_context_properties* properties,
                                             cl_device_type type, ContextCallback* notify,
                                             void* user_data, cl_int* errcode_ret) {
  cl_platform_id handle = Drivers().NamedBy(properties);
  cl_device_id devices[kMaxDevicesInPlatform];
  cl_uint count = 0;
  cl_int status = handle != nullptr
                      ? GetDeviceIds(handle, type, kMaxDevicesInPlatform, devices, &count)
                      : CL_INVALID_PLATFORM;
  if (status != CL_SUCCESS) return Fail<cl_context>(status, errcode_ret);

  const auto create = [&](cl_uint device_count) {
    status = CL_SUCCESS;
    return DriverFunction<&DispatchTable::clCreateContext>(handle)(
        properties, device_count, devices, notify, user_data, &status);
  };
  cl_context context = create(count);
  // Some drivers, such as clvk, take only one device in a context, and give no error for more. The
  // specification lets this call use a subset of the devices.
  if (context == nullptr && count > 1) context = create(1);
  if (context == nullptr && status == CL_SUCCESS) status = CL_DEVICE_NOT_AVAILABLE;
  if (errcode_ret != nullptr) *errcode_ret = status;
  return context;
}

}  // namespace switchyard::choice
