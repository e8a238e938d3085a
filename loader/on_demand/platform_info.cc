// Encodes and decodes cached platform info. Decoding never reads past the end of its input, even if
// the input is damaged.

#include "loader/on_demand/platform_info.h"

#include <cstring>

#include "loader/base/strings.h"

namespace switchyard::on_demand {

void AppendWord(uint32_t word, Text& text) {
  text.Append({reinterpret_cast<const char*>(&word), sizeof(word)});
}

uint32_t TakeWord(std::string_view& bytes) {
  uint32_t word = 0;
  if (bytes.size() >= sizeof(word)) std::memcpy(&word, bytes.data(), sizeof(word));
  bytes = Tail(bytes, sizeof(word));
  return word;
}

void AppendChunk(std::string_view bytes, Text& text) {
  AppendWord(static_cast<uint32_t>(bytes.size()), text);
  text.Append(bytes);
}

std::string_view TakeChunk(std::string_view& bytes) {
  const uint32_t size = TakeWord(bytes);
  const std::string_view chunk = Head(bytes, size);
  bytes = Tail(bytes, size);
  return chunk;
}

PlatformInfo PlatformInfo::Decode(std::string_view bytes) {
  return {.platforms_in_driver = TakeWord(bytes),
          .asked_for_devices = TakeWord(bytes) != 0,
          .asked_for_names = TakeWord(bytes) != 0,
          .knows_devices = TakeWord(bytes) != 0,
          .devices = TakeChunk(bytes),
          .answers = bytes};
}

Text PlatformInfo::Encode() const {
  Text bytes;
  AppendWord(platforms_in_driver, bytes);
  AppendWord(asked_for_devices, bytes);
  AppendWord(asked_for_names, bytes);
  AppendWord(knows_devices, bytes);
  AppendChunk(devices, bytes);
  bytes.Append(answers);
  return bytes;
}

void PlatformInfo::AppendAnswer(cl_platform_info name, cl_int status, std::string_view answer,
                                Text& answers) {
  AppendWord(name, answers);
  AppendWord(static_cast<uint32_t>(status), answers);
  AppendChunk(answer, answers);
}

bool PlatformInfo::FindAnswer(cl_platform_info name, cl_int& status,
                              std::string_view& answer) const {
  for (std::string_view rest = answers; !rest.empty();) {
    const bool is_match = TakeWord(rest) == name;
    status = static_cast<cl_int>(TakeWord(rest));
    answer = TakeChunk(rest);
    if (is_match) return true;
  }
  return false;
}

// Only the CPU, GPU and accelerator types are answered from the cache. Any other type may be
// invalid, or may be one that CL_DEVICE_TYPE_ALL does not list, so the driver must answer.
bool PlatformInfo::Lacks(cl_device_type type) const {
  constexpr cl_device_type kKinds =
      CL_DEVICE_TYPE_CPU | CL_DEVICE_TYPE_GPU | CL_DEVICE_TYPE_ACCELERATOR;
  if (!knows_devices || devices.empty() || type == 0 || (type & ~kKinds) != 0) return false;
  for (std::string_view rest = devices; !rest.empty(); TakeChunk(rest)) {
    if ((TakeWord(rest) & type) != 0) return false;
  }
  return true;
}

}  // namespace switchyard::on_demand
