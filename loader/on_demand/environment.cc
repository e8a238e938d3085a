// Lists the environment variables that change from run to run without affecting drivers, and hashes
// all the others for the platform cache.

#include "loader/on_demand/environment.h"

#include "loader/base/strings.h"
#include "loader/os/process.h"
#include "loader/settings/patterns.h"
#include "loader/state/fields.h"

namespace switchyard::on_demand {
namespace {

// Drivers read variables of their own, so the fingerprint covers every variable that matches none
// of these patterns.
constexpr std::string_view kIgnoredVariables =
    // A shell's working folder, nesting depth and last command.
    "_,PWD,OLDPWD,SHLVL,"
    // A terminal, its window or pane, and its size.
    "TERM,TERM_*,TERMCAP,TERMINAL_EMULATOR,COLORTERM,COLUMNS,LINES,GPG_TTY,TTY,WINDOWID,TMUX,TMUX_*"
    ","
    "STY,WINDOW,ZELLIJ*,ALACRITTY_*,GNOME_TERMINAL_*,KITTY_*,KONSOLE_*,TERMINATOR_*,TILIX_ID,"
    "VTE_VERSION,WEZTERM_*,WT_SESSION,WT_PROFILE_ID,VSCODE_*,*_SESSION_KEY,ATUIN_*,"
    // A login. DISPLAY is not here, because some drivers find their GPU through the display.
    "SSH_*,XDG_SESSION_ID,XDG_SESSION_CLASS,XDG_SESSION_PATH,XDG_VTNR,DBUS_SESSION_BUS_ADDRESS,"
    "KRB5CCNAME,MOTD_SHOWN,SESSIONNAME,SUDO_COMMAND,WSL_INTEROP,"
    // One launch from a desktop or by systemd.
    "DESKTOP_STARTUP_ID,XDG_ACTIVATION_TOKEN,GIO_LAUNCHED_DESKTOP_FILE*,INVOCATION_ID,"
    "JOURNAL_STREAM,SYSTEMD_EXEC_PID,MEMORY_PRESSURE_*,"
    // A batch job, and the scratch folder that it is given.
    "SLURM_*,SLURMD_*,SRUN_*,PBS_*,LSB_*,LSF_*,LS_JOBPID,SGE_*,JOB_ID,JOB_NAME,TMPDIR,"
    // A rank of a parallel job.
    "OMPI_*,PMIX_*,PMI_*,PRTE_*,HYDRA_*,HYDI_*,MPI_LOCAL*,MPIR_CVAR_CH3_INTERFACE_HOSTNAME,"
    "MV2_COMM_WORLD_*,PALS_*,RANK,LOCAL_RANK,GROUP_RANK,ROLE_RANK,NODE_RANK,*WORLD_SIZE,"
    "MASTER_ADDR,MASTER_PORT,TORCHELASTIC_*,"
    // Our own diagnostics. Turning them on must not change how a program starts.
    "OCL_ICD_LOG,OCL_CHECK_*,OCL_TRACE_RECORDS";

// Variables that match these patterns are never ignored. A scheduler names a job's GPUs in them,
// and hides the other GPUs.
constexpr std::string_view kDeviceVariables = "*_GPUS*,*_GRES*";

}  // namespace

void AppendEnvironmentFingerprint(Text& fingerprint) {
  const auto add = [](std::string_view entry, void* sum) {
    // Windows keeps each drive's working folder in a variable whose name is empty.
    const std::string_view name = Head(entry, entry.find('='));
    if (name.empty()) return;
    if (MatchesAny(kIgnoredVariables, name) && !MatchesAny(kDeviceVariables, name)) return;
    *static_cast<uint64_t*>(sum) += HashOf(entry);
  };
  uint64_t sum = 0;
  os::ListVariables(os::kAnyInitial, add, &sum);
  fingerprint.Append({reinterpret_cast<const char*>(&sum), sizeof(sum)});
}

}  // namespace switchyard::on_demand
