// This file queries a device's PCI address and UUID. For the address it tries the Khronos extension
// first, then NVIDIA's, then AMD's.

#include "loader/driver/hardware_ids.h"

#include "loader/driver/driver_set.h"

namespace switchyard {
namespace {

// Not every release of the Khronos headers has these.
constexpr cl_device_info kUuid = 0x106A;        // cl_khr_device_uuid
constexpr cl_device_info kPciBusInfo = 0x410F;  // cl_khr_pci_bus_info
constexpr cl_device_info kNvidiaBus = 0x4008;   // cl_nv_device_attribute_query
constexpr cl_device_info kNvidiaSlot = 0x4009;
constexpr cl_device_info kNvidiaDomain = 0x400A;
constexpr cl_device_info kAmdTopology = 0x4037;  // cl_amd_device_attribute_query

template <typename Value>
bool Query(cl_device_id device, cl_device_info name, Value& value) {
  return Ask<&DispatchTable::clGetDeviceInfo>(device, name, sizeof(value), &value, nullptr) ==
         CL_SUCCESS;
}

uint64_t QueryPciAddress(cl_device_id device) {
  struct {
    cl_uint domain, bus, device, function;
  } pci = {};
  if (Query(device, kPciBusInfo, pci))
    return HardwareIds::PciAddress(pci.domain, pci.bus, pci.device, pci.function);

  // NVIDIA's slot number holds both the device and the function. An old driver does not report the
  // domain.
  if (cl_uint slot = 0; Query(device, kNvidiaBus, pci.bus) && Query(device, kNvidiaSlot, slot)) {
    Query(device, kNvidiaDomain, pci.domain);
    return HardwareIds::PciAddress(pci.domain, pci.bus, slot >> 3, slot & 7);
  }

  constexpr cl_uint kPciExpress = 1;
  struct {
    cl_uint type;
    cl_uchar unused[17], bus, device, function;
  } topology = {};
  if (Query(device, kAmdTopology, topology) && topology.type == kPciExpress)
    return HardwareIds::PciAddress(0, topology.bus, topology.device, topology.function);
  return HardwareIds::kNoPciAddress;
}

}  // namespace

HardwareIds QueryHardwareIds(cl_device_id device) {
  HardwareIds ids = {QueryPciAddress(device)};
  cl_uchar bytes[16] = {};
  if (!Query(device, kUuid, bytes)) return ids;
  for (size_t index = 0; index < sizeof(bytes); ++index)
    ids.uuid[index / 8] = ids.uuid[index / 8] << 8 | bytes[index];
  return ids;
}

}  // namespace switchyard
