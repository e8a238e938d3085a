// What a helper and the process that starts it have in common.
//
// A helper is two processes, which both run its command. The worker loads drivers. Its parent, the
// keeper, loads none: it notes how the worker ended, which a program that reaps or ignores its
// children could not learn, and ends whatever the drivers left running.

#ifndef SWITCHYARD_LOADER_OS_LINUX_HELPER_SPAWN_H_
#define SWITCHYARD_LOADER_OS_LINUX_HELPER_SPAWN_H_

#include <spawn.h>

#include <csignal>
#include <cstddef>
#include <cstdint>
#include <string_view>

namespace switchyard::os {

// A helper finds the shared memory at this descriptor.
inline constexpr int kHelperDescriptor = 3;

// The start of the shared memory. The command follows, and then the part that the caller uses.
struct HelperHeader {
  // An upgrade can replace the loader's file under a running program. So change this number
  // whenever the header or the messages of loader/helper/protocol.h change.
  static constexpr uint64_t kMagic = 0x5357'5944'4850'0001;

  uint64_t magic = kMagic;
  uint32_t command_size = 0;  // A multiple of 8, with NULs as padding.
  uint32_t must_stop = 0;

  // The keeper writes the rest.
  uint32_t has_keeper = 0;
  uint32_t has_ended = 0;
  int32_t worker_status = SIGKILL;  // As from waitpid. It stays so if the keeper is killed.

  char* command() { return reinterpret_cast<char*>(this + 1); }
  void* callers_part() { return command() + command_size; }
};

// Starts `command`, whose words each end in a NUL, with no fork. Gives zero or a value of errno.
int Spawn(std::string_view command, const posix_spawn_file_actions_t* actions,
          const sigset_t& blocked, pid_t& child);

// Waits until the child has ended, and reaps it. A process that is stuck in a kernel driver cannot
// end, so this gives up after two seconds.
bool Reap(pid_t child, int* status);

}  // namespace switchyard::os

#endif  // SWITCHYARD_LOADER_OS_LINUX_HELPER_SPAWN_H_
