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
  // Khronos gives out the numbers from here up only once. Below it, each type has its own.
  constexpr uint64_t kFirstUniqueValue = CL_PLATFORM_PROFILE;
  if (value < kFirstUniqueValue) return nullptr;
  for (const ConstantGroup* group = kConstantGroups; !group->type.empty(); ++group) {
    const char* name = group->is_bitfield ? nullptr : ConstantName(*group, value);
    if (name != nullptr) return name;
  }
  return nullptr;
}

}  // namespace switchyard::trace
