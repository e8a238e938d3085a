// Declares Editor, which does the work that cldoctor's editing commands share: it chooses the
// settings file, changes it, and collects the messages for the user.

#ifndef SWITCHYARD_TOOLS_CLDOCTOR_EDIT_EDITOR_H_
#define SWITCHYARD_TOOLS_CLDOCTOR_EDIT_EDITOR_H_

#include <functional>

#include "tools/cldoctor/diagnosis/diagnosis.h"
#include "tools/cldoctor/edit/edit.h"
#include "tools/cldoctor/edit/settings_text.h"
#include "tools/cldoctor/report/page.h"

namespace switchyard::doctor {

class Editor {
 public:
  Editor(const Prober& prober, const Scope& scope);

  // The settings, drivers and layers of the scope's programs, as they are at this moment.
  Diagnosis DiscoverNow() const { return Discover(prober_, ProgramNames()); }
  Strings ProgramNames() const;

  Source source() const { return source_; }

  // Whether the assignment is in the file and section that this editor changes.
  bool Owns(const Assignment& assignment) const;

  // The items of a comma-separated setting in the file and section that this editor changes.
  Strings ItemsOf(Setting setting) const;

  // Applies `change` to the file while holding the file's lock, and tells the user the new values
  // of `settings`. Returns false if the file needed no change. `change` may run twice.
  bool Change(const std::vector<Setting>& settings,
              const std::function<void(SettingsText&)>& change);

  // These add a message, which Finish prints. Offer also shows a command that the user can run.
  void Say(const std::string& text, Style style = Style::kPlain);
  void Offer(const std::string& text, const std::optional<Command>& command);

  // Adds all the messages of an editor for another scope.
  void AppendMessagesOf(const Editor& other) { page_.Append(other.page_); }

  // Shows how to undo the change. Each item is the arguments of one cldoctor command, without the
  // options for the scope.
  void OfferUndo(const std::vector<Strings>& commands);

  // Warns if programs will not read the file, prints all the messages, and returns `status`.
  int Finish(int status);

 private:
  void SayWhoseFileItIs();

  const Prober& prober_;
  Scope scope_;
  Source source_ = Source::kUser;
  std::string path_;
  Screen screen_;
  Page page_;
};

}  // namespace switchyard::doctor

#endif  // SWITCHYARD_TOOLS_CLDOCTOR_EDIT_EDITOR_H_
