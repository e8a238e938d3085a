#include "tools/cldoctor/trace/trace.h"

#include <cerrno>
#include <cstring>

#include "loader/os/library.h"
#include "tools/cldoctor/system/child.h"
#include "tools/cldoctor/system/files.h"
#include "tools/cldoctor/system/settings.h"
#include "tools/trace/trace_file.h"

namespace switchyard::doctor {

int RunTraced(const std::string& file, const Strings& command) {
  // The variable takes the place of any layers that a settings file gives the program.
  const Settings settings = SettingsOf(NamesOfProgram(command[0]), os::OwnPath());
  if (settings.privileged()) Complain("a privileged program ignores OPENCL_LAYERS");
  // Last, so that it is outermost and sees the program's own calls.
  Strings layers = Split(settings.Get(Setting::kLayers), os::kListSeparator);
  layers.push_back(FindOwnTraceLayer());

  // The program may change its folder.
  const Text path = AbsolutePath(file);
  std::FILE* trace = CreateForReadingBack(path);
  if (trace == nullptr)
    throw OwnFailure(fmt::format("cannot write {}: {}", file, std::strerror(errno)));
  std::fputs(fmt::format("{}{}", trace::kHeader, trace::kFooter).c_str(), trace);
  std::fflush(trace);

  const ScopedVariables scope(
      {{NameOf(Setting::kLayers), JoinList(layers)}, {trace::kFileVariable, ToString(path)}});
  const Ending ending = RunInForeground(command, ProgramOutput::kAsOurs);
  if (ending.kind != Ending::Kind::kExited) Complain(command[0] + ": " + ending.words);
  const Output errors = Output::Error();
  if (std::fseek(trace, 0, SEEK_SET) == 0) errors.Write(SummarizeTrace(trace, Screen(errors)));
  std::fclose(trace);
  return ending.status;
}

}  // namespace switchyard::doctor
