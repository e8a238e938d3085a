// Prints cldoctor's output, with colours and a progress line on a terminal. All text must have its
// control characters escaped (see Printable) before it is shown, wherever the text comes from.

#ifndef SWITCHYARD_TOOLS_CLDOCTOR_SYSTEM_TERMINAL_H_
#define SWITCHYARD_TOOLS_CLDOCTOR_SYSTEM_TERMINAL_H_

#include <cstdint>

#include "loader/os/console.h"
#include "tools/cldoctor/system/text.h"

namespace switchyard::doctor {

// The values are the ANSI escape codes for the styles.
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
  // If this is false, a path or a command is never split over lines, so that scripts can find it.
  bool is_terminal;
  bool colour;
};

// Formats a build log, with `indent` and a bar before each line.
std::string QuotedLog(std::string_view log, std::string_view indent);

// Writes to stdout. Throws OwnFailure if the write fails.
void Print(std::string_view text);

// Prints one line on stderr, after "cldoctor: ".
void Complain(std::string_view message);

// Shows on a terminal which step is taking long. The destructor erases the line.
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
