// What the commands share: which file to change, the change itself, and telling the user.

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
  Diagnosis Look() const { return Discover(prober_, ProgramNames()); }
  Strings ProgramNames() const;

  Source source() const { return source_; }

  // Whether it stands in the part of the file that this editor changes.
  bool Owns(const Assignment& assignment) const;

  // The items of a comma-separated list in that part.
  Strings ItemsOf(Setting setting) const;

  // Runs `change` on the file, under its lock, and says what became of `settings`. False if the
  // file needed no change.
  bool Change(const std::vector<Setting>& settings,
              const std::function<void(SettingsText&)>& change);

  void Say(const std::string& text, Style style = Style::kPlain);
  void Offer(const std::string& text, const std::optional<Command>& command);

  // Says all that the editor of another scope has said.
  void Repeat(const Editor& other) { page_.Append(other.page_); }

  // Each is cldoctor's arguments, less the scope.
  void OfferUndo(const std::vector<Strings>& commands);

  // Warns if programs will not see the file, prints all, and gives `status` back.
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
