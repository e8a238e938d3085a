// Finds the kernels that a preprocessed program defines, with their parameters.

#ifndef SWITCHYARD_TESTING_FAKE_DRIVER_SOURCE_SIGNATURES_H_
#define SWITCHYARD_TESTING_FAKE_DRIVER_SOURCE_SIGNATURES_H_

#include <array>
#include <cstdint>
#include <string_view>

#include "loader/abi/opencl.h"
#include "loader/base/text.h"
#include "loader/base/vector.h"

namespace switchyard::fake {

struct Parameter {
  // kUnknown is for a type that the program defines, which may stand for any of the others.
  enum class Kind : uint8_t { kUnknown, kValue, kBuffer, kLocal, kImage, kSampler };

  std::string_view name;
  Text type_name;
  Kind kind = Kind::kUnknown;
  size_t value_size = 0;
  cl_kernel_arg_address_qualifier address = CL_KERNEL_ARG_ADDRESS_PRIVATE;
  cl_kernel_arg_access_qualifier access = CL_KERNEL_ARG_ACCESS_NONE;
  cl_kernel_arg_type_qualifier qualifiers = CL_KERNEL_ARG_TYPE_NONE;
};

struct Signature {
  std::string_view name;
  Text attributes;
  std::array<size_t, 3> required_group_size = {};  // Zeros if any size will do.
  Vector<Parameter> parameters;
};

// The names point into `tokens`. False if memory ran out.
bool FindKernels(std::string_view tokens, Vector<Signature>& kernels);

}  // namespace switchyard::fake

#endif  // SWITCHYARD_TESTING_FAKE_DRIVER_SOURCE_SIGNATURES_H_
