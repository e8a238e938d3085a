// This file supplies what OpenCL.dll needs when it links no C runtime: a DLL entry point, and the C
// functions to which compilers generate calls.

#include <stddef.h>
#include <stdint.h>

extern "C" {

int __stdcall DllMain(void* module, unsigned long reason, void* reserved);

// The name that GNU ld looks for.
int __stdcall DllMainCRTStartup(void* module, unsigned long reason, void* reserved) {
  return DllMain(module, reason, reserved);
}

// The name that lld looks for.
// NOLINTNEXTLINE(bugprone-reserved-identifier)
int __stdcall _DllMainCRTStartup(void* module, unsigned long reason, void* reserved) {
  return DllMain(module, reason, reserved);
}

void* memmove(void* target, const void* source, size_t count) {
  auto* to = static_cast<uint8_t*>(target);
  const auto* from = static_cast<const uint8_t*>(source);
  if (to < from) {
    for (size_t index = 0; index < count; ++index) to[index] = from[index];
  } else {
    while (count-- != 0) to[count] = from[count];
  }
  return target;
}

void* memcpy(void* target, const void* source, size_t count) {
  return memmove(target, source, count);
}

void* memset(void* target, int value, size_t count) {
  while (count-- != 0) static_cast<uint8_t*>(target)[count] = static_cast<uint8_t>(value);
  return target;
}

int memcmp(const void* left, const void* right, size_t count) {
  for (size_t index = 0; index < count; ++index) {
    const int difference =
        static_cast<const uint8_t*>(left)[index] - static_cast<const uint8_t*>(right)[index];
    if (difference != 0) return difference;
  }
  return 0;
}

void* memchr(const void* block, int value, size_t count) {
  for (const auto* byte = static_cast<const uint8_t*>(block); count-- != 0; ++byte) {
    if (*byte == static_cast<uint8_t>(value)) return const_cast<uint8_t*>(byte);
  }
  return nullptr;
}

size_t strlen(const char* text) {
  size_t size = 0;
  while (text[size] != '\0') ++size;
  return size;
}

}  // extern "C"
