// Writes a traced call's arguments as JSON: first their raw values, and then their decoded form,
// such as the names of constants and the contents of arrays.

#include "tools/trace/json/arguments.h"

#include "tools/trace/names/constants.h"

namespace switchyard::trace {
namespace {

// Views the bytes of a Detail as an array of 32-bit or 64-bit numbers.
class Items {
 public:
  explicit Items(const Detail& detail) : detail_(detail) {}

  size_t size() const {
    const bool holds_numbers = detail_.item_size == 4 || detail_.item_size == 8;
    return holds_numbers ? std::min(detail_.size / detail_.item_size, kLongestList) : 0;
  }

  // Returns zero for an index past the end. All supported processors are little-endian.
  uint64_t operator[](size_t index) const {
    uint64_t item = 0;
    if (index < size())
      std::memcpy(&item, detail_.bytes + index * detail_.item_size, detail_.item_size);
    return item;
  }

 private:
  const Detail& detail_;
};

std::string_view StringOf(const Detail& detail) {
  return Head({detail.bytes, detail.size}, kLongestString);
}

const Detail* FindDetail(const CallEvent& call, size_t parameter) {
  for (size_t index = 0; index < call.detail_count; ++index) {
    if (call.details[index].parameter == parameter) return &call.details[index];
  }
  return nullptr;
}

void AppendValue(Form form, uint64_t value, JsonText& out) {
  if (form == Form::kSigned) return out.Signed(static_cast<int64_t>(value));
  if (form == Form::kUnsigned) return out.Unsigned(value);
  out.Address(value);
}

// Appends the constant's name, or its number if it has no name.
void AppendConstant(std::string_view type, uint64_t value, JsonText& out) {
  const ConstantText text = DescribeConstant(type, value);
  if (text.size() != 0) return out.String(text.view());
  out.Unsigned(value);
}

void AppendList(Form form, Items items, JsonText& out) {
  out.Append("[");
  for (size_t index = 0; index < items.size(); ++index) {
    out.Next();
    AppendValue(form, items[index], out);
  }
  out.Append("]");
}

void AppendPropertyValue(uint64_t key, uint64_t value, JsonText& out) {
  constexpr uint64_t kLowestAddress = 0x10000;
  if (key == CL_QUEUE_PROPERTIES) return AppendConstant("cl_command_queue_properties", value, out);
  if (key == CL_SAMPLER_ADDRESSING_MODE) return AppendConstant("cl_addressing_mode", value, out);
  if (key == CL_SAMPLER_FILTER_MODE) return AppendConstant("cl_filter_mode", value, out);
  const bool is_handle = key != CL_QUEUE_SIZE && value >= kLowestAddress;
  AppendValue(is_handle ? Form::kPointer : Form::kUnsigned, value, out);
}

void AppendProperties(Items items, JsonText& out) {
  out.Append("{");
  for (size_t index = 0; index + 1 < items.size(); index += 2) {
    FixedText<18> number;
    number.Append("0x");
    number.AppendHex(items[index]);
    const char* name = EnumerantName(items[index]);
    out.Next(name != nullptr ? name : number.c_str());
    AppendPropertyValue(items[index], items[index + 1], out);
  }
  out.Append("}");
}

void AppendImageFormat(Items items, JsonText& out) {
  out.Append("[");
  AppendConstant("cl_channel_order", items[0], out);
  out.Next();
  AppendConstant("cl_channel_type", items[1], out);
  out.Append("]");
}

void AppendDetail(Meaning meaning, const Detail& detail, JsonText& out) {
  const Items items(detail);
  switch (meaning) {
    case Meaning::kNumber:
      return out.Unsigned(items[0]);
    case Meaning::kHandle:
      return out.Address(items[0]);
    case Meaning::kHandles:
      return AppendList(Form::kPointer, items, out);
    case Meaning::kProperties:
      return AppendProperties(items, out);
    case Meaning::kImageFormat:
      return AppendImageFormat(items, out);
    case Meaning::kKernelName:
      return out.String(StringOf(detail));
    default:
      return AppendList(Form::kUnsigned, items, out);
  }
}

void AppendDecoded(const Function& function, const CallEvent& call, size_t count, JsonText& out) {
  bool has_any = false;
  for (size_t index = 0; index < count; ++index) {
    const Parameter& parameter = function.parameters[index];
    if (parameter.meaning == Meaning::kNone) continue;
    const bool is_constant = parameter.meaning == Meaning::kConstant;
    const Detail* detail = is_constant ? nullptr : FindDetail(call, index);
    if (!is_constant && detail == nullptr) continue;
    if (!has_any) {
      out.Next("decoded");
      out.Append("{");
      has_any = true;
    }
    out.Next(parameter.name);
    if (is_constant) {
      AppendConstant(parameter.constant_type, call.arguments[index], out);
    } else {
      AppendDetail(parameter.meaning, *detail, out);
    }
  }
  if (has_any) out.Append("}");
}

}  // namespace

void AppendArguments(const Function& function, const CallEvent& call, Returned returned,
                     JsonText& out) {
  const size_t count = std::min<size_t>(function.parameter_count, call.argument_count);
  for (size_t index = 0; index < count; ++index) {
    const Parameter& parameter = function.parameters[index];
    const Detail* string = parameter.form == Form::kString ? FindDetail(call, index) : nullptr;
    out.Next(parameter.name);
    if (string != nullptr) {
      out.String(StringOf(*string));
    } else {
      AppendValue(parameter.form, call.arguments[index], out);
    }
  }
  if (returned == Returned::kNo) {
    out.Next("unfinished");
    out.Append("true");
  } else if (function.result != Form::kNothing) {
    out.Next("result");
    AppendValue(function.result, call.result, out);
  }
  if (call.error != CL_SUCCESS) AppendError(call.error, out);
  AppendDecoded(function, call, count, out);
}

void AppendError(int32_t error, JsonText& out) {
  out.Next("error");
  out.String(DescribeError(error).view());
}

}  // namespace switchyard::trace
