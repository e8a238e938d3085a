// Formats values for the messages of the rules. A pointer from the program may be invalid, so
// memory is read only after testing that it is readable.

#include "tools/check/rules/formatting.h"

#include "loader/os/inspection.h"
#include "tools/trace/names/constants.h"

namespace switchyard::check {
namespace {

using trace::Form;
using trace::Meaning;

// The program's pointer may be invalid, so each byte is tested for readability first.
Text QuotedString(const char* text) {
  constexpr size_t kLongest = 100;
  size_t size = 0;
  while (size < kLongest && os::IsReadable(text + size, 1) && text[size] != '\0') ++size;
  return Format("\"{}\"{}", {std::string_view(text, size), size == kLongest ? "..." : ""});
}

Text DescribeObject(const Object& object) {
  if (object.kind == ObjectKind::kDevice) return NameOf(object.As<cl_device_id>());
  if (object.kind == ObjectKind::kKernel && object.state.kernel.name != nullptr)
    return Text(object.state.kernel.name);
  Text text = WithArticle(object.noun);
  if (object.kind == ObjectKind::kMemory && object.state.memory.size != 0)
    text.AppendFormat(" of {} bytes", {object.state.memory.size});
  return text;
}

Text DescribeArgument(const CheckedCall& call, size_t index) {
  const trace::Parameter& parameter = call->function().parameters[index];
  const auto value = call.Get<uint64_t>(index);
  if (const Object* object = call.ObjectAt(index)) return DescribeObject(*object);
  if (parameter.meaning == Meaning::kConstant) return Constant(parameter.constant_type, value);
  if (parameter.form == Form::kSigned || parameter.form == Form::kUnsigned)
    return Format("{}", {value});
  if (parameter.form == Form::kString && value != 0)
    return QuotedString(call.Get<const char*>(index));
  size_t count = 0;
  if (parameter.meaning == Meaning::kCoordinates) count = 3;
  if (parameter.meaning == Meaning::kWorkSize) count = call.Get<cl_uint>("work_dim");
  const auto* sizes = call.Get<const size_t*>(index);
  if (count == 0 || count > trace::kMostDimensions ||
      !os::IsReadable(sizes, count * sizeof(size_t)))
    return Hex(value);
  return Sizes(sizes, count);
}

}  // namespace

Text Hex(uint64_t number) {
  if (number == 0) return Text("NULL");
  FixedText<16> digits;
  digits.AppendHex(number);
  return Format("0x{}", {digits.view()});
}

Text Constant(std::string_view type, uint64_t value) {
  const trace::ConstantText name = trace::DescribeConstant(type, value);
  if (name.size() != 0) return Text(name.view());
  return value != 0 ? Hex(value) : Text("0");
}

Text Sizes(const size_t* sizes, size_t count) {
  Text text;
  for (size_t index = 0; index < count; ++index)
    text.AppendFormat("{}{}", {index != 0 ? " x " : "", sizes[index]});
  return text;
}

Text WithArticle(std::string_view noun) {
  return Format("{} {}", {noun.find_first_of("aeiou") == 0 ? "an" : "a", noun});
}

const char* NounOf(ObjectKind kind) {
  static constexpr const char* kNouns[] = {"object",        "platform",      "device",  "context",
                                           "command queue", "memory object", "sampler", "program",
                                           "kernel",        "event"};
  static_assert(std::size(kNouns) == trace::kObjectKindCount);
  return kNouns[static_cast<size_t>(kind)];
}

Text NameOf(cl_device_id device) {
  Text name = device != nullptr ? AskText(below.clGetDeviceInfo, device, CL_DEVICE_NAME) : Text();
  return name.empty() ? Text("the device") : std::move(name);
}

Text DescribeArguments(const CheckedCall& call) {
  const trace::Function& function = call->function();
  Text text;
  for (size_t index = 0; index < function.parameter_count; ++index) {
    const trace::Parameter& parameter = function.parameters[index];
    if (parameter.role == Role::kErrorOut) continue;
    text.AppendFormat("{}{} = {}",
                      {text.empty() ? "" : ", ", parameter.name, DescribeArgument(call, index)});
  }
  return text;
}

}  // namespace switchyard::check
