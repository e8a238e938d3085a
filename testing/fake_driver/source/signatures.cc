#include "testing/fake_driver/source/signatures.h"

#include <algorithm>
#include <utility>

#include "loader/base/strings.h"
#include "testing/fake_driver/source/expression.h"
#include "testing/fake_driver/source/tokens.h"

namespace switchyard::fake {
namespace {

struct Keyword {
  std::string_view word;
  cl_uint value;
};

constexpr Keyword kAddressSpaces[] = {{"global", CL_KERNEL_ARG_ADDRESS_GLOBAL},
                                      {"local", CL_KERNEL_ARG_ADDRESS_LOCAL},
                                      {"constant", CL_KERNEL_ARG_ADDRESS_CONSTANT},
                                      {"private", CL_KERNEL_ARG_ADDRESS_PRIVATE}};
constexpr Keyword kAccesses[] = {{"read_only", CL_KERNEL_ARG_ACCESS_READ_ONLY},
                                 {"write_only", CL_KERNEL_ARG_ACCESS_WRITE_ONLY},
                                 {"read_write", CL_KERNEL_ARG_ACCESS_READ_WRITE}};
constexpr Keyword kQualifiers[] = {{"const", CL_KERNEL_ARG_TYPE_CONST},
                                   {"restrict", CL_KERNEL_ARG_TYPE_RESTRICT},
                                   {"restrict__", CL_KERNEL_ARG_TYPE_RESTRICT},
                                   {"volatile", CL_KERNEL_ARG_TYPE_VOLATILE}};
constexpr Keyword kScalarSizes[] = {{"char", 1}, {"uchar", 1}, {"short", 2}, {"ushort", 2},
                                    {"half", 2}, {"int", 4},   {"uint", 4},  {"float", 4},
                                    {"long", 8}, {"ulong", 8}, {"double", 8}};
constexpr Keyword kLaneCounts[] = {{"", 1}, {"2", 2}, {"3", 4}, {"4", 4}, {"8", 8}, {"16", 16}};

// Zero if the table lacks the word.
template <size_t kCount>
cl_uint LookUp(const Keyword (&table)[kCount], std::string_view word) {
  const Keyword* found = std::ranges::find(table, word, &Keyword::word);
  return found != std::end(table) ? found->value : 0;
}

std::string_view WithoutUnderscores(std::string_view word) {
  return StartsWith(word, "__") ? Tail(word, 2) : word;
}

// Takes __attribute__((list)).
bool TakeAttributes(std::string_view& text, std::string_view& list) {
  std::string_view outer;
  return (TakeIf(text, "__attribute__") || TakeIf(text, "__attribute")) &&
         TakeParenthesized(text, outer) && TakeParenthesized(outer, list);
}

void ReadAttributes(std::string_view list, Signature& kernel) {
  while (!PeekToken(list).empty()) {
    std::string_view attribute = TakeArgument(list);
    if (!kernel.attributes.empty()) kernel.attributes.Append(" ");
    for (std::string_view rest = attribute; !PeekToken(rest).empty();)
      kernel.attributes.Append(TakeToken(rest));
    std::string_view sizes;
    if (!TakeIf(attribute, "reqd_work_group_size") || !TakeParenthesized(attribute, sizes))
      continue;
    for (size_t& size : kernel.required_group_size) {
      int64_t value = 0;
      size = Evaluate(TakeArgument(sizes), value) && value > 0 ? static_cast<size_t>(value) : 0;
    }
    if (std::ranges::count(kernel.required_group_size, 0) != 0) kernel.required_group_size = {};
  }
}

void AddTypeWord(std::string_view word, Text& type) {
  if (word.empty() || word == "signed") return;
  const std::string_view so_far = type;
  if (word == "int" && (EndsWith(so_far, "short") || EndsWith(so_far, "long"))) return;
  if (word == "unsigned") word = "u";
  if (!so_far.empty() && so_far != "u") type.Append(" ");
  type.Append(word);
}

void Classify(bool is_pointer, Parameter& parameter) {
  using Kind = Parameter::Kind;
  Text& type_name = parameter.type_name;
  if (type_name.empty() || type_name.view() == "u") type_name.Append("int");
  if (is_pointer) {
    type_name.Append("*");
    parameter.kind =
        parameter.address == CL_KERNEL_ARG_ADDRESS_LOCAL ? Kind::kLocal : Kind::kBuffer;
    if (parameter.address == CL_KERNEL_ARG_ADDRESS_CONSTANT)
      parameter.qualifiers |= CL_KERNEL_ARG_TYPE_CONST;
    return;
  }
  parameter.qualifiers = CL_KERNEL_ARG_TYPE_NONE;
  const std::string_view type = type_name;
  const size_t digits = type.find_first_of("123456789");
  parameter.value_size =
      LookUp(kScalarSizes, Head(type, digits)) * LookUp(kLaneCounts, Tail(type, digits));
  if (parameter.value_size != 0) parameter.kind = Kind::kValue;
  if (type == "sampler_t") parameter.kind = Kind::kSampler;
  if (Head(type, digits) == "image" && EndsWith(type, "_t")) {
    parameter.kind = Kind::kImage;
    parameter.address = CL_KERNEL_ARG_ADDRESS_GLOBAL;
    if (parameter.access == CL_KERNEL_ARG_ACCESS_NONE)
      parameter.access = CL_KERNEL_ARG_ACCESS_READ_ONLY;
  }
}

Parameter ReadParameter(std::string_view text) {
  Parameter parameter;
  bool is_pointer = false;
  for (std::string_view ignored; !PeekToken(text).empty();) {
    if (TakeAttributes(text, ignored)) continue;
    const std::string_view token = TakeToken(text);
    const std::string_view word = WithoutUnderscores(token);
    if (const cl_uint address = LookUp(kAddressSpaces, word)) {
      if (!is_pointer) parameter.address = address;
    } else if (const cl_uint access = LookUp(kAccesses, word)) {
      parameter.access = access;
    } else if (const cl_uint qualifier = LookUp(kQualifiers, word)) {
      // After the star, const and volatile are about the pointer and not about its target.
      if (!is_pointer || qualifier == CL_KERNEL_ARG_TYPE_RESTRICT)
        parameter.qualifiers |= qualifier;
    } else if (IsIdentifier(token)) {
      AddTypeWord(std::exchange(parameter.name, token), parameter.type_name);
    } else if (token == "*" || token == "[") {
      is_pointer = true;
      if (token == "[") break;
    }
  }
  Classify(is_pointer, parameter);
  return parameter;
}

// False if memory ran out.
bool ReadParameters(std::string_view list, Signature& kernel) {
  if (Trim(list) == "void") return true;
  while (!PeekToken(list).empty()) {
    const Parameter* parameter = kernel.parameters.Append(ReadParameter(TakeArgument(list)));
    if (parameter == nullptr || parameter->type_name.failed()) return false;
  }
  return true;
}

void SkipBlock(std::string_view& text) {
  for (int depth = 1; depth != 0 && !text.empty();) {
    const std::string_view token = TakeToken(text);
    if (token == "{") ++depth;
    if (token == "}") --depth;
  }
}

// Takes one declaration at file scope, and returns its parameter list. Only the definition of a
// kernel sets `kernel.name`.
std::string_view TakeDeclaration(std::string_view& text, Signature& kernel) {
  bool is_kernel = false;
  std::string_view name;
  std::string_view parameters;
  while (!text.empty() && !TakeIf(text, ";")) {
    if (std::string_view list; TakeAttributes(text, list)) {
      ReadAttributes(list, kernel);
      continue;
    }
    const std::string_view token = TakeToken(text);
    if (token == "{") {
      SkipBlock(text);
      if (is_kernel) kernel.name = name;
      break;
    }
    is_kernel |= WithoutUnderscores(token) == "kernel";
    if (IsIdentifier(token) && TakeParenthesized(text, parameters)) name = token;
  }
  return parameters;
}

}  // namespace

bool FindKernels(std::string_view tokens, Vector<Signature>& kernels) {
  while (!tokens.empty()) {
    Signature* kernel = kernels.Append({});
    if (kernel == nullptr) return false;
    const std::string_view parameters = TakeDeclaration(tokens, *kernel);
    if (kernel->name.empty()) {
      kernels.RemoveLast();
    } else if (kernel->attributes.failed() || !ReadParameters(parameters, *kernel)) {
      return false;
    }
  }
  return true;
}

}  // namespace switchyard::fake
