#include <cstddef>
#include <cstdint>

#include "tests/fuzz/properties.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  if (!switchyard::fuzz::PROPERTY({reinterpret_cast<const char*>(data), size})) __builtin_trap();
  return 0;
}
