// Creates the file to which each loader in the user's program appends its start-up report, from
// which cldoctor learns what the loader did in that program.

#ifndef SWITCHYARD_TOOLS_CLDOCTOR_SYSTEM_STARTUP_REPORT_FILE_H_
#define SWITCHYARD_TOOLS_CLDOCTOR_SYSTEM_STARTUP_REPORT_FILE_H_

#include "tools/cldoctor/system/host.h"

namespace switchyard::doctor {

class StartupReportFile {
 public:
  // Throws OwnFailure if the file cannot be created.
  explicit StartupReportFile(const ScratchFolder& folder);
  StartupReportFile(const StartupReportFile&) = delete;
  StartupReportFile& operator=(const StartupReportFile&) = delete;
  ~StartupReportFile();

  const std::string& path() const { return path_; }

  // The alternative paths by which a program that cldoctor starts can open the file.
  const Strings& paths() const { return paths_; }

 private:
  std::string path_;
  Strings paths_;
  [[maybe_unused]] int descriptor_ = -1;
};

}  // namespace switchyard::doctor

#endif  // SWITCHYARD_TOOLS_CLDOCTOR_SYSTEM_STARTUP_REPORT_FILE_H_
