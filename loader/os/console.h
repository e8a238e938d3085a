// Gives a command-line tool its arguments and standard streams, in UTF-8 on every system.

#ifndef SWITCHYARD_LOADER_OS_CONSOLE_H_
#define SWITCHYARD_LOADER_OS_CONSOLE_H_

#include <cstdint>
#include <string_view>

#include "loader/base/text.h"
#include "loader/base/vector.h"

namespace switchyard::os {

using Arguments = Vector<Text>;

// Returns the arguments, without the program's own name.
Arguments ReadArguments(int argc, char** argv);

// A standard stream.
class Output {
 public:
  static Output Standard();
  static Output Error();

  // Returns the real stdout, and redirects the process's stdout and stderr to the null device.
  // Whatever drivers and layers print afterwards is discarded.
  static Output TakeStandard();

  // Returns false if not all of `text` could be written.
  bool Write(std::string_view text) const;

  // Returns the terminal's width, or 0 if the stream is not a terminal.
  unsigned Columns() const;

  // Turns on ANSI colours where the system needs that. Returns whether the stream is a terminal
  // that shows them.
  bool EnableColour() const;

 private:
  explicit Output(intptr_t handle) : handle_(handle) {}

  intptr_t handle_;
};

}  // namespace switchyard::os

#endif  // SWITCHYARD_LOADER_OS_CONSOLE_H_
