// Loads a library as a driver, and checks each of its platforms.
#ifndef SWITCHYARD_LOADER_DRIVER_ADMISSION_H_
#define SWITCHYARD_LOADER_DRIVER_ADMISSION_H_

#include "loader/base/limits.h"
#include "loader/base/vector.h"
#include "loader/base/verdict.h"
#include "loader/driver/driver_library.h"

namespace switchyard {

struct AdmittedPlatform {
  cl_platform_id id;
  uint16_t place_in_driver;
  cl_version version;
  bool is_unloadable;
  Text suffix;
};

struct AdmittedDriver {
  Outcome outcome;  // It is ok if there is a platform.
  clGetExtensionFunctionAddress_t* lookup = nullptr;
  uint16_t reported_platforms = 0;
  Vector<AdmittedPlatform> platforms;
};

// It remembers what it has admitted, to tell duplicates and to close libraries in the end.
class Admission {
 public:
  // `resumes` says that an earlier attempt was interrupted, so the library is no duplicate of
  // itself.
  AdmittedDriver Admit(const Text& name, bool resumes);

  bool HasIcd2() const { return !icd2_tables_.empty(); }
  bool needs_loader() const { return needs_loader_; }

  // Last to first.
  void CloseUnloadable();

  const OwnEntryPoints* own = nullptr;
  bool skips_extension_query = false;

 private:
  AdmittedDriver AdmitPlatforms(const DriverLibrary& driver);
  Outcome CheckPlatform(const DriverLibrary& driver, AdmittedPlatform& platform);
  Outcome SetUpDispatch(const DriverLibrary& driver, cl_platform_id id);

  bool needs_loader_ = false;
  FixedVector<void*, kMaxCandidates> known_libraries_;  // Sorted.
  FixedVector<void*, kMaxPlatforms> known_platforms_;   // Sorted.
  FixedVector<os::Library, kMaxCandidates> unloadable_;
  FixedVector<DispatchTable, kMaxPlatforms> icd2_tables_;
};

}  // namespace switchyard

#endif  // SWITCHYARD_LOADER_DRIVER_ADMISSION_H_
