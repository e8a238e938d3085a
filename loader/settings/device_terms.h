// The value of OCL_ICD_DEVICES: comma-separated terms, each a type, PLATFORM:DEVICE numbers or a
// pattern for the name. A term that starts with ! removes its matches.

#ifndef SWITCHYARD_LOADER_SETTINGS_DEVICE_TERMS_H_
#define SWITCHYARD_LOADER_SETTINGS_DEVICE_TERMS_H_

#include <climits>
#include <string_view>

#include "loader/abi/opencl.h"

namespace switchyard {

// All that a term can ask about. The numbers are those that hold with no choice in force.
struct DeviceFacts {
  unsigned platform_number = 0;
  unsigned number = 0;
  cl_device_type type = 0;
  std::string_view name;
};

// What is wrong with the first bad term, or nullptr.
const char* CheckDeviceTerms(std::string_view terms);

// Whether one term, without any !, goes by the device's name.
bool IsNameTerm(std::string_view term);

inline constexpr unsigned kHiddenRank = UINT_MAX;

// Programs see devices in order of rank: the place of the first term that matches.
unsigned RankOf(const DeviceFacts& device, std::string_view terms);

}  // namespace switchyard

#endif  // SWITCHYARD_LOADER_SETTINGS_DEVICE_TERMS_H_
