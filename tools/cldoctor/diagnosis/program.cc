#include "tools/cldoctor/diagnosis/program.h"

namespace switchyard::doctor {

bool ProgramRun::GetsNoDevice() const {
  if (loader.path.empty()) return loader_was_wanted;
  if (!opened.empty() && std::ranges::none_of(opened, &OpenedLibrary::loaded)) return true;
  if (!in_plain_program || in_plain_program->UsableDevices() != 0) return false;
  // A script may have given the program other variables than ours, and so other drivers.
  return std::ranges::all_of(opened, [&](const OpenedLibrary& library) {
    return !library.loaded || Contains(in_plain_program->libraries, library.path);
  });
}

void TryProgramsLoader(const Prober& prober, int64_t expected_milliseconds, ProgramRun& run) {
  if (run.loader.path.empty() || run.loader_is_built_in) return;
  const LoaderIdentity identity = prober.Identify(run.loader.path);
  // It may be for another processor than the probe.
  if (identity.path.empty()) return;
  run.loader = identity;
  run.in_plain_program = prober.TryAsProgram(identity, expected_milliseconds);
}

}  // namespace switchyard::doctor
