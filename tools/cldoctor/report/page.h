// Lays out the text report in sections and rows that fit the screen's width. Unprintable characters
// in the text of rows, notes and commands are escaped.

#ifndef SWITCHYARD_TOOLS_CLDOCTOR_REPORT_PAGE_H_
#define SWITCHYARD_TOOLS_CLDOCTOR_REPORT_PAGE_H_

#include "tools/cldoctor/system/terminal.h"

namespace switchyard::doctor {

class Page {
 public:
  explicit Page(const Screen& screen) : screen_(screen) {}

  // Starts a section, whose heading is printed only if the section gets a row. The text of each row
  // starts `label_width` columns after the margin.
  void StartSection(std::string heading, size_t label_width);

  // Adds a label, with text that wraps beside it.
  void AddRow(std::string_view label, Style label_style, std::string_view text,
              Style style = Style::kPlain);

  // Adds more text under the last row, indented by a further `indent` columns.
  void AddNote(std::string_view text, Style style = Style::kPlain, size_t indent = 0);

  // Adds a command. The line wraps only where the shell allows, so that it can be pasted.
  void AddCommand(std::string_view line);

  // Marks the start of text that is mostly paths. A path may contain spaces, so later text is
  // wrapped only if the output is a terminal.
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
