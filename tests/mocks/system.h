// The few operating system functions that mocks and test programs need. They do not use the
// loader's own OS layer, so that a fault in that layer cannot hide itself.

#ifndef SWITCHYARD_TESTS_MOCKS_SYSTEM_H_
#define SWITCHYARD_TESTS_MOCKS_SYSTEM_H_

#include <cstddef>
#include <cstdio>

namespace switchyard::mock {

void* Open(const char* path);
void Close(void* library);
bool IsOpen(const char* path);
void* Address(void* library, const char* name);

template <typename Function>
Function* Find(void* library, const char* name) {
  return reinterpret_cast<Function*>(Address(library, name));
}

// Returns the path of the module that contains `address`, in UTF-8. Where Wine has substituted a
// built-in DLL for a file of the same name, the result is "Wine's own". The next call overwrites
// the result.
const char* FileOf(const void* address);

// As fopen, for a path in UTF-8.
std::FILE* OpenFile(const char* path, const char* mode);

// Reads a file into `out` as a NUL-terminated string, which is empty if the file cannot be read.
void ReadWhole(const char* path, char* out, size_t capacity);

// Null if unset. The next call overwrites the result.
const char* GetVariable(const char* name);
void SetVariable(const char* name);

void Pause(unsigned milliseconds);

// Ends the process without running any library's exit code.
void Quit(int status = 0);

// The end of a block of zeros that an unreadable page follows.
char* EndOfGuardedPage();

using Thread = void*;
Thread StartThread(void (*run)());
void JoinThread(Thread thread);

void WriteOutput(const char* bytes, size_t count);

// One line to stdout, unbuffered, so that lines from several libraries keep their order.
[[gnu::format(printf, 1, 2)]] void Say(const char* format, ...);

}  // namespace switchyard::mock

#endif  // SWITCHYARD_TESTS_MOCKS_SYSTEM_H_
