#include "tools/cldoctor/table.h"

#include "loader/base/strings.h"

namespace switchyard::doctor {
namespace {

// One long cell should not push every other row's next column off the screen.
constexpr size_t kWidestColumn = 48;

size_t CountCharacters(std::string_view text) {
  return std::ranges::count_if(text, [](char byte) { return (byte & 0xC0) != 0x80; });
}

void AppendStyled(std::string_view text, Style style, bool colour, Text& out) {
  if (!colour || style == Style::kPlain) return out.Append(text);
  out.AppendFormat("\x1b[%m%\x1b[0m", {static_cast<int>(style), text});
}

}  // namespace

void Table::AddRow(std::initializer_list<Cell> cells) {
  Vector<Entry> row;
  for (const Cell& cell : cells) {
    Text text;
    AppendPrintable(Format("%", {cell.text}), text);
    const size_t width = CountCharacters(text);
    row.Append({std::move(text), cell.style, width});
  }
  while (!row.empty() && row.back().text.empty()) row.RemoveLast();
  if (widths_.size() < row.size() && !widths_.Resize(row.size())) return;
  for (size_t column = 0; column + 1 < row.size(); ++column) {
    widths_[column] = std::max(widths_[column], std::min(row[column].width, kWidestColumn));
  }
  rows_.Append(std::move(row));
}

void Table::AppendTo(Text& out, bool colour, const char* title) const {
  if (title != nullptr && !rows_.empty()) {
    out.Append("\n");
    AppendStyled(title, Style::kBold, colour, out);
    out.Append("\n");
  }
  for (const Vector<Entry>& row : rows_) {
    if (title != nullptr) out.Append("  ");
    for (size_t column = 0; column < row.size(); ++column) {
      AppendStyled(row[column].text, row[column].style, colour, out);
      if (column + 1 == row.size()) break;
      for (size_t width = row[column].width; width < widths_[column]; ++width) out.Append(" ");
      out.Append("  ");
    }
    out.Append("\n");
  }
}

}  // namespace switchyard::doctor
