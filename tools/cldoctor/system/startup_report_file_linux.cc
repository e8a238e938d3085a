#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "loader/helper/protocol.h"
#include "tools/cldoctor/system/startup_report_file.h"

namespace switchyard::doctor {

// A launcher may hide the temporary folder, or close the descriptors that it inherits, or hide our
// process. Any one of the three is enough.
StartupReportFile::StartupReportFile(const ScratchFolder& folder)
    : path_(JoinPath(folder.path(), "accounts")) {
  const int file = open(path_.c_str(), O_RDONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
  if (file < 0) throw OwnFailure(fmt::format("cannot make {}: {}", path_, LastError()));
  // Scripts use the low numbers for themselves.
  constexpr int kFirstChoice = 100;
  descriptor_ = fcntl(file, F_DUPFD, kFirstChoice);
  // The program may become another user. The folder keeps out whoever lacks the descriptor.
  fchmod(file, 0666);
  close(file);
  os::AppendToFile(path_.c_str(), helper::kStartupReportHeading);
  paths_ = {fmt::format("/proc/self/fd/{}", descriptor_), path_,
            fmt::format("/proc/{}/fd/{}", getpid(), descriptor_)};
}

StartupReportFile::~StartupReportFile() { close(descriptor_); }

}  // namespace switchyard::doctor
