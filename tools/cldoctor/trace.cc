#include "tools/cldoctor/trace.h"

#include <cerrno>
#include <cstring>

#include "loader/discovery/settings.h"
#include "loader/os/files.h"
#include "loader/os/library.h"
#include "tools/cldoctor/child.h"
#include "tools/cldoctor/complain.h"
#include "tools/trace/trace_file.h"

namespace switchyard::doctor {
namespace {

// As env and timeout report a failure of their own.
constexpr int kOwnFailure = 125;

int GiveUp(const char* pattern, std::initializer_list<Piece> pieces) {
  Complain(pattern, pieces);
  return kOwnFailure;
}

// Beside us on Windows, in lib/ of a release, and in its own package under Bazel.
Text FindTraceLayer() {
  const Text own_path = os::OwnPath();
  const std::string_view own_folder = os::FolderOf(own_path);
  const std::string_view folders[] = {os::FileNameOf(own_folder), "lib", "trace"};
  for (const std::string_view folder : folders) {
    Text path = os::JoinPath(os::JoinPath(os::FolderOf(own_folder), folder),
                             os::kIsWindows ? "switchyard_trace.dll" : "libswitchyard_trace.so");
    if (os::MayExist(path.c_str())) return path;
  }
  return {};
}

}  // namespace

int RunTraced(const Text& file, const Arguments& command, bool colour) {
  const Text layer = FindTraceLayer();
  if (layer.empty()) return GiveUp("the trace layer is not installed beside %", {os::OwnPath()});
  // The program may change its folder.
  const Text path = AbsolutePath(file);
  std::FILE* trace = CreateForReadingBack(path);
  if (trace == nullptr) return GiveUp("cannot write %: %", {file, std::strerror(errno)});
  const Text empty_trace = Format("%%", {trace::kHeader, trace::kFooter});
  std::fputs(empty_trace.c_str(), trace);
  std::fflush(trace);

  const Settings settings;
  if (settings.privileged()) Complain("a privileged program ignores OPENCL_LAYERS");
  // Last, so that it is outermost and sees the program's own calls.
  const std::string_view others = settings.Get(Variable::kLayers);
  const std::string_view separator(&os::kListSeparator, others.empty() ? 0 : 1);
  SetVariable(NameOf(Variable::kLayers), Format("%%%", {others, separator, layer}));
  SetVariable(trace::kFileVariable, path);

  const Ending ending = RunInForeground(command);
  if (ending.kind != Ending::Kind::kExited) Complain("%: %", {command[0], ending.words});
  if (std::fseek(trace, 0, SEEK_SET) == 0) Output::Error().Write(SummarizeTrace(trace, colour));
  std::fclose(trace);
  return ending.status;
}

}  // namespace switchyard::doctor
