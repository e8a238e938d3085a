// Implements a tool's arguments and standard streams on Windows, converting between UTF-8 and the
// UTF-16 of the command line and the console.

#include "loader/os/windows/wide.h"

// These headers need windows.h, so they come after it.
#include <fcntl.h>
#include <io.h>
#include <shellapi.h>

#include "loader/os/console.h"

namespace switchyard::os {

Arguments ReadArguments(int /*argc*/, char** /*argv*/) {
  Arguments arguments;
  int count = 0;
  wchar_t** words = CommandLineToArgvW(GetCommandLineW(), &count);
  for (int index = 1; index < count; ++index) arguments.Append(ToUtf8(words[index]));
  LocalFree(static_cast<void*>(words));
  return arguments;
}

Output Output::Standard() {
  return Output(reinterpret_cast<intptr_t>(GetStdHandle(STD_OUTPUT_HANDLE)));
}

Output Output::Error() {
  return Output(reinterpret_cast<intptr_t>(GetStdHandle(STD_ERROR_HANDLE)));
}

Output Output::TakeStandard() {
  HANDLE real = nullptr;
  DuplicateHandle(GetCurrentProcess(), GetStdHandle(STD_OUTPUT_HANDLE), GetCurrentProcess(), &real,
                  0, FALSE, DUPLICATE_SAME_ACCESS);
  // Both the descriptors and the handles are redirected. Our C runtime already has its descriptors,
  // and a C runtime that is loaded later takes its descriptors from the standard handles.
  _dup2(_open("NUL", _O_WRONLY), 2);
  _dup2(2, 1);
  SetStdHandle(STD_OUTPUT_HANDLE, reinterpret_cast<HANDLE>(_get_osfhandle(1)));
  SetStdHandle(STD_ERROR_HANDLE, reinterpret_cast<HANDLE>(_get_osfhandle(2)));
  return Output(reinterpret_cast<intptr_t>(real));
}

bool Output::Write(std::string_view text) const {
  auto* handle = reinterpret_cast<HANDLE>(handle_);
  DWORD unused = 0;
  if (!GetConsoleMode(handle, &unused)) {
    return WriteFile(handle, text.data(), static_cast<DWORD>(text.size()), &unused, nullptr) != 0;
  }
  const Wide wide(text);
  return WriteConsoleW(handle, wide.c_str(), lstrlenW(wide.c_str()), &unused, nullptr) != 0;
}

unsigned Output::Columns() const {
  CONSOLE_SCREEN_BUFFER_INFO info = {};
  return GetConsoleScreenBufferInfo(reinterpret_cast<HANDLE>(handle_), &info) ? info.dwSize.X : 0;
}

bool Output::EnableColour() const {
  auto* handle = reinterpret_cast<HANDLE>(handle_);
  DWORD mode = 0;
  return GetConsoleMode(handle, &mode) &&
         SetConsoleMode(handle, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

}  // namespace switchyard::os
