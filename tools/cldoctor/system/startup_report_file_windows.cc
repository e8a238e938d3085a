// Creates the start-up report file on Windows, where a program reaches it by its ordinary path.

#include "loader/helper/protocol.h"
#include "loader/os/state_files.h"
#include "tools/cldoctor/system/startup_report_file.h"

namespace switchyard::doctor {

StartupReportFile::StartupReportFile(const ScratchFolder& folder)
    : path_(JoinPath(folder.path(), "startup-reports")), paths_{path_} {
  if (!os::WriteNewFile(Text(path_), helper::kStartupReportHeading))
    throw OwnFailure(fmt::format("cannot make {}: {}", path_, LastError()));
}

StartupReportFile::~StartupReportFile() = default;

}  // namespace switchyard::doctor
