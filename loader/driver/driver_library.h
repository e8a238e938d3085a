// The functions through which a library acts as a driver (cl_khr_icd).

#ifndef SWITCHYARD_LOADER_DRIVER_DRIVER_LIBRARY_H_
#define SWITCHYARD_LOADER_DRIVER_DRIVER_LIBRARY_H_

#include "loader/abi/handle.h"
#include "loader/base/vector.h"
#include "loader/base/verdict.h"
#include "loader/os/library.h"

namespace switchyard {

class DriverLibrary {
 public:
  explicit DriverLibrary(os::Library library);

  // Why it cannot be a driver, or nullptr. None of its functions has run before or after this.
  const char* FindFault(clGetExtensionFunctionAddress_t* own_lookup) const;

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
