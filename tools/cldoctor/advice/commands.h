// Builds the shell commands that advice suggests to the user. Nothing here runs a command. Every
// argument is quoted as needed, so any text is safe. A function returns nullopt if an argument has
// an unprintable character, because the line on the screen would differ from the real command.

#ifndef SWITCHYARD_TOOLS_CLDOCTOR_ADVICE_COMMANDS_H_
#define SWITCHYARD_TOOLS_CLDOCTOR_ADVICE_COMMANDS_H_

#include "loader/settings/settings.h"
#include "tools/cldoctor/advice/problem.h"

namespace switchyard::doctor {

std::optional<Command> SetVariableTo(const std::string& name, const std::string& value);
std::optional<Command> SetVariables(const VariableChanges& changes);  // Each must have a value.
std::optional<Command> UnsetVariables(const Strings& names);

// Sets the variable for future logins. This is for a driver's own variables, which Switchyard's
// settings files cannot hold.
std::optional<Command> SetVariableAtLogin(const std::string& name, const std::string& value);

// Identifies the settings file to edit, and the section within that file.
struct Scope {
  bool system = false;
  std::string program;  // The section's pattern. Empty for the lines before any section.
};

// The settings file that --system edits. Windows has no system-wide settings file, so there
// --system edits the file beside the loader's DLL.
inline constexpr Source kSharedSource =
    kConventions.has_system_settings_file ? Source::kSystem : Source::kPrefix;

// Returns nullopt if `origin` is the environment or a file that cldoctor does not edit.
std::optional<Scope> ScopeOf(const Origin& origin);

// Runs cldoctor with the options that select `scope`. The first of `words`, if there is any, must
// be one of cldoctor's commands, such as "disable".
std::optional<Command> RunCldoctor(Strings words, const Scope& scope);

// Removes the assignment, by unsetting the variable or by editing the settings file.
std::optional<Command> Remove(const Assignment& assignment);

// Replaces the file's content with `line`. The sh command also creates the folder if it is missing.
std::optional<Command> WriteLineTo(const std::string& path, const std::string& line);

std::optional<Command> RenameFile(const std::string& from, const std::string& to);

// Turns one line of a settings file into a comment. Returns nullopt on Windows.
std::optional<Command> CommentOut(const std::string& path, unsigned line);

// Joins the steps into one line for sh, which stops at the first step that fails.
std::optional<Command> InSequence(const std::vector<std::optional<Command>>& steps);

// Runs any program. The command starts with sudo if it needs root and the user is not root.
enum class Needs : bool { kNothing, kRoot };
std::optional<Command> Run(const Strings& words, Needs needs = Needs::kNothing);

// Runs cldoctor itself, with exactly these arguments.
std::optional<Command> RunOwnProgram(Strings words, Needs needs = Needs::kNothing);

}  // namespace switchyard::doctor

#endif  // SWITCHYARD_TOOLS_CLDOCTOR_ADVICE_COMMANDS_H_
