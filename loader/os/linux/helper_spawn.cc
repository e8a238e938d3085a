// Starts a child with posix_spawn, so that the program is never forked, and reaps a child with a
// limit on the wait.

#include "loader/os/linux/helper_spawn.h"

#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>

#include "loader/base/strings.h"
#include "loader/os/process.h"

namespace switchyard::os {

int Spawn(std::string_view command, const posix_spawn_file_actions_t* actions,
          const sigset_t& blocked, pid_t& child) {
  char* words[8] = {};
  std::string_view word;
  for (size_t count = 0; count + 1 < std::size(words) && TakeMultiStringItem(command, word);) {
    words[count++] = const_cast<char*>(word.data());
  }
  if (words[0] == nullptr) return ENOENT;
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setsigmask(&attributes, &blocked);
  // Before 2.24, glibc forks unless it is told not to.
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_USEVFORK);
  const int error = posix_spawn(&child, words[0], actions, &attributes, words, environ);
  posix_spawnattr_destroy(&attributes);
  return error;
}

bool Reap(pid_t child, int* status) {
  constexpr uint32_t kLongestWaitMicroseconds = 2'000'000;
  const uint32_t began = Microseconds();
  while (waitpid(child, status, WNOHANG) == 0) {
    if (Microseconds() - began > kLongestWaitMicroseconds) return false;
    SleepBriefly();
  }
  return true;
}

}  // namespace switchyard::os
