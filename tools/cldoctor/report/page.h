// Lays text out to a screen's width. All that it is given is escaped.

#ifndef SWITCHYARD_TOOLS_CLDOCTOR_REPORT_PAGE_H_
#define SWITCHYARD_TOOLS_CLDOCTOR_REPORT_PAGE_H_

#include "tools/cldoctor/system/terminal.h"

namespace switchyard::doctor {

class Page {
 public:
  explicit Page(const Screen& screen) : screen_(screen) {}

  // The heading shows once the section has a row. Its rows' text starts `label_width` after the
  // margin.
  void StartSection(std::string heading, size_t label_width);

  // A label, and text that wraps beside it.
  void AddRow(std::string_view label, Style label_style, std::string_view text,
              Style style = Style::kPlain);

  // More text under the last row, further in by `indent`.
  void AddNote(std::string_view text, Style style = Style::kPlain, size_t indent = 0);

  // It wraps only as the shell allows, so that it can be pasted.
  void AddCommand(std::string_view line);

  // From here on the text is mostly paths. Those may hold blanks, so only a terminal wraps them.
  void StartListing() { wraps_ = screen_.is_terminal; }

  void Append(const Page& other) { text_ += other.text_; }

  const std::string& text() const { return text_; }

 private:
  void AddWrapped(std::string start, size_t column, std::string_view text, Style style);

  const Screen& screen_;
  std::string text_;
  std::string heading_;
  size_t column_ = 0;
  bool wraps_ = true;
};

}  // namespace switchyard::doctor

#endif  // SWITCHYARD_TOOLS_CLDOCTOR_REPORT_PAGE_H_
