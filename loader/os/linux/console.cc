// Implements a tool's arguments and standard streams on Linux, where the text needs no conversion.

#include "loader/os/console.h"

#include <fcntl.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>

#include "loader/base/strings.h"

namespace switchyard::os {

Arguments ReadArguments(int argc, char** argv) {
  Arguments arguments;
  for (int index = 1; index < argc; ++index) arguments.Append(Text(argv[index]));
  return arguments;
}

Output Output::Standard() { return Output(STDOUT_FILENO); }

Output Output::Error() { return Output(STDERR_FILENO); }

Output Output::TakeStandard() {
  const int real = fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
  dup2(open("/dev/null", O_WRONLY | O_CLOEXEC), STDERR_FILENO);
  dup2(STDERR_FILENO, STDOUT_FILENO);
  return Output(real);
}

bool Output::Write(std::string_view text) const {
  while (!text.empty()) {
    const ssize_t count = write(static_cast<int>(handle_), text.data(), text.size());
    if (count < 0 && errno != EINTR) return false;
    if (count > 0) text = Tail(text, static_cast<size_t>(count));
  }
  return true;
}

unsigned Output::Columns() const {
  winsize size = {};
  if (ioctl(static_cast<int>(handle_), TIOCGWINSZ, &size) != 0) return 0;
  // A serial line, or a terminal that a script made, may not know its size.
  return size.ws_col != 0 ? size.ws_col : 80;
}

bool Output::EnableColour() const {
  const char* terminal = std::getenv("TERM");
  return isatty(static_cast<int>(handle_)) != 0 &&
         (terminal == nullptr || std::string_view(terminal) != "dumb");
}

}  // namespace switchyard::os
