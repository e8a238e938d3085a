// Wraps text to the screen's width, measured in columns. A command is wrapped only between shell
// words, with the shell's continuation character.

#include "tools/cldoctor/report/page.h"

#include "fmt/format.h"
#include "loader/os/files.h"

namespace switchyard::doctor {
namespace {

constexpr size_t kMargin = 2;

// Returns the width in columns, where an East Asian character takes two. The width is derived from
// the amount of padding that fmt adds.
size_t WidthOf(std::string_view text) {
  const size_t enough = 2 * text.size();
  return enough + text.size() - fmt::formatted_size("{:{}}", text, enough);
}

// Returns the first part of a word that is too wide for any line. The part ends at the last path or
// list separator that fits. If there is no such separator, the part is as long as fits.
std::string_view PartThatFits(std::string_view word, size_t width) {
  size_t size = 0;
  for (size_t used = 0; size < word.size();) {
    const std::string_view character = word.substr(size, FirstCharacter(word.substr(size)).size);
    used += WidthOf(character);
    if (used > width) break;
    size += character.size();
  }
  const size_t separator = word.substr(0, size).find_last_of("/\\,:;");
  return word.substr(0,
                     separator != std::string_view::npos && separator != 0 ? separator + 1 : size);
}

Strings Wrap(std::string_view text, size_t width, bool split_words) {
  Strings lines = {""};
  while (!text.empty()) {
    std::string_view word = TakeUntil(text, ' ');
    const bool is_first = lines.back().empty();
    if (!is_first && WidthOf(lines.back()) + 1 + WidthOf(Head(word, 4 * width)) <= width) {
      lines.back() += ' ';
    } else if (!is_first) {
      lines.emplace_back();
    }
    while (split_words && WidthOf(Head(word, 4 * width + 4)) > width) {
      lines.back() = PartThatFits(word, width);
      word.remove_prefix(lines.back().size());
      lines.emplace_back();
    }
    lines.back() += word;
  }
  return lines;
}

// Splits a command at each space that is outside quotes.
Strings ShellWords(std::string_view line) {
  Strings words = {""};
  char quote = '\0';
  for (size_t index = 0; index < line.size(); ++index) {
    const char letter = line[index];
    if (letter == ' ' && quote == '\0') {
      words.emplace_back();
      continue;
    }
    words.back() += letter;
    if (quote == '\0' && letter == '\\' && index + 1 < line.size()) {
      words.back() += line[++index];
    } else if (quote == '\0' && (letter == '\'' || letter == '"')) {
      quote = letter;
    } else if (letter == quote) {
      quote = '\0';
    }
  }
  return words;
}

}  // namespace

void Page::StartSection(std::string heading, size_t label_width) {
  heading_ = std::move(heading);
  column_ = kMargin + label_width;
}

void Page::AddRow(std::string_view label, Style label_style, std::string_view text, Style style) {
  if (!heading_.empty())
    text_ += "\n" + screen_.Styled(std::exchange(heading_, ""), Style::kBold) + "\n";
  std::string start = std::string(std::min(kMargin, column_), ' ') +
                      screen_.Styled(std::string(label), label_style);
  start.append(column_ - std::min(column_, kMargin + label.size()), ' ');
  AddWrapped(std::move(start), column_, text, style);
}

void Page::AddNote(std::string_view text, Style style, size_t indent) {
  if (!text.empty()) AddWrapped(std::string(column_ + indent, ' '), column_ + indent, text, style);
}

void Page::AddWrapped(std::string start, size_t column, std::string_view text, Style style) {
  const Strings lines = wraps_ ? Wrap(Printable(text), screen_.width - column, screen_.is_terminal)
                               : Strings{Printable(text)};
  for (const std::string& line : lines) {
    text_ += std::exchange(start, std::string(column, ' ')) + screen_.Styled(line, style) + "\n";
  }
}

void Page::AddCommand(std::string_view line) {
  const std::string continuation = kUsesPowerShell ? " `" : " \\";
  const std::string indent(column_ + 2, ' ');
  const size_t width = screen_.width - indent.size() - continuation.size();
  Strings lines = {""};
  for (const std::string& word : ShellWords(line)) {
    if (lines.back().empty()) {
      lines.back() = word;
    } else if (screen_.is_terminal && WidthOf(lines.back()) + 1 + WidthOf(word) > width) {
      lines.back() += continuation;
      lines.push_back(word);
    } else {
      lines.back() += " " + word;
    }
  }
  for (const std::string& part : lines)
    text_ += indent + screen_.Styled(Printable(part), Style::kBold) + "\n";
}

}  // namespace switchyard::doctor
