// Describes the conventions in which operating systems differ. Code outside this folder tests these
// values, and never tests which system it is on.

#ifndef SWITCHYARD_LOADER_OS_CONVENTIONS_H_
#define SWITCHYARD_LOADER_OS_CONVENTIONS_H_

#include <string_view>

namespace switchyard::os {

struct Conventions {
  // The character between the items of a variable such as PATH.
  char list_separator;

  // The characters that separate folders in a path. The first is used to build paths.
  std::string_view folder_separators;

  bool file_names_ignore_case;

  // The extension of a program's file, which people omit from the program's name.
  std::string_view program_ending;

  // Whether a privileged process still belongs to the user who started it. An elevated process on
  // Windows does, and a set-uid program does not.
  bool user_owns_privileged_process;

  // Whether the system lists drivers in the order that the user prefers.
  bool ranks_drivers;
};

#ifdef _WIN32
inline constexpr Conventions kConventions = {.list_separator = ';',
                                             .folder_separators = "\\/",
                                             .file_names_ignore_case = true,
                                             .program_ending = ".exe",
                                             .user_owns_privileged_process = true,
                                             .ranks_drivers = true};
#else
inline constexpr Conventions kConventions = {.list_separator = ':',
                                             .folder_separators = "/",
                                             .file_names_ignore_case = false,
                                             .program_ending = "",
                                             .user_owns_privileged_process = false,
                                             .ranks_drivers = false};
#endif

inline constexpr char kListSeparator = kConventions.list_separator;
inline constexpr std::string_view kFolderSeparator(kConventions.folder_separators.data(), 1);

constexpr bool IsFolderSeparator(char letter) {
  for (const char separator : kConventions.folder_separators) {
    if (letter == separator) return true;
  }
  return false;
}

}  // namespace switchyard::os

#endif  // SWITCHYARD_LOADER_OS_CONVENTIONS_H_
