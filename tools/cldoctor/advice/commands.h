// The commands that advice offers. Any text is safe in them. Each gives nothing where a name holds
// a character that cannot be shown, since the line on the screen would then not be the true one.

#ifndef SWITCHYARD_TOOLS_CLDOCTOR_ADVICE_COMMANDS_H_
#define SWITCHYARD_TOOLS_CLDOCTOR_ADVICE_COMMANDS_H_

#include "loader/settings/settings.h"
#include "tools/cldoctor/advice/problem.h"

namespace switchyard::doctor {

std::optional<Command> SetVariableTo(const std::string& name, const std::string& value);
std::optional<Command> SetVariables(const VariableChanges& changes);  // Each must have a value.
std::optional<Command> UnsetVariables(const Strings& names);

// For a driver's own variable, which no settings file can hold.
std::optional<Command> SetVariableAtLogin(const std::string& name, const std::string& value);

// Which file, and which part of it, an edit of the settings is for.
struct Scope {
  bool system = false;
  std::string program;  // A section's pattern, or empty for the top.
};

// The file that --system means. Windows has no system's file, so it is the one beside the DLL.
inline constexpr Source kSharedSource =
    kConventions.has_system_settings_file ? Source::kSystem : Source::kPrefix;

// Nothing for a place that cldoctor does not edit.
std::optional<Scope> ScopeOf(const Origin& origin);

// The first of `words`, if any, is one of cldoctor's commands.
std::optional<Command> RunCldoctor(Strings words, const Scope& scope);

// Takes back a variable, or a line of a file.
std::optional<Command> Remove(const Assignment& assignment);

// Makes `line` all that the file holds, and makes its folder.
std::optional<Command> WriteLineTo(const std::string& path, const std::string& line);

std::optional<Command> RenameFile(const std::string& from, const std::string& to);

// Makes a comment of one line of a settings file.
std::optional<Command> CommentOut(const std::string& path, unsigned line);

// One line for sh, which stops at the first step that fails.
std::optional<Command> InSequence(const std::vector<std::optional<Command>>& steps);

// With sudo in front, if it needs root and the user is not root.
enum class Needs : bool { kNothing, kRoot };
std::optional<Command> Run(const Strings& words, Needs needs = Needs::kNothing);

// cldoctor itself, with these arguments.
std::optional<Command> RunOwnProgram(Strings words, Needs needs = Needs::kNothing);

}  // namespace switchyard::doctor

#endif  // SWITCHYARD_TOOLS_CLDOCTOR_ADVICE_COMMANDS_H_
