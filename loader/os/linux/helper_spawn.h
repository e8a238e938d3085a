// Declares what a helper process and the process that starts it share on Linux: the header of their
// shared memory, and the functions that start and reap a child.
//
// A helper process is really two processes, which both run the same command. The worker loads
// drivers. Its parent, the keeper, loads none. The keeper records how the worker ended, which a
// program that reaps or ignores its children could not find out. The keeper also kills any process
// that the drivers left running.

#ifndef SWITCHYARD_LOADER_OS_LINUX_HELPER_SPAWN_H_
#define SWITCHYARD_LOADER_OS_LINUX_HELPER_SPAWN_H_

#include <spawn.h>

#include <csignal>
#include <cstddef>
#include <cstdint>
#include <string_view>

namespace switchyard::os {

// A helper process finds the shared memory at this descriptor.
inline constexpr int kHelperDescriptor = 3;

// The start of the shared memory. The command follows, and then the payload, which belongs to the
// user of HelperProcess.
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
  // The status from waitpid. It stays SIGKILL if the keeper is killed.
  int32_t worker_status = SIGKILL;

  char* command() { return reinterpret_cast<char*>(this + 1); }
  void* payload() { return command() + command_size; }
};

// Starts `command` without forking. Each word of the command ends in a NUL. Returns zero or a value
// of errno.
int Spawn(std::string_view command, const posix_spawn_file_actions_t* actions,
          const sigset_t& blocked, pid_t& child);

// Waits until the child has ended, and reaps it. A process that is stuck in a kernel driver cannot
// end, so this returns false after two seconds.
bool Reap(pid_t child, int* status);

}  // namespace switchyard::os

#endif  // SWITCHYARD_LOADER_OS_LINUX_HELPER_SPAWN_H_
