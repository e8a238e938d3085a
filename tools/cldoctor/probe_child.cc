#include "tools/cldoctor/probe_child.h"

#include "loader/abi/query_text.h"
#include "loader/api/start.h"
#include "loader/os/library.h"
#include "tools/cldoctor/child.h"
#include "tools/cldoctor/system_loader.h"

namespace switchyard::doctor {
namespace {

void Send(const Output& parent, std::string_view kind, std::string_view first = {},
          std::string_view second = {}) {
  const std::string_view end("\0", 1);
  parent.Write(Format("%%%%%%", {kind, end, first, end, second, end}));
}

// A driver may call the system's loader, which must not bring in the drivers that we left out.
Output Isolate() {
  PrepareToCrash();
  for (const Variable variable : {Variable::kFilenames, Variable::kAddVendors, Variable::kLayers}) {
    SetVariable(NameOf(variable), "");
  }
  for (const Variable variable : {Variable::kVendors, Variable::kLayerPath}) {
    SetVariable(NameOf(variable), "/dev/null/none");
  }
  for (const Variable variable : {Variable::kDriversDisable, Variable::kLayersDisable}) {
    SetVariable(NameOf(variable), "*");
  }
  return Output::TakeStandard(/*silence=*/false);
}

template <typename Function, typename... Leading>
Text Describe(Function* get_info, Leading... leading) {
  Text text;
  QueryText([=](auto... rest) { return get_info(leading..., rest...); }, text);
  return text;
}

const char* TypeOf(cl_device_id device) {
  cl_device_type type = 0;
  clGetDeviceInfo(device, CL_DEVICE_TYPE, sizeof(type), &type, nullptr);
  if ((type & CL_DEVICE_TYPE_GPU) != 0) return "GPU";
  if ((type & CL_DEVICE_TYPE_CPU) != 0) return "CPU";
  return (type & CL_DEVICE_TYPE_ACCELERATOR) != 0 ? "accelerator" : "other";
}

// Reads a list through a call that is given as list(count, items, count_ret).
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

void SendPlatform(const Output& parent, cl_platform_id platform) {
  Send(parent, kPlatformRecord, Describe(clGetPlatformInfo, platform, CL_PLATFORM_NAME),
       Describe(clGetPlatformInfo, platform, CL_PLATFORM_VERSION));
  const auto list = [=](auto... rest) {
    return clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, rest...);
  };
  for (cl_device_id device : ListOf<cl_device_id>(list)) {
    if (device == nullptr) continue;
    Send(parent, kDeviceRecord, Describe(clGetDeviceInfo, device, CL_DEVICE_NAME), TypeOf(device));
    // Only a device that says so is unavailable.
    cl_bool available = CL_TRUE;
    clGetDeviceInfo(device, CL_DEVICE_AVAILABLE, sizeof(available), &available, nullptr);
    if (available != CL_FALSE) Send(parent, kAvailableRecord);
  }
}

}  // namespace

void RunProbeChild(const Arguments& arguments) {
  const Settings settings;
  const Output parent = Isolate();
  Search drivers;
  Search layers;
  for (size_t index = 1; index + 1 < arguments.size(); index += 2) {
    const std::string_view role = arguments[index];
    Candidate candidate;
    candidate.library.Append(arguments[index + 1]);
    candidate.keeps_place = role == kFixedDriverRole;
    (role == kLayerRole ? layers : drivers).candidates.Append(std::move(candidate));
  }
  StartLoader(settings, drivers, layers);
  for (const Search* search : {&drivers, &layers}) {
    for (const Candidate& candidate : search->candidates) {
      Send(parent, kOutcomeRecord, Format("%", {static_cast<int>(candidate.outcome.verdict)}),
           candidate.outcome.detail);
    }
  }
  for (cl_platform_id platform : ListOf<cl_platform_id>(clGetPlatformIDs)) {
    SendPlatform(parent, platform);
  }
  Send(parent, kEndRecord);
}

void RunLoaderChild() {
  const Output parent = Isolate();
  Text path;
  os::Library loader = OpenSystemLoader(path);
  if (loader == nullptr) return;
  Send(parent, kPathRecord, path);
  auto* lookup =
      os::FindFunction<clGetExtensionFunctionAddress_t>(loader, "clGetExtensionFunctionAddress");
  void* address = lookup != nullptr ? lookup("clGetICDLoaderInfoOCLICD") : nullptr;
  if (auto* get_info = reinterpret_cast<clGetICDLoaderInfoOCLICD_t*>(address)) {
    Send(parent, kIdentityRecord, Describe(get_info, CL_ICDL_NAME),
         Describe(get_info, CL_ICDL_VERSION));
  }
}

}  // namespace switchyard::doctor
