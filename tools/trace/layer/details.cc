// Collects the strings and arrays that a call's arguments point to. The program may pass an invalid
// pointer, so strings are always read, but other pointers only once the driver has accepted them.

#include "tools/trace/layer/details.h"

#include <cstring>

namespace switchyard::trace {
namespace {

// Returns how many work sizes are safe to read. The sizes are also read after three errors: those
// errors show that the driver has read the sizes, and the user needs the sizes to find the mistake.
size_t CountWorkSizes(const Call& call) {
  const bool were_read = call.succeeded() || call.error() == CL_INVALID_WORK_GROUP_SIZE ||
                         call.error() == CL_INVALID_WORK_ITEM_SIZE ||
                         call.error() == CL_INVALID_GLOBAL_WORK_SIZE;
  const auto dimensions = call.Get<cl_uint>("work_dim");
  return were_read && dimensions <= kMostDimensions ? dimensions : 0;
}

template <typename Property>
size_t CountProperties(const Property* pairs) {
  size_t count = 0;
  while (count < kLongestList && pairs[count] != 0) count += 2;
  return count;
}

// Returns how many numbers an argument points to. The call must have succeeded.
size_t CountItems(const Call& call, size_t index) {
  const Parameter& parameter = call.function().parameters[index];
  switch (parameter.meaning) {
    case Meaning::kCoordinates:
      return 3;
    case Meaning::kHandles:
      return std::min(call.CountHandles(index), kLongestList);
    case Meaning::kProperties:
      return parameter.item_size == sizeof(uint64_t)
                 ? CountProperties(call.Get<const uint64_t*>(index))
                 : CountProperties(call.Get<const uint32_t*>(index));
    default:
      return 1;
  }
}

}  // namespace

void AddDetails(const Call& call, std::string_view kernel_name, CallEvent& trace_event) {
  const Function& function = call.function();
  for (size_t index = 0; index < function.parameter_count; ++index) {
    const Parameter& parameter = function.parameters[index];
    const auto add = [&](const char* items, uint8_t item_size, size_t count) {
      if (trace_event.detail_count == kMostDetails) return;
      trace_event.details[trace_event.detail_count++] = {static_cast<uint8_t>(index), item_size,
                                                         items, item_size * count};
    };
    const auto* items = call.Get<const char*>(index);
    if (items == nullptr) continue;
    if (parameter.form == Form::kString) add(items, 1, strnlen(items, kLongestString));
    if (parameter.meaning == Meaning::kNone || parameter.meaning == Meaning::kConstant) continue;
    if (parameter.meaning == Meaning::kKernelName) {
      if (!kernel_name.empty()) add(kernel_name.data(), 1, kernel_name.size());
    } else if (parameter.meaning == Meaning::kWorkSize) {
      if (const size_t count = CountWorkSizes(call)) add(items, parameter.item_size, count);
    } else if (call.succeeded() && parameter.meaning == Meaning::kImageFormat) {
      static_assert(sizeof(cl_image_format) == 2 * sizeof(cl_uint));
      add(items, sizeof(cl_uint), 2);
    } else if (call.succeeded()) {
      add(items, parameter.item_size, CountItems(call, index));
    }
  }
}

}  // namespace switchyard::trace
