// Finds the program or library that contains an address. This wraps dladdr, which joined POSIX only
// in 2024.

#ifndef SWITCHYARD_LOADER_OS_POSIX_PLAIN_FILE_HOLDING_H_
#define SWITCHYARD_LOADER_OS_POSIX_PLAIN_FILE_HOLDING_H_

namespace switchyard::os {

// The dynamic linker's name for the file that holds `address`, or "" if none does.
const char* FileHolding(const void* address);

}  // namespace switchyard::os

#endif  // SWITCHYARD_LOADER_OS_POSIX_PLAIN_FILE_HOLDING_H_
