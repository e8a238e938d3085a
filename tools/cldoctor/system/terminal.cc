// Chooses the width and colours for an output stream, and prints messages, build logs and the
// progress line.

#include "tools/cldoctor/system/terminal.h"

#include "tools/cldoctor/system/files.h"
#include "tools/cldoctor/system/host.h"

namespace switchyard::doctor {

Screen::Screen(const os::Output& output)
    : width(output.Columns() != 0 ? std::clamp(output.Columns(), 40U, 120U) : 80),
      is_terminal(output.Columns() != 0),
      colour(VariableOrEmpty("NO_COLOR").empty() && output.EnableColour()) {}

std::string Screen::Styled(const std::string& text, Style style) const {
  if (!colour || style == Style::kPlain || text.empty()) return text;
  return fmt::format("\x1b[{}m{}\x1b[0m", static_cast<int>(style), text);
}

// Spaces are kept, because a compiler uses them to point at a column.
std::string QuotedLog(std::string_view log, std::string_view indent) {
  log = log.substr(0, log.find_last_not_of(" \t\r\n") + 1);
  if (log.empty()) return fmt::format("{}The driver gave no log.\n", indent);
  std::string quoted;
  while (!log.empty()) {
    std::string line(TakeUntil(log, '\n'));
    if (line.ends_with('\r')) line.pop_back();
    std::ranges::replace(line, '\t', ' ');
    quoted += fmt::format("{}|{}{}\n", indent, line.empty() ? "" : " ", Printable(line));
  }
  return quoted;
}

void Print(std::string_view text) {
  if (!os::Output::Standard().Write(text)) throw OwnFailure("cannot write to its standard output");
}

void Complain(std::string_view message) {
  os::Output::Error().Write(fmt::format("cldoctor: {}\n", Printable(message)));
}

Progress::Progress(std::string_view what) : what_(Printable(what)), began_(Milliseconds()) {}

Progress::~Progress() {
  if (!shown_.empty()) os::Output::Error().Write("\r" + std::string(shown_.size(), ' ') + "\r");
}

void Progress::Update() {
  const int64_t seconds = (Milliseconds() - began_) / 1000;
  const size_t columns = os::Output::Error().Columns();
  if (seconds == 0 || columns == 0) return;
  // The line is cut to the terminal's width, because a wrapped line could not be erased.
  std::string line = fmt::format("{} s: trying {}", seconds, what_).substr(0, columns - 1);
  if (line == shown_) return;
  os::Output::Error().Write("\r" + line);
  shown_ = std::move(line);
}

}  // namespace switchyard::doctor
