// Lists the differences between operating systems that cldoctor's advice depends on. It adds to
// the loader's list in loader/os/conventions.h.

#ifndef SWITCHYARD_TOOLS_CLDOCTOR_SYSTEM_CONVENTIONS_H_
#define SWITCHYARD_TOOLS_CLDOCTOR_SYSTEM_CONVENTIONS_H_

#include <cstdint>

namespace switchyard::doctor {

enum class Shell : uint8_t { kPosix, kPowerShell };

struct Conventions {
  // The shell for which cldoctor writes the commands that it suggests.
  Shell shell;

  // The names of the files in a Switchyard installation.
  const char* loader_file;
  const char* probe_file;
  const char* check_layer_file;
  const char* trace_layer_file;

  const char* home_variable;
  const char* user_settings_variable;
  const char* temporary_folder_variable;
  const char* runtime_folder_variable;

  // The variable that adds folders to the search for libraries.
  const char* search_path_variable;

  // Whether those folders come before the system's, so that a library there can displace another.
  bool search_path_comes_first;

  // Whether LD_PRELOAD and ldconfig exist.
  bool can_preload_libraries;
  bool has_library_cache;

  // Whether /dev, /sys, /etc, /opt and the user's XDG folders mean what drivers expect of them.
  bool has_unix_folders;

  // Whether drivers are registered in a registry, and not by files in a folder.
  bool has_registry;

  // Whether the system has a fixed path for the settings of all users. If not, that settings file
  // is beside the loader.
  bool has_system_settings_file;

  bool ends_lines_with_crlf;
};

#ifdef _WIN32
inline constexpr Conventions kConventions = {.shell = Shell::kPowerShell,
                                             .loader_file = "OpenCL.dll",
                                             .probe_file = "cldoctor-probe.exe",
                                             .check_layer_file = "switchyard_check.dll",
                                             .trace_layer_file = "switchyard_trace.dll",
                                             .home_variable = "USERPROFILE",
                                             .user_settings_variable = "APPDATA",
                                             .temporary_folder_variable = "TMP",
                                             .runtime_folder_variable = "LOCALAPPDATA",
                                             .search_path_variable = "PATH",
                                             .search_path_comes_first = false,
                                             .can_preload_libraries = false,
                                             .has_library_cache = false,
                                             .has_unix_folders = false,
                                             .has_registry = true,
                                             .has_system_settings_file = false,
                                             .ends_lines_with_crlf = true};
#else
inline constexpr Conventions kConventions = {.shell = Shell::kPosix,
                                             .loader_file = "libOpenCL.so.1",
                                             .probe_file = "cldoctor-probe",
                                             .check_layer_file = "libswitchyard_check.so",
                                             .trace_layer_file = "libswitchyard_trace.so",
                                             .home_variable = "HOME",
                                             .user_settings_variable = "HOME",
                                             .temporary_folder_variable = "TMPDIR",
                                             .runtime_folder_variable = "XDG_RUNTIME_DIR",
                                             .search_path_variable = "LD_LIBRARY_PATH",
                                             .search_path_comes_first = true,
                                             .can_preload_libraries = true,
                                             .has_library_cache = true,
                                             .has_unix_folders = true,
                                             .has_registry = false,
                                             .has_system_settings_file = true,
                                             .ends_lines_with_crlf = false};
#endif

inline constexpr const char* kSearchPathVariable = kConventions.search_path_variable;
inline constexpr bool kUsesPowerShell = kConventions.shell == Shell::kPowerShell;

}  // namespace switchyard::doctor

#endif  // SWITCHYARD_TOOLS_CLDOCTOR_SYSTEM_CONVENTIONS_H_
