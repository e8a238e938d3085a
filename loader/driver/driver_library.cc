// This file calls a driver's cl_khr_icd functions to list its platforms and to set up ICD 2
// dispatch. It also recognises another ICD loader that is registered as a driver.

#include "loader/driver/driver_library.h"

#include "loader/abi/slots.h"
#include "loader/base/limits.h"
#include "loader/os/files.h"

namespace switchyard {
namespace {

constexpr char kGetPlatformIds[] = "clIcdGetPlatformIDsKHR";
constexpr char kIsLoader[] = "it is an ICD loader, or only links to one";

// Searches the library's file for the names of the locations where drivers are registered. Every
// loader contains one of these names, and a driver has no reason to. A file that cannot be read
// counts as a loader.
bool MayBeLoader(os::Library library) {
  constexpr size_t kLargestLoader = size_t{16} * 1024 * 1024;
  Text file;
  os::ReadFile(os::PathOf(library).c_str(), kLargestLoader, file);
  const auto has = [&](std::string_view words) { return file.view().find(words) != words.npos; };
  return file.empty() || has("OCL_ICD_VENDORS") || has("OpenCL/vendors") || has("OpenCL\\Vendors");
}

}  // namespace

bool OwnEntryPoints::AnyIsIn(const DispatchTable& table) const {
  return table.clGetPlatformInfo == get_platform_info || table.clGetDeviceIDs == get_device_ids ||
         table.clGetDeviceInfo == get_device_info || table.clCreateContext == create_context;
}

DriverLibrary::DriverLibrary(os::Library library)
    : library_(library),
      lookup_(os::FindFunction<clGetExtensionFunctionAddress_t>(library,
                                                                "clGetExtensionFunctionAddress")) {}

template <typename Function>
Function* DriverLibrary::Find(const char* name) const {
  void* address = lookup_(name);
  return reinterpret_cast<Function*>(address != nullptr ? address
                                                        : os::FindAddress(library_, name));
}

const char* DriverLibrary::WhyNotADriver(const OwnEntryPoints& own) const {
  if (lookup_ == nullptr) return "it does not export clGetExtensionFunctionAddress";
  if (lookup_ == own.lookup) return kIsLoader;
  // The library may be another loader. Calling its lookup function would initialise that loader,
  // which would then take over the ICD 2 drivers. The name libOpenCL alone is not proof, because a
  // few drivers have that name too. Some of those drivers export clIcdGetPlatformIDsKHR, but clvk
  // does not.
  if (os::HasLoaderName(library_) && os::FindAddress(library_, kGetPlatformIds) == nullptr &&
      MayBeLoader(library_)) {
    return kIsLoader;
  }
  return nullptr;
}

Outcome DriverLibrary::ListPlatforms(Vector<cl_platform_id>& platforms) const {
  auto* get_platform_ids = Find<clIcdGetPlatformIDsKHR_t>(kGetPlatformIds);
  if (get_platform_ids == nullptr) {
    return {LoadStatus::kNotADriver, Format("it does not offer {}", {kGetPlatformIds})};
  }
  cl_uint count = 0;
  cl_int status = get_platform_ids(0, nullptr, &count);
  if (status == CL_SUCCESS && count != 0) {
    if (count > kMaxPlatforms) {
      return {LoadStatus::kNoPlatforms,
              Format("refused {} platforms, past the limit of {}", {count, kMaxPlatforms}),
              Cause::kPastLimit};
    }
    if (!platforms.Resize(count)) return {LoadStatus::kLoadFailed, Text(kOutOfMemory)};
    status = get_platform_ids(count, platforms.begin(), &count);
  }
  if (status != CL_SUCCESS) {
    return {LoadStatus::kNoPlatforms, Format("{} returned {}", {kGetPlatformIds, status}),
            Cause::kDriverError, status};
  }
  if (platforms.empty()) return {LoadStatus::kNoPlatforms, Text("it reports no platforms")};
  return {};
}

Outcome DriverLibrary::SetUpIcd2(cl_platform_id platform, DispatchTable& table) const {
  auto* get_function =
      Find<clIcdGetFunctionAddressForPlatformKHR_t>("clIcdGetFunctionAddressForPlatformKHR");
  auto* set_data = Find<clIcdSetPlatformDispatchDataKHR_t>("clIcdSetPlatformDispatchDataKHR");
  if (get_function == nullptr || set_data == nullptr) {
    return {LoadStatus::kNoPlatforms, Text("it is tagged as ICD 2 but lacks the ICD 2 functions")};
  }
  table = kStubTable;
  const char* name = kSlotNames;
  for (unsigned slot = 0; slot < kSlotCount; ++slot, name = NextSlotName(name)) {
    if (SlotsOf(table)[slot] == nullptr) continue;
    if (void* function = get_function(platform, name)) SlotsOf(table)[slot] = function;
  }
  if (const cl_int status = set_data(platform, &table); status != CL_SUCCESS) {
    return {LoadStatus::kNoPlatforms,
            Format("clIcdSetPlatformDispatchDataKHR returned {}", {status}), Cause::kDriverError,
            status};
  }
  if (AsObject(platform).dispatch_data == nullptr) {
    return {LoadStatus::kNoPlatforms, Text("it did not store its dispatch data")};
  }
  return {};
}

}  // namespace switchyard
