// Opens an output file before the program runs, to check that the file can be written. The file is
// emptied, or opened under its final name, only when there are results to write.

#include "tools/cldoctor/layers/output_file.h"

#include <csignal>

#include "loader/os/process.h"
#include "nlohmann/json.hpp"
#include "tools/cldoctor/system/host.h"
#include "tools/cldoctor/system/terminal.h"
#include "tools/trace/event_files/file_name.h"

namespace switchyard::doctor {

// The program has no process id yet, so this check expands %p with cldoctor's own id.
OutputFile::OutputFile(std::string pattern) : pattern_(std::move(pattern)) {
  Open(PathFor(os::ProcessId()));
}

std::string OutputFile::PathFor(uint32_t process) const {
  const trace::FileName name = trace::ExpandFileName(pattern_, process);
  if (!name.fault.empty()) throw OwnFailure(fmt::format("{} {}", pattern_, name.fault.view()));
  return ToString(name.path);
}

void OutputFile::Open(const std::string& path) {
  path_ = path;
  removes_if_unused_ = file_.emplace(path.c_str(), os::File::Mode::kCreateNew).opened();
  if (!removes_if_unused_ && !file_.emplace(path.c_str(), os::File::Mode::kWriteOrCreate).opened())
    throw OwnFailure(fmt::format("cannot write {}: {}", path, LastError()));
}

void OutputFile::Discard() {
  const bool removes = removes_if_unused_ && file_ && file_->IsRegular() && file_->Size() == 0;
  file_.reset();
  if (removes) os::RemoveFile(path_.c_str());
}

const os::File& OutputFile::Begin(uint32_t process) {
#ifdef SIGPIPE
  // SIGPIPE must not be ignored before the program has started, or the program would inherit that.
  std::signal(SIGPIPE, SIG_IGN);
#endif
  if (const std::string path = PathFor(process); path != path_ || !file_) {
    Discard();
    Open(path);
  }
  removes_if_unused_ = false;
  const os::File& file =
      file_.value();  // NOLINT(bugprone-unchecked-optional-access): Open sets it.
  if (file.IsRegular()) file.Truncate(0);
  return file;
}

void OutputFile::WriteJson(uint32_t process, const nlohmann::ordered_json& json) {
  // The JSON is escaped to ASCII, so that it cannot send control sequences to a terminal.
  const std::string text =
      json.dump(2, ' ', /*ensure_ascii=*/true, nlohmann::ordered_json::error_handler_t::replace) +
      "\n";
  const os::File& file = Begin(process);
  if (!(file.IsRegular() ? file.WriteAt(0, text) : file.WriteToStream(text)))
    Complain(fmt::format("cannot write all of {}", path_));
}

}  // namespace switchyard::doctor
