// The names of OpenCL's constants, which the build takes from the Khronos headers.

#ifndef SWITCHYARD_TOOLS_TRACE_NAMES_CONSTANTS_H_
#define SWITCHYARD_TOOLS_TRACE_NAMES_CONSTANTS_H_

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "loader/abi/opencl.h"
#include "loader/base/fixed_text.h"

namespace switchyard::trace {

struct Constant {
  int64_t value;
  const char* name;
};

// The constants of one type. The last has no name, and only marks the end.
struct ConstantGroup {
  std::string_view type;
  bool is_bitfield;
  const Constant* constants;
};

// Generated. The last has no type.
extern const ConstantGroup kConstantGroups[];

// Each of these gives null if it knows of none.
const ConstantGroup* FindConstantGroup(std::string_view type);
const char* ConstantName(const ConstantGroup& group, uint64_t value);
const char* ErrorName(cl_int error);

// For a constant of any type, such as a key in a list of properties.
const char* EnumerantName(uint64_t value);

// A name, or for a bit field such text as "CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR", where a bit
// with no name is given in hex. Empty if the value is only a number.
using ConstantText = FixedText<4095>;
ConstantText DescribeConstant(std::string_view type, uint64_t value);

// Its name, or else its number.
FixedText<63> DescribeError(cl_int error);

}  // namespace switchyard::trace

#endif  // SWITCHYARD_TOOLS_TRACE_NAMES_CONSTANTS_H_
