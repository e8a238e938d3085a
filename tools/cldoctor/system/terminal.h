// Text for a terminal. Everything is escaped, whoever wrote it.

#ifndef SWITCHYARD_TOOLS_CLDOCTOR_SYSTEM_TERMINAL_H_
#define SWITCHYARD_TOOLS_CLDOCTOR_SYSTEM_TERMINAL_H_

#include <cstdint>

#include "loader/os/console.h"
#include "tools/cldoctor/system/text.h"

namespace switchyard::doctor {

// The values are ANSI's.
enum class Style : uint8_t {
  kPlain = 0,
  kBold = 1,
  kDim = 2,
  kRed = 31,
  kGreen = 32,
  kYellow = 33
};

// How text is to look on one stream.
struct Screen {
  explicit Screen(const os::Output& output);

  // `text` must be printable already.
  std::string Styled(const std::string& text, Style style) const;

  size_t width;
  bool is_terminal;  // Elsewhere a path or a command is never split, so that scripts can find it.
  bool colour;
};

// A build log, with `indent` and a bar before each line.
std::string QuotedLog(std::string_view log, std::string_view indent);

// To stdout. Throws OwnFailure if it cannot.
void Print(std::string_view text);

// One line to stderr.
void Complain(std::string_view message);

// Says on a terminal what is taking long. It wipes its line when it ends.
class Progress {
 public:
  explicit Progress(std::string_view what);
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress();

  void Update();

 private:
  std::string what_;
  int64_t began_;
  std::string shown_;
};

}  // namespace switchyard::doctor

#endif  // SWITCHYARD_TOOLS_CLDOCTOR_SYSTEM_TERMINAL_H_
