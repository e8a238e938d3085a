// Windows keeps no record of a program's DLLs that we could read afterwards, so this predicts.

#include "tools/cldoctor/diagnosis/program.h"
#include "tools/cldoctor/system/host.h"

namespace switchyard::doctor {

ProgramRun RunProgram(const Strings& command, const std::vector<Entry>& /*drivers*/,
                      const LoaderIdentity& system_loader) {
  ProgramRun run = {.name = command[0],
                    .ending = RunInForeground(command, ProgramOutput::kToStandardError),
                    .sight = ProgramRun::Sight::kPredicted};
  const std::string program = FindProgram(command[0]);
  const std::string beside = JoinPath(FolderOf(program), "OpenCL.dll");
  if (!program.empty() && Exists(beside)) {
    run.loader.path = beside;
    run.reason = "it is in the program's own folder";
  } else {
    run.loader = system_loader;
    run.reason = "it is the first in the system's folders and PATH";
  }
  return run;
}

}  // namespace switchyard::doctor
