// The two calls that OCL_ICD_DEVICES hooks, beneath the layers. Each applies the terms to what the
// driver says at that moment, so nothing that was cached can bring in a hidden device.
#ifndef SWITCHYARD_LOADER_CHOICE_CHOSEN_DEVICES_H_
#define SWITCHYARD_LOADER_CHOICE_CHOSEN_DEVICES_H_

#include <string_view>

#include "loader/abi/dispatch_table.h"
#include "loader/settings/device_terms.h"

namespace switchyard::choice {

// Keeps a copy of the terms for the hooks. Terms past the limit choose no device.
void SetTerms(std::string_view terms, const NodeInfo& node);

clGetDeviceIDs_t GetDeviceIds;
clCreateContextFromType_t CreateContextFromType;

}  // namespace switchyard::choice

#endif  // SWITCHYARD_LOADER_CHOICE_CHOSEN_DEVICES_H_
