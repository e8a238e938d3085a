// Implements inspection.h on Linux. It tests memory with a harmless system call, and walks the
// stack with the unwinder in libgcc_s.

#include "loader/os/inspection.h"

#include <dlfcn.h>
#include <link.h>
#include <sys/auxv.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/utsname.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>

#include "loader/os/files.h"
#include "loader/os/library.h"
#include "loader/os/process.h"

namespace switchyard::os {
namespace {

constexpr uintptr_t kSmallestPage = 4096;

// The kernel's rt_sigprocmask copies the signal set from our memory before it looks at `how`. With
// an invalid `how` it changes nothing, and its error says whether the copy worked. No sandbox
// forbids this call. It is a raw system call because libc's sigprocmask may read the set itself,
// which would crash, or may reject `how` without calling the kernel.
bool IsPageReadable(uintptr_t page) {
  constexpr int kInvalidHow = -1;
  constexpr size_t kSizeOfKernelSet = 8;
  if (page == 0) return false;
  syscall(SYS_rt_sigprocmask, kInvalidHow, page, nullptr, kSizeOfKernelSet);
  return errno != EFAULT;
}

// The unwinder's interface in the Itanium C++ ABI.
using VisitFrame = int(void* frame, void* context);
constexpr int kContinueUnwinding = 0;
constexpr int kEndOfStack = 5;
using Backtrace = int(VisitFrame* visit, void* context);
using GetAddress = uintptr_t(void* frame);
constinit Backtrace* unwind_backtrace = nullptr;
constinit GetAddress* unwind_get_ip = nullptr;

}  // namespace

bool IsReadable(const void* start, size_t size) {
  if (size == 0) return true;
  const auto first = reinterpret_cast<uintptr_t>(start);
  const uintptr_t last = first + (size - 1);
  if (last < first) return false;
  for (uintptr_t page = first / kSmallestPage; page <= last / kSmallestPage; ++page) {
    if (!IsPageReadable(page * kSmallestPage)) return false;
  }
  return true;
}

// The unwinder is used directly because musl has no backtrace(). glibc's backtrace() loads the same
// library.
void PrepareToCaptureStacks() {
  Outcome unused;
  Library unwinder = OpenLibrary("libgcc_s.so.1", unused);
  if (unwinder == nullptr) return;
  unwind_get_ip = FindFunction<GetAddress>(unwinder, "_Unwind_GetIP");
  unwind_backtrace = FindFunction<Backtrace>(unwinder, "_Unwind_Backtrace");
}

size_t CaptureStack(uintptr_t* frames, size_t capacity) {
  if (unwind_backtrace == nullptr || unwind_get_ip == nullptr || capacity == 0) return 0;
  struct Room {
    uintptr_t* next;
    uintptr_t* end;
  } room = {frames, frames + capacity};
  const auto visit = [](void* frame, void* context) {
    auto& rest = *static_cast<Room*>(context);
    const uintptr_t address = unwind_get_ip(frame);
    if (address == 0) return kEndOfStack;
    *rest.next++ = address;
    return rest.next != rest.end ? kContinueUnwinding : kEndOfStack;
  };
  unwind_backtrace(visit, &room);
  return room.next - frames;
}

ModuleOffset FindModule(uintptr_t address) {
  ModuleOffset location = {.offset = address};
  const auto visit = [](dl_phdr_info* module, size_t /*size*/, void* context) {
    auto& found = *static_cast<ModuleOffset*>(context);
    const uint64_t offset = found.offset - module->dlpi_addr;
    for (size_t index = 0; index < module->dlpi_phnum; ++index) {
      const auto& segment = module->dlpi_phdr[index];
      if (segment.p_type != PT_LOAD || offset - segment.p_vaddr >= segment.p_memsz) continue;
      const bool is_program =
          reinterpret_cast<uintptr_t>(module->dlpi_phdr) == getauxval(AT_PHDR) ||
          *module->dlpi_name == '\0';
      found = {is_program ? ProgramPath() : RealPath(module->dlpi_name), offset};
      if (found.module.empty()) found.module.Append(module->dlpi_name);
      return 1;
    }
    return 0;
  };
  dl_iterate_phdr(visit, &location);
  return location;
}

// The kernel gives each program random bytes as it starts. A forked child keeps those bytes, but
// has another process ID or another PID namespace. The token holds too few bits to reveal the
// random bytes.
uint32_t ProcessToken() {
  uint64_t random[2] = {};
  if (const auto* bytes = reinterpret_cast<const void*>(getauxval(AT_RANDOM)))
    std::memcpy(random, bytes, sizeof(random));
  struct stat pid_namespace = {};
  stat("/proc/self/ns/pid", &pid_namespace);
  return static_cast<uint32_t>((random[0] * (random[1] | 1) >> 32) + pid_namespace.st_ino);
}

Text HostName() {
  utsname system = {};
  uname(&system);
  return Text(system.nodename);
}

}  // namespace switchyard::os
