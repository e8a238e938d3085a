// What the cache says of one platform, as bytes. A driver that has started agrees with the cache if
// it gives the same bytes again.
#ifndef SWITCHYARD_LOADER_ON_DEMAND_PLATFORM_INFO_H_
#define SWITCHYARD_LOADER_ON_DEMAND_PLATFORM_INFO_H_

#include <cstdint>
#include <string_view>

#include "loader/abi/opencl.h"
#include "loader/base/text.h"

namespace switchyard::on_demand {

// The cache is made of words, and of chunks: a size and that many bytes. Only the build that wrote
// a cache reads it. Past the end, a word is zero and a chunk is empty.
void AppendWord(uint32_t word, Text& text);
uint32_t TakeWord(std::string_view& bytes);
void AppendChunk(std::string_view bytes, Text& text);
std::string_view TakeChunk(std::string_view& bytes);

struct PlatformInfo {
  static PlatformInfo Decode(std::string_view bytes);
  Text Encode() const;

  // For building `answers`.
  static void AppendAnswer(cl_platform_info name, cl_int status, std::string_view answer,
                           Text& answers);

  // False if the cache has no answer to that query.
  bool FindAnswer(cl_platform_info name, cl_int& status, std::string_view& answer) const;

  // Whether the platform had devices, and none of that type. A platform that had no device at all
  // may only have been busy, so it is never known to lack one.
  bool Lacks(cl_device_type type) const;

  uint32_t platforms_in_driver;
  bool asked_for_devices;
  bool asked_for_names;
  bool knows_devices;        // It was asked, and no query gave an error.
  std::string_view devices;  // For each, a word with its type and a chunk with its name.
  std::string_view answers;  // Those of clGetPlatformInfo.
};

}  // namespace switchyard::on_demand

#endif  // SWITCHYARD_LOADER_ON_DEMAND_PLATFORM_INFO_H_
