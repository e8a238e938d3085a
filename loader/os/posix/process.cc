#include "loader/os/process.h"

#include <pthread.h>
#include <sys/auxv.h>
#include <unistd.h>

#include <cstdlib>
#include <ctime>

namespace switchyard::os {

bool ReadVariable(const char* name, Text& value) {
  const char* found = std::getenv(name);
  if (found != nullptr) value.Append(found);
  return found != nullptr;
}

bool IsPrivileged() { return getauxval(AT_SECURE) != 0; }

// pthread_t is a number in glibc and a pointer in musl, and only this cast takes both.
uintptr_t ThreadId() { return (uintptr_t)pthread_self(); }  // NOLINT(google-readability-casting)

void SleepBriefly() {
  const timespec span = {.tv_sec = 0, .tv_nsec = 200'000};
  nanosleep(&span, nullptr);
}

uint32_t Microseconds() {
  timespec now = {};
  clock_gettime(CLOCK_MONOTONIC, &now);
  return static_cast<uint32_t>(now.tv_sec) * 1'000'000 + static_cast<uint32_t>(now.tv_nsec / 1000);
}

void WriteLogLine(const Text& line) {
  [[maybe_unused]] const ssize_t written = write(STDERR_FILENO, line.c_str(), line.size());
}

}  // namespace switchyard::os
