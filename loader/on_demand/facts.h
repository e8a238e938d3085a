// What a record says of one platform, as bytes. A driver that has started bears its record out if
// it gives the same bytes again.

#ifndef SWITCHYARD_LOADER_ON_DEMAND_FACTS_H_
#define SWITCHYARD_LOADER_ON_DEMAND_FACTS_H_

#include <cstdint>
#include <string_view>

#include "loader/abi/opencl.h"
#include "loader/base/text.h"

namespace switchyard::on_demand {

// A record is made of words, and of chunks: a size and that many bytes. Only the build that wrote
// one reads it. Past the end, a word is zero and a chunk is empty.
void AppendWord(uint32_t word, Text& text);
uint32_t TakeWord(std::string_view& bytes);
void AppendChunk(std::string_view bytes, Text& text);
std::string_view TakeChunk(std::string_view& bytes);

// Those that a platform may be spared.
struct Questions {
  bool devices;
  bool extensions;
};

struct Facts {
  static Facts Decode(std::string_view bytes);
  Text Encode() const;

  // To make `answers` with.
  static void AppendAnswer(cl_platform_info name, cl_int status, std::string_view answer,
                           Text& answers);

  // False if the driver was not asked that.
  bool FindAnswer(cl_platform_info name, cl_int& status, std::string_view& answer) const;

  // Whether the driver is known to have no device of that type.
  bool Lacks(cl_device_type type) const;

  bool is_icd2;
  Questions questions;
  uint32_t platforms_in_driver;
  std::string_view device_types;  // A word for each device.
  std::string_view answers;       // Those of clGetPlatformInfo.
};

}  // namespace switchyard::on_demand

#endif  // SWITCHYARD_LOADER_ON_DEMAND_FACTS_H_
