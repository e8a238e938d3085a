// Lets a layer inspect its own process: the memory, the call stack and the process's identity.

#ifndef SWITCHYARD_LOADER_OS_INSPECTION_H_
#define SWITCHYARD_LOADER_OS_INSPECTION_H_

#include <cstddef>
#include <cstdint>

#include "loader/base/text.h"

namespace switchyard::os {

// Whether these bytes can be read without a crash. The check can take a system call for each page.
bool IsReadable(const void* start, size_t size);

// Finds the system's unwinder, which may load a library. Call it once, before CaptureStack.
void PrepareToCaptureStacks();

// Writes this thread's return addresses, innermost first, and returns how many it wrote. Returns
// zero if the system has no unwinder.
size_t CaptureStack(uintptr_t* frames, size_t capacity);

// An address in the form that a symbolizer needs: a virtual address of an ELF file, or an offset
// from the start of a PE image.
struct ModuleOffset {
  Text module;  // The path of the program or library. Empty for generated code.
  uint64_t offset = 0;
};

ModuleOffset FindModule(uintptr_t address);

// Returns a number that distinguishes processes with the same ID, whether they ran one after
// another or in different containers.
uint32_t ProcessToken();

Text HostName();

}  // namespace switchyard::os

#endif  // SWITCHYARD_LOADER_OS_INSPECTION_H_
