// What a layer can find out about its process: its memory, its stack and its identity.

#ifndef SWITCHYARD_LOADER_OS_INSPECTION_H_
#define SWITCHYARD_LOADER_OS_INSPECTION_H_

#include <cstddef>
#include <cstdint>

#include "loader/base/text.h"

namespace switchyard::os {

// Whether reading these bytes would not crash. It makes a system call for each page.
bool IsReadable(const void* start, size_t size);

// Finds the system's unwinder, which may load a library. Call it once, before CaptureStack.
void PrepareToCaptureStacks();

// Writes this thread's return addresses, innermost first, and gives their number. That is zero if
// the system has no unwinder.
size_t CaptureStack(uintptr_t* frames, size_t capacity);

// An address as a symbolizer wants it: in the terms of an ELF file, or from the start of a PE
// image.
struct ModuleOffset {
  Text module;  // The path of the program or library. Empty for generated code.
  uint64_t offset = 0;
};

ModuleOffset FindModule(uintptr_t address);

// Tells apart processes that have the same id, one after another or in different containers.
uint32_t ProcessToken();

Text HostName();

}  // namespace switchyard::os

#endif  // SWITCHYARD_LOADER_OS_INSPECTION_H_
