// Finds the names of OpenCL's constants. The build takes the names from the Khronos headers.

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

// The constants of one type. A constant with a null name marks the end of the array.
struct ConstantGroup {
  std::string_view type;
  bool is_bitfield;
  const Constant* constants;
};

// The code generator defines this array. A group with an empty `type` marks the end.
extern const ConstantGroup kConstantGroups[];

// Each of these returns null if it finds no match.
const ConstantGroup* FindConstantGroup(std::string_view type);
const char* ConstantName(const ConstantGroup& group, uint64_t value);
const char* ErrorName(cl_int error);

// Returns the name of a constant whose type is not known, such as a key in a list of properties.
const char* EnumerantName(uint64_t value);

// DescribeConstant returns the constant's name. For a bit field it returns text such as
// "CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR", with any unnamed bit in hex. Otherwise it returns an
// empty text for a value that has no name.
using ConstantText = FixedText<4095>;
ConstantText DescribeConstant(std::string_view type, uint64_t value);

// Returns the error's name, or its number if it has no name.
FixedText<63> DescribeError(cl_int error);

}  // namespace switchyard::trace

#endif  // SWITCHYARD_TOOLS_TRACE_NAMES_CONSTANTS_H_
