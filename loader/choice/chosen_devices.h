// When OCL_ICD_DEVICES is set, these two functions replace clGetDeviceIDs and
// clCreateContextFromType beneath the layers. Each call applies the setting's terms to the devices
// that the driver reports at that moment, so stale cached data cannot expose a hidden device.

#ifndef SWITCHYARD_LOADER_CHOICE_CHOSEN_DEVICES_H_
#define SWITCHYARD_LOADER_CHOICE_CHOSEN_DEVICES_H_

#include <string_view>

#include "loader/abi/dispatch_table.h"
#include "loader/settings/device_terms.h"

namespace switchyard::choice {

// Stores a copy of the terms for the two functions below. If the terms are longer than
// kMaxDeviceTermsBytes, no device is chosen.
void SetTerms(std::string_view terms, const NodeInfo& node);

clGetDeviceIDs_t GetDeviceIds;
clCreateContextFromType_t CreateContextFromType;

}  // namespace switchyard::choice

#endif  // SWITCHYARD_LOADER_CHOICE_CHOSEN_DEVICES_H_
