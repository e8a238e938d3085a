#include <algorithm>
#include <cstdarg>
#include <cstdio>

#include "tests/mocks/system.h"

namespace switchyard::mock {

void Say(const char* format, ...) {
  char line[16384];
  va_list arguments;
  va_start(arguments, format);
  const size_t wanted = std::vsnprintf(line, sizeof(line), format, arguments);
  va_end(arguments);
  const size_t size = std::min(wanted, sizeof(line) - 1);
  line[size] = '\n';
  WriteOutput(line, size + 1);
}

}  // namespace switchyard::mock
