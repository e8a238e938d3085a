// The file to which the loaders in a program append their accounts of start-up.

#ifndef SWITCHYARD_TOOLS_CLDOCTOR_SYSTEM_STARTUP_REPORT_FILE_H_
#define SWITCHYARD_TOOLS_CLDOCTOR_SYSTEM_STARTUP_REPORT_FILE_H_

#include "tools/cldoctor/system/host.h"

namespace switchyard::doctor {

class StartupReportFile {
 public:
  // Throws OwnFailure if it cannot be made.
  explicit StartupReportFile(const ScratchFolder& folder);
  StartupReportFile(const StartupReportFile&) = delete;
  StartupReportFile& operator=(const StartupReportFile&) = delete;
  ~StartupReportFile();

  const std::string& path() const { return path_; }

  // The paths by which a program that we start may reach it.
  const Strings& paths() const { return paths_; }

 private:
  std::string path_;
  Strings paths_;
  [[maybe_unused]] int descriptor_ = -1;
};

}  // namespace switchyard::doctor

#endif  // SWITCHYARD_TOOLS_CLDOCTOR_SYSTEM_STARTUP_REPORT_FILE_H_
