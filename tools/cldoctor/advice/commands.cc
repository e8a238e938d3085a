// Builds the shell commands that advice suggests, quoted for sh or, on Windows, for PowerShell.
// A command that needs root is given sudo.

#include "tools/cldoctor/advice/commands.h"

#include "loader/os/library.h"
#include "loader/os/sources.h"
#include "tools/cldoctor/system/files.h"
#include "tools/cldoctor/system/host.h"

namespace switchyard::doctor {
namespace {

std::string Quoted(std::string_view text) {
  std::string quoted = "'";
  while (!text.empty()) {
    const std::string_view character = Head(text, std::max(FirstCharacter(text).size, size_t{1}));
    text.remove_prefix(character.size());
    // PowerShell also ends a string at the typographic quotes U+2018 to U+201B.
    const bool is_quote = character == "'" || (kUsesPowerShell && character >= "\xE2\x80\x98" &&
                                               character <= "\xE2\x80\x9B");
    if (is_quote) quoted += kUsesPowerShell ? character : R"('\')";
    quoted += character;
  }
  return quoted + "'";
}

std::string QuotedIfNeeded(const std::string& word) {
  const auto is_plain = [](char letter) {
    return (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z') ||
           (letter >= '0' && letter <= '9') ||
           std::string_view("/._+-=").find(letter) != std::string_view::npos;
  };
  return !word.empty() && std::ranges::all_of(word, is_plain) ? word : Quoted(word);
}

std::optional<Command> IfPrintable(Command command) {
  if (Printable(command.line) != command.line) return std::nullopt;
  return command;
}

const char* Sudo(Needs needs) { return needs == Needs::kRoot && !IsRoot() ? "sudo " : ""; }

Needs NeedsToWrite(const std::string& path) {
  return CanWrite(path) ? Needs::kNothing : Needs::kRoot;
}

}  // namespace

std::optional<Command> SetVariableTo(const std::string& name, const std::string& value) {
  const std::string start = kUsesPowerShell ? "$env:" + name + " = " : "export " + name + "=";
  return IfPrintable({start + Quoted(value), name, value, false, {{name, value}}});
}

std::optional<Command> SetVariables(const VariableChanges& changes) {
  std::vector<std::optional<Command>> steps;
  for (const auto& [name, value] : changes)
    steps.push_back(SetVariableTo(name, value.value_or("")));
  std::optional<Command> command = InSequence(steps);
  if (command) command->changes = changes;
  return command;
}

std::optional<Command> InSequence(const std::vector<std::optional<Command>>& steps) {
  if (steps.size() == 1) return steps[0];
  Strings lines;
  for (const std::optional<Command>& step : steps) {
    if (!step) return std::nullopt;
    lines.push_back(step->line);
  }
  return Command{Join(lines, " && ")};
}

std::optional<Command> UnsetVariables(const Strings& names) {
  Command command = {kUsesPowerShell ? "Remove-Item env:" + Join(names, ", env:")
                                     : "unset " + Join(names, " ")};
  for (const std::string& name : names) command.changes.push_back({name, std::nullopt});
  return IfPrintable(command);
}

std::optional<Command> SetVariableAtLogin(const std::string& name, const std::string& value) {
  if (kUsesPowerShell) return Run({"setx", name, value});
  const std::string line = fmt::format("export {}={}", name, QuotedIfNeeded(value));
  return IfPrintable({.line = "echo " + Quoted(line) + " >> ~/.profile", .waits_for_login = true});
}

std::optional<Scope> ScopeOf(const Origin& origin) {
  const bool is_users = origin.source == Source::kUser || origin.source == Source::kNamedFile;
  if (!is_users && origin.source != kSharedSource) return std::nullopt;
  return Scope{!is_users, std::string(origin.section)};
}

std::optional<Command> RunCldoctor(Strings words, const Scope& scope) {
  Strings options;
  if (scope.system) options.emplace_back("--system");
  if (!scope.program.empty()) options.push_back("--program=" + scope.program);
  if (std::ranges::any_of(words, [](const std::string& word) { return word.starts_with('-'); }))
    options.emplace_back("--");
  if (!words.empty()) words.insert(words.begin() + 1, options.begin(), options.end());

  const Needs needs = scope.system && kConventions.has_system_settings_file
                          ? NeedsToWrite(std::string(os::SystemSettingsFile()))
                          : Needs::kNothing;
  return RunOwnProgram(std::move(words), needs);
}

std::optional<Command> RunOwnProgram(Strings words, Needs needs) {
  const std::string own_path = ToString(os::OwnPath());
  // Use the bare name "cldoctor" only if PATH leads to this program and sudo is not needed. sudo
  // has a PATH of its own, and PowerShell does not look in the working folder.
  const auto has_this_program = [&](const std::string& folder) {
    return RealPath(JoinPath(folder, NameOfFile(own_path))) == own_path;
  };
  const bool is_on_path =
      needs == Needs::kNothing && RealPath(FindProgram("cldoctor")) == own_path &&
      std::ranges::any_of(Split(VariableOrEmpty("PATH"), os::kListSeparator), has_this_program);
  words.insert(words.begin(), is_on_path ? "cldoctor" : own_path);
  std::optional<Command> command = Run(words, needs);
  if (command && kUsesPowerShell && !is_on_path) command->line.insert(0, "& ");
  return command;
}

std::optional<Command> Remove(const Assignment& assignment) {
  const std::string name = NameOf(assignment.setting);
  if (assignment.origin.source == Source::kEnvironment) return UnsetVariables({name});
  const std::optional<Scope> scope = ScopeOf(assignment.origin);
  return scope ? RunCldoctor({"unset", name}, *scope) : std::nullopt;
}

std::optional<Command> WriteLineTo(const std::string& path, const std::string& line) {
  const std::string file = QuotedIfNeeded(path);
  if (kUsesPowerShell) {
    return IfPrintable(
        {fmt::format("Set-Content -Encoding utf8 -LiteralPath {} -Value {}", file, Quoted(line))});
  }
  const std::string sudo = Sudo(NeedsToWrite(path));
  const std::string folder = FolderOf(path);
  std::string command;
  if (!Exists(folder)) command = fmt::format("{}mkdir -p {} && ", sudo, QuotedIfNeeded(folder));
  // In some shells, echo treats a backslash as an escape.
  command += line.find('\\') == std::string::npos ? "echo " : "printf '%s\\n' ";
  command += QuotedIfNeeded(line) + (sudo.empty() ? " > " : " | sudo tee ") + file;
  return IfPrintable({command});
}

std::optional<Command> RenameFile(const std::string& from, const std::string& to) {
  if (kUsesPowerShell) return Run({"Move-Item", "-LiteralPath", from, to});
  return Run({"mv", from, to}, NeedsToWrite(FolderOf(from)));
}

std::optional<Command> CommentOut(const std::string& path, unsigned line) {
  if (kUsesPowerShell) return std::nullopt;
  return Run({"sed", "-i", fmt::format("{}s/^/# /", line), path}, NeedsToWrite(FolderOf(path)));
}

std::optional<Command> Run(const Strings& words, Needs needs) {
  Strings quoted;
  for (const std::string& word : words) quoted.push_back(QuotedIfNeeded(word));
  return IfPrintable({Sudo(needs) + Join(quoted, " ")});
}

}  // namespace switchyard::doctor
