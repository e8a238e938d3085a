// Loads a library as a driver, and checks each of its platforms.
#ifndef SWITCHYARD_LOADER_DRIVER_DRIVER_OPENER_H_
#define SWITCHYARD_LOADER_DRIVER_DRIVER_OPENER_H_

#include "loader/base/limits.h"
#include "loader/base/load_status.h"
#include "loader/base/vector.h"
#include "loader/driver/driver_library.h"

namespace switchyard {

struct AcceptedPlatform {
  cl_platform_id id;
  uint16_t place_in_driver;
  cl_version version;
  bool is_unloadable;
  Text suffix;
};

struct OpenedDriver {
  Outcome outcome;  // It is ok if there is a platform.
  clGetExtensionFunctionAddress_t* lookup = nullptr;
  uint16_t reported_platforms = 0;
  Vector<AcceptedPlatform> platforms;
};

// It remembers what it has admitted, to tell duplicates and to close libraries in the end.
class DriverOpener {
 public:
  // `resumes` says that an earlier attempt was interrupted, so the library is no duplicate of
  // itself.
  OpenedDriver Open(const Text& name, bool resumes);

  bool HasIcd2() const { return !icd2_tables_.empty(); }
  bool needs_loader() const { return needs_loader_; }

  // Last to first.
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
