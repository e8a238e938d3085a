// A child process that runs one function of ours, where a crash or a hang costs nothing.
//
// On Linux it is a fork of this program. On Windows it is a new process that has this code: the
// same program if the loader is linked into it, or else rundll32 with the loader's DLL.

#ifndef SWITCHYARD_LOADER_OS_CHILD_H_
#define SWITCHYARD_LOADER_OS_CHILD_H_

#include <cstddef>
#include <cstdint>

#include "loader/base/text.h"

namespace switchyard::os {

// False where the attempt could end this process, as under a seccomp filter of its own.
bool MayStartChild();

// Whether a child would inherit this library, and with it none of the threads that it has started.
bool ChildWouldInherit(const char* library);

using ChildWork = void(void* shared);

class Child {
 public:
  enum class State : uint8_t {
    kRunning,
    kEnded,   // By itself: it exited, or crashed.
    kKilled,  // From outside.
  };

  explicit Child(size_t shared_size);
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;

  // Ends it, on Linux with its process group, and reaps it.
  ~Child();

  // Zeroed memory that both processes see. Null if there is none.
  void* shared() const { return shared_; }

  // The child has no streams, dumps no core, and runs no signal or exit handler of the program's.
  bool Start(ChildWork* work);

  // Sleeps a moment first.
  State Poll();

  // Once it has ended. Empty if the program's own handling of children took that news.
  Text DescribeEnding() const;

  // How long it has been ready to run with no processor free.
  uint32_t StarvedMilliseconds() const;

  // Whether it waits for a lock that only a thread of this process could have released.
  bool WaitsForInheritedLock() const;

 private:
  void* shared_ = nullptr;
  [[maybe_unused]] size_t shared_size_;
  intptr_t process_ = 0;
  int64_t status_ = -1;
  bool ended_ = false;
#ifdef _WIN32
  void* mapping_ = nullptr;
  void* job_ = nullptr;
#endif
};

// A Windows child does not start in its work, so it must call one of these two, which in any other
// process return. The first is for a constructor, and the second for start-up.
void ServeIfProgramIsChild(ChildWork* work);
void ServeIfChild(ChildWork* work);

}  // namespace switchyard::os

#endif  // SWITCHYARD_LOADER_OS_CHILD_H_
