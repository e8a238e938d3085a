// DriverLibrary wraps the functions through which a loaded library acts as a driver (cl_khr_icd).

#ifndef SWITCHYARD_LOADER_DRIVER_DRIVER_LIBRARY_H_
#define SWITCHYARD_LOADER_DRIVER_DRIVER_LIBRARY_H_

#include "loader/abi/handle.h"
#include "loader/base/load_status.h"
#include "loader/base/vector.h"
#include "loader/os/library.h"

namespace switchyard {

// The addresses of some of the loader's own exported functions. If a library offers one of these
// addresses as its function, its symbol has resolved to the loader.
struct OwnEntryPoints {
  clGetExtensionFunctionAddress_t* lookup;
  // No program can use a driver without the next four functions.
  clGetPlatformInfo_t* get_platform_info;
  clGetDeviceIDs_t* get_device_ids;
  clGetDeviceInfo_t* get_device_info;
  clCreateContext_t* create_context;

  // Whether `table` holds any of those four functions. A call through such an entry would loop for
  // ever.
  bool AnyIsIn(const DispatchTable& table) const;
};

class DriverLibrary {
 public:
  explicit DriverLibrary(os::Library library);

  // Returns why the library cannot be a driver, or nullptr if it may be one. This calls none of the
  // library's functions, and must be used before any of them is called.
  const char* WhyNotADriver(const OwnEntryPoints& own) const;

  Outcome ListPlatforms(Vector<cl_platform_id>& platforms) const;

  // Fills `table` with the functions of an ICD 2 platform and gives it to the driver.
  Outcome SetUpIcd2(cl_platform_id platform, DispatchTable& table) const;

  clGetExtensionFunctionAddress_t* lookup() const { return lookup_; }

 private:
  template <typename Function>
  Function* Find(const char* name) const;

  os::Library library_;
  clGetExtensionFunctionAddress_t* lookup_;
};

}  // namespace switchyard

#endif  // SWITCHYARD_LOADER_DRIVER_DRIVER_LIBRARY_H_
