// The entry point of cldoctor-probe, the separate process in which cldoctor loads drivers. The
// probe opens a loader and sends back its platforms and devices. In a "probe start", it makes
// Switchyard load a given list of drivers and layers. loader/helper/protocol.h defines the
// messages.

#include <cstdio>

#include "loader/os/helper_process.h"
#include "loader/os/other_loader.h"
#include "loader/os/process.h"
#include "loader/runtime/probe_start.h"
#include "tools/cldoctor/probe/kernel_check.h"

namespace switchyard::probe {
namespace {

using helper::Channel;
using helper::Kind;

struct Request {
  Text loader;
  bool identify = false;
  bool has_probe_start = false;
  ProbeStart probe_start;
  bool kernels = false;
  unsigned first_kernel = 0;
};

Request ReadRequest(std::string_view text) {
  Request request;
  for (helper::Message message; TakeMessage(text, message);) {
    const std::string_view value = message.values[0];
    if (message.kind == Kind::kOpen) {
      request.loader.Append(value);
    } else if (message.kind == Kind::kIdentify) {
      request.identify = true;
    } else if (message.kind == Kind::kProbeStart) {
      request.has_probe_start = true;
      request.probe_start.lists_devices = true;
    } else if (message.kind == Kind::kKernels) {
      request.kernels = ParseNumber(value, request.first_kernel);
    } else {
      Candidates& all = request.probe_start.candidates;
      Search& search = message.kind == Kind::kLayer ? all.layers : all.drivers;
      search.candidates.Append({.library = Text(value), .stays_first = message.Flag(1)});
    }
  }
  return request;
}

// Returns null unless the loader is Switchyard, has the probe's own version, and has not started.
ProbeStartFunction* FindProbeStart(const OpenClCalls& cl) {
  return reinterpret_cast<ProbeStartFunction*>(
      cl.clGetExtensionFunctionAddress(SWITCHYARD_PROBE_START_NAME SWITCHYARD_VERSION));
}

void SendIdentity(const OpenClCalls& cl, const Channel& channel) {
  const bool supports_probe_start = FindProbeStart(cl) != nullptr;
  void* address = cl.clGetExtensionFunctionAddress("clGetICDLoaderInfoOCLICD");
  if (auto* get_info = reinterpret_cast<clGetICDLoaderInfoOCLICD_t*>(address)) {
    channel.Send(Kind::kIdentity, {TextFrom(get_info, CL_ICDL_NAME),
                                   TextFrom(get_info, CL_ICDL_VERSION), supports_probe_start});
  }
}

void SendOutcomes(const ProbeStart& probe_start, const Channel& channel) {
  for (const Search* search : {&probe_start.candidates.drivers, &probe_start.candidates.layers}) {
    for (const Candidate& candidate : search->candidates) {
      const Outcome& outcome = candidate.outcome;
      channel.Send(Kind::kOutcome,
                   {static_cast<int>(outcome.status), static_cast<int>(outcome.cause), outcome.code,
                    outcome.detail, outcome.subject});
    }
  }
  for (const NumberedDevice& device : probe_start.devices) {
    channel.Send(Kind::kNumbered, {device.platform_number, device.number, device.type, device.name,
                                   device.hidden()});
    channel.Send(Kind::kHardwareIds,
                 {device.ids.pci_address, device.ids.uuid[0], device.ids.uuid[1]});
  }
}

// Reads a list of handles by calling `list(count, items, count_ret)`, first for the count and then
// for the items.
template <typename Handle, typename List>
Vector<Handle> ListOf(List list) {
  constexpr cl_uint kMostItems = 4096;
  Vector<Handle> items;
  cl_uint count = 0;
  if (list(0U, nullptr, &count) != CL_SUCCESS) return {};
  count = std::min(count, kMostItems);
  if (!items.Resize(count) || list(count, items.begin(), nullptr) != CL_SUCCESS) return {};
  return items;
}

Vector<Device> SendPlatforms(const OpenClCalls& cl, const ProbeStart& probe_start,
                             const Channel& channel) {
  Vector<Device> devices;
  for (cl_platform_id platform : ListOf<cl_platform_id>(cl.clGetPlatformIDs)) {
    const PlatformOrigin* origin =
        std::ranges::find(probe_start.origins, platform, &PlatformOrigin::platform);
    // A platform that a layer created has no origin in any driver.
    const bool is_known = origin != probe_start.origins.end();
    channel.Send(Kind::kPlatform,
                 {TextFrom(cl.clGetPlatformInfo, platform, CL_PLATFORM_NAME),
                  TextFrom(cl.clGetPlatformInfo, platform, CL_PLATFORM_VERSION),
                  is_known ? Piece(origin->driver) : -1, is_known ? Piece(origin->number) : -1});
    const auto list = [&](auto... rest) {
      return cl.clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, rest...);
    };
    for (cl_device_id device : ListOf<cl_device_id>(list)) {
      if (device == nullptr) continue;
      devices.Append({platform, device});
      const NumberedDevice* numbered =
          std::ranges::find(probe_start.devices, device, &NumberedDevice::id);
      channel.Send(
          Kind::kDevice,
          {TextFrom(cl.clGetDeviceInfo, device, CL_DEVICE_NAME),
           DeviceInfo<cl_device_type>(cl, device, CL_DEVICE_TYPE, 0),
           DeviceInfo<cl_bool>(cl, device, CL_DEVICE_AVAILABLE, CL_TRUE) != CL_FALSE,
           DeviceInfo<cl_uint>(cl, device, CL_DEVICE_VENDOR_ID, 0),
           numbered != probe_start.devices.end() ? numbered - probe_start.devices.begin() : -1});
      channel.Send(Kind::kDetails,
                   {TextFrom(cl.clGetDeviceInfo, device, CL_DRIVER_VERSION),
                    DeviceInfo<cl_ulong>(cl, device, CL_DEVICE_GLOBAL_MEM_SIZE, 0)});
    }
  }
  return devices;
}

void Answer(Request request, const Channel& channel) {
  Text error;
  OpenClCalls cl;
  os::Library loader = os::OpenLoader(request.loader, error);
  if (loader == nullptr) return channel.Send(Kind::kRefusal, {error});
  if (request.has_probe_start) loader = os::UndoWineSwap(loader, request.loader);
  channel.Send(Kind::kLoader, {request.loader});
  if (!cl.TakeFrom(loader)) return channel.Send(Kind::kRefusal, {"it lacks OpenCL's functions"});
  if (request.identify) return SendIdentity(cl, channel);

  const uint32_t began = os::Microseconds();
  if (request.has_probe_start) {
    ProbeStartFunction* start_for_probe = FindProbeStart(cl);
    if (start_for_probe == nullptr) {
      return channel.Send(Kind::kRefusal, {"it is not Switchyard " SWITCHYARD_VERSION});
    }
    start_for_probe(request.probe_start);
    SendOutcomes(request.probe_start, channel);
  }
  const Vector<Device> devices = SendPlatforms(cl, request.probe_start, channel);
  channel.Send(Kind::kListed, {os::Microseconds() - began});
  const auto send_library = [](std::string_view path, void* to) {
    static_cast<const Channel*>(to)->Send(Kind::kLibrary, {path});
  };
  os::ListLoadedLibraries(send_library, const_cast<Channel*>(&channel));
  for (size_t index = request.first_kernel; request.kernels && index < devices.size(); ++index) {
    CheckKernel(cl, devices[index], channel);
  }
}

}  // namespace
}  // namespace switchyard::probe

int main() {
  using namespace switchyard::probe;
  void* shared = switchyard::os::BecomeHelper();
  if (shared == nullptr) {
    std::fputs("cldoctor-probe is a helper process that only cldoctor runs.\n", stderr);
    return 2;
  }
  const Channel channel(shared);
  channel.Send(Kind::kReady);
  Answer(ReadRequest(channel.request()), channel);
  channel.Send(Kind::kEnd);
  return 0;
}
