// Chooses the settings file for a scope, rewrites it under a lock, and tells the user what changed
// and whether programs will read that file.

#include "tools/cldoctor/edit/editor.h"

#include "loader/base/limits.h"
#include "loader/os/sources.h"
#include "tools/cldoctor/system/host.h"

namespace switchyard::doctor {
namespace {

std::string ReadForEditing(const std::string& path) {
  Text content;
  const os::FileResult result = os::ReadFile(path.c_str(), kMaxSettingsBytes + 1, content);
  if (result.status == os::FileStatus::kAbsent) return {};
  const char* fault =
      result.status == os::FileStatus::kOk ? CheckSettingsFile(content) : result.error.c_str();
  if (fault != nullptr) throw EditFailure(fmt::format("cannot edit {}: {}", path, fault));
  return ToString(content);
}

}  // namespace

Editor::Editor(const Prober& prober, const Scope& scope)
    : prober_(prober), scope_(scope), screen_(os::Output::Standard()), page_(screen_) {
  if (!scope.program.empty() && !CanBeSection(scope.program)) {
    throw Refusal("a section cannot be called " + scope.program);
  }
  const std::string named(Trim(VariableOrEmpty(NameOf(Setting::kSettingsFile))));
  if (scope.system) {
    source_ = kSharedSource;
    path_ = kConventions.has_system_settings_file
                ? std::string(os::SystemSettingsFile())
                : ToString(os::PrefixSettingsFile(PrefixLoader(prober)));
  } else if (!named.empty()) {
    source_ = Source::kNamedFile;
    path_ = named;
  } else {
    path_ = ToString(os::UserSettingsFile());
  }
  if (path_.empty()) {
    throw EditFailure(fmt::format("there is no user's settings file while {} is not set",
                                  kConventions.user_settings_variable));
  }
}

// A pattern matches itself, so the scope's patterns can serve as the names of the programs that
// they match.
Strings Editor::ProgramNames() const {
  return scope_.program.empty() ? Strings{} : Split(scope_.program, ',');
}

bool Editor::Owns(const Assignment& assignment) const {
  return assignment.origin.source == source_ &&
         EqualsIgnoringCase(assignment.origin.section, scope_.program);
}

Strings Editor::ItemsOf(Setting setting) const {
  return SettingsText(ReadForEditing(path_), scope_.program).Items(setting);
}

bool Editor::Change(const std::vector<Setting>& settings,
                    const std::function<void(SettingsText&)>& change) {
  // Try the change on a copy first. If it changes nothing, no folder is created and no write
  // permission is needed.
  SettingsText before(ReadForEditing(path_), scope_.program);
  SettingsText after = before;
  change(after);
  if (after.content() == before.content()) return false;

  FileEdit file(path_, scope_.system ? Readers::kEveryone : Readers::kAsUsual);
  // Read the file again, since another process may have changed it before the lock was taken.
  after = before = SettingsText(ReadForEditing(path_), scope_.program);
  change(after);
  if (const char* fault = CheckSettingsFile(after.content())) {
    throw EditFailure(fmt::format("cannot edit {}: with this change {}", path_, fault));
  }
  file.Replace(after.content());

  Say(fmt::format("Changed {}{}:", path_,
                  scope_.program.empty() ? "" : ", for [" + scope_.program + "]"));
  for (const Setting setting : settings) {
    const Strings values = after.Values(setting);
    if (values == before.Values(setting) && settings.size() > 1) continue;
    if (values.empty()) page_.AddCommand(fmt::format("{} is no longer set", NameOf(setting)));
    for (const std::string& value : values)
      page_.AddCommand(LineFor(setting, value).value_or(value));
  }
  return true;
}

void Editor::Say(const std::string& text, Style style) { page_.AddNote(text, style); }

void Editor::Offer(const std::string& text, const std::optional<Command>& command) {
  Say(text, Style::kYellow);
  if (command) page_.AddCommand(command->line);
}

void Editor::OfferUndo(const std::vector<Strings>& commands) {
  Say("To undo it:");
  for (const Strings& words : commands) {
    if (const auto command = RunCldoctor(words, scope_)) page_.AddCommand(command->line);
  }
}

// sudo may or may not keep the caller's HOME, so a user who runs cldoctor as root needs to be told
// whose settings file it edits.
void Editor::SayWhoseFileItIs() {
  // A file in a user's home is that user's settings file even if root owns it.
  const std::string home = VariableOrEmpty("HOME");
  const std::string owner = OwnerOf(!home.empty() && path_.starts_with(home + "/") ? home : path_);
  if (owner != "root")
    return Say(fmt::format("{} is the settings file of the user {}.", path_, owner));
  const std::string caller = VariableOrEmpty("SUDO_USER");
  const bool is_by_sudo = !caller.empty() && caller != "root";
  Say(fmt::format(
          "{} is root's own settings file, which other users' programs do not read. {}Add "
          "--system to change the settings for every user.",
          path_,
          is_by_sudo ? fmt::format("Leave out sudo to change the settings for {}. ", caller) : ""),
      is_by_sudo ? Style::kYellow : Style::kPlain);
}

int Editor::Finish(int status) {
  if (source_ == Source::kUser && IsRoot()) SayWhoseFileItIs();
  const char* file_variable = NameOf(Setting::kSettingsFile);
  if (source_ != Source::kNamedFile && VariableIfSet(file_variable)) {
    Offer(fmt::format("Programs do not read that file while {} is set:", file_variable),
          UnsetVariables({file_variable}));
  }
  if (const LoaderIdentity& loader = prober_.system_loader();
      !loader.path.empty() && !loader.IsSwitchyard()) {
    Offer(fmt::format("Programs get another loader, {}, which reads no settings. The report says "
                      "how to put Switchyard first:",
                      loader.path),
          RunCldoctor({}, {}));
  }
  Print(page_.text());
  return status;
}

}  // namespace switchyard::doctor
