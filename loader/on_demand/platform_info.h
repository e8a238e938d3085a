// Defines what the platform cache holds about one platform, and its encoding as bytes. A driver
// that has started agrees with the cache if its answers encode to the same bytes.

#ifndef SWITCHYARD_LOADER_ON_DEMAND_PLATFORM_INFO_H_
#define SWITCHYARD_LOADER_ON_DEMAND_PLATFORM_INFO_H_

#include <cstdint>
#include <string_view>

#include "loader/abi/opencl.h"
#include "loader/base/text.h"

namespace switchyard::on_demand {

// The cache is made of words, which have 32 bits, and of chunks. A chunk is a word with a size,
// followed by that many bytes. Only the build that wrote a cache reads it. Reading past the end
// gives a zero word or an empty chunk.
void AppendWord(uint32_t word, Text& text);
uint32_t TakeWord(std::string_view& bytes);
void AppendChunk(std::string_view bytes, Text& text);
std::string_view TakeChunk(std::string_view& bytes);

struct PlatformInfo {
  static PlatformInfo Decode(std::string_view bytes);
  Text Encode() const;

  // Appends one query's result to a text in the format of the member `answers`.
  static void AppendAnswer(cl_platform_info name, cl_int status, std::string_view answer,
                           Text& answers);

  // Returns false if the cache has no answer to the query `name`.
  bool FindAnswer(cl_platform_info name, cl_int& status, std::string_view& answer) const;

  // Whether the platform had devices, but none of this type. A platform that had no device at all
  // may only have been busy, so the result for such a platform is always false.
  bool Lacks(cl_device_type type) const;

  uint32_t platforms_in_driver;
  bool asked_for_devices;
  bool asked_for_names;
  bool knows_devices;        // The platform was asked for its devices, and no query failed.
  std::string_view devices;  // For each device, a word with its type and a chunk with its name.
  std::string_view answers;  // The cached results of clGetPlatformInfo.
};

}  // namespace switchyard::on_demand

#endif  // SWITCHYARD_LOADER_ON_DEMAND_PLATFORM_INFO_H_
