// Looks up the names of OpenCL constants and error codes in the generated table kConstantGroups,
// and formats bit fields.

#include "tools/trace/names/constants.h"

namespace switchyard::trace {

const ConstantGroup* FindConstantGroup(std::string_view type) {
  for (const ConstantGroup* group = kConstantGroups; !group->type.empty(); ++group) {
    if (group->type == type) return group;
  }
  return nullptr;
}

const char* ConstantName(const ConstantGroup& group, uint64_t value) {
  const Constant* constant = group.constants;
  while (constant->name != nullptr && constant->value != static_cast<int64_t>(value)) ++constant;
  return constant->name;
}

const char* ErrorName(cl_int error) {
  const ConstantGroup* errors = FindConstantGroup("error");
  return errors != nullptr && error != CL_SUCCESS ? ConstantName(*errors, int64_t{error}) : nullptr;
}

const char* EnumerantName(uint64_t value) {
  // Khronos assigns each value from this one upwards only once. A lower value can mean different
  // things in different types.
  constexpr uint64_t kFirstUniqueValue = CL_PLATFORM_PROFILE;
  if (value < kFirstUniqueValue) return nullptr;
  for (const ConstantGroup* group = kConstantGroups; !group->type.empty(); ++group) {
    const char* name = group->is_bitfield ? nullptr : ConstantName(*group, value);
    if (name != nullptr) return name;
  }
  return nullptr;
}

ConstantText DescribeConstant(std::string_view type, uint64_t value) {
  ConstantText text;
  const ConstantGroup* group = FindConstantGroup(type);
  if (group == nullptr) return text;
  if (const char* name = ConstantName(*group, value)) {
    text.Append(name);
    return text;
  }
  for (uint64_t rest = group->is_bitfield ? value : 0; rest != 0; rest &= rest - 1) {
    const uint64_t lowest = rest & (0 - rest);
    if (rest != value) text.Append(" | ");
    if (const char* name = ConstantName(*group, lowest)) {
      text.Append(name);
    } else {
      text.Append("0x");
      text.AppendHex(lowest);
    }
  }
  return text;
}

FixedText<63> DescribeError(cl_int error) {
  FixedText<63> text;
  if (const char* name = ErrorName(error); name != nullptr && text.Assign(name)) return text;
  if (error < 0) text.Append("-");
  text.AppendDecimal(error < 0 ? -int64_t{error} : error);
  return text;
}

}  // namespace switchyard::trace
