// A library to preload into a glibc process, which makes one chosen allocation fail.

#include <cerrno>
#include <cstddef>

// NOLINTBEGIN(bugprone-reserved-identifier)
extern "C" void* __libc_malloc(size_t size);
extern "C" void* __libc_calloc(size_t count, size_t size);
extern "C" void* __libc_realloc(void* block, size_t size);
// NOLINTEND(bugprone-reserved-identifier)

namespace {

int countdown = 0;

bool MustFail() {
  if (countdown == 0) return false;
  if (--countdown != 0) return false;
  errno = ENOMEM;
  return true;
}

}  // namespace

#pragma GCC visibility push(default)
extern "C" {

// Makes the Nth allocation from now fail. Returns what was left of the previous countdown.
int FailAllocation(int number) {
  const int left = countdown;
  countdown = number;
  return left;
}

void* malloc(size_t size) { return MustFail() ? nullptr : __libc_malloc(size); }
void* calloc(size_t count, size_t size) {
  return MustFail() ? nullptr : __libc_calloc(count, size);
}
void* realloc(void* block, size_t size) {
  return MustFail() ? nullptr : __libc_realloc(block, size);
}
}
#pragma GCC visibility pop
