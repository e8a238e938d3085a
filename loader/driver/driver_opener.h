// DriverOpener loads a library as a driver, and checks each of the driver's platforms.

#ifndef SWITCHYARD_LOADER_DRIVER_DRIVER_OPENER_H_
#define SWITCHYARD_LOADER_DRIVER_DRIVER_OPENER_H_

#include "loader/base/limits.h"
#include "loader/base/load_status.h"
#include "loader/base/vector.h"
#include "loader/driver/driver_library.h"

namespace switchyard {

struct AcceptedPlatform {
  cl_platform_id id;
  uint16_t index_in_driver;
  cl_version version;
  bool is_unloadable;
  Text suffix;
};

struct OpenedDriver {
  Outcome outcome;  // The outcome is ok if at least one platform was accepted.
  clGetExtensionFunctionAddress_t* lookup = nullptr;
  uint16_t reported_platforms = 0;
  Vector<AcceptedPlatform> platforms;
};

// Remembers the libraries and platforms that it has opened, in order to detect duplicates and to
// close the libraries at shutdown.
class DriverOpener {
 public:
  // `resumes` says that an earlier attempt to open this driver was interrupted. The library may
  // then be known already, and is not treated as a duplicate.
  OpenedDriver Open(const Text& name, bool resumes);

  bool HasIcd2() const { return !icd2_tables_.empty(); }
  bool needs_loader() const { return needs_loader_; }

  // Closes the drivers whose platforms all report CL_PLATFORM_UNLOADABLE_KHR, in reverse order of
  // loading.
  void CloseUnloadable();

  const OwnEntryPoints* own = nullptr;
  bool skips_extension_query = false;

 private:
  OpenedDriver AcceptPlatforms(const DriverLibrary& driver);
  Outcome CheckPlatform(const DriverLibrary& driver, AcceptedPlatform& platform);
  Outcome SetUpDispatch(const DriverLibrary& driver, cl_platform_id id);

  bool needs_loader_ = false;
  FixedVector<void*, kMaxCandidates> known_libraries_;  // Sorted.
  FixedVector<void*, kMaxPlatforms> known_platforms_;   // Sorted.
  FixedVector<os::Library, kMaxCandidates> unloadable_;
  FixedVector<DispatchTable, kMaxPlatforms> icd2_tables_;
};

}  // namespace switchyard

#endif  // SWITCHYARD_LOADER_DRIVER_DRIVER_OPENER_H_
