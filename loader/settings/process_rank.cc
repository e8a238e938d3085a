// This file reads the process's local rank from the variables that torchrun, MPI launchers and
// Slurm set.

#include "loader/settings/process_rank.h"

#include "loader/base/strings.h"
#include "loader/os/process.h"
#include "loader/settings/device_terms.h"

namespace switchyard {

ProcessRank ReadProcessRank() {
  // The innermost launcher comes first: torchrun may run under MPI, and either of them may run in a
  // Slurm job.
  static constexpr const char* kVariables[] = {"LOCAL_RANK", "OMPI_COMM_WORLD_LOCAL_RANK",
                                               "MPI_LOCALRANKID", "MV2_COMM_WORLD_LOCAL_RANK",
                                               "SLURM_LOCALID"};
  ProcessRank rank;
  for (const char* variable : kVariables) {
    rank.value.Truncate(0);
    if (!os::ReadVariable(variable, rank.value)) continue;
    const std::string_view value = Trim(rank.value);
    if (value.empty() && !rank.value.failed()) continue;
    rank.variable = variable;
    if (!ParseNumber(value, rank.number)) rank.number = kMalformedProcessRank;
    break;
  }
  return rank;
}

}  // namespace switchyard
