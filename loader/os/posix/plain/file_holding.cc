// Calls dladdr, which glibc and musl declare only with _GNU_SOURCE. The call has a file of its own
// so that no other code in this folder can come to depend on GNU extensions.

#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif

#include "loader/os/posix/plain/file_holding.h"

#include <dlfcn.h>

namespace switchyard::os {

const char* FileHolding(const void* address) {
  Dl_info info = {};
  return dladdr(address, &info) != 0 && info.dli_fname != nullptr ? info.dli_fname : "";
}

}  // namespace switchyard::os
