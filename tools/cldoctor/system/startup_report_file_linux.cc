// Creates the start-up report file on Linux, with three paths to it, so that a program can reach
// the file even if a launcher runs the program in a sandbox.

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "loader/helper/protocol.h"
#include "tools/cldoctor/system/startup_report_file.h"

namespace switchyard::doctor {

// A launcher may close inherited descriptors, hide the temporary folder, or hide cldoctor's
// process. Each of those breaks one of the three paths, and the program needs only one path that
// works.
StartupReportFile::StartupReportFile(const ScratchFolder& folder)
    : path_(JoinPath(folder.path(), "startup-reports")) {
  const int file = open(path_.c_str(), O_RDONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
  if (file < 0) throw OwnFailure(fmt::format("cannot make {}: {}", path_, LastError()));
  // Scripts use the low descriptor numbers for themselves.
  constexpr int kFirstChoice = 100;
  descriptor_ = fcntl(file, F_DUPFD, kFirstChoice);
  // The program may switch to another user, so everyone may write the file. The private folder
  // keeps out other users' processes that have not inherited the descriptor.
  fchmod(file, 0666);
  close(file);
  os::AppendToFile(path_.c_str(), helper::kStartupReportHeading);
  paths_ = {fmt::format("/proc/self/fd/{}", descriptor_), path_,
            fmt::format("/proc/{}/fd/{}", getpid(), descriptor_)};
}

StartupReportFile::~StartupReportFile() { close(descriptor_); }

}  // namespace switchyard::doctor
