// What the text of a kernel shows, with no compiler.

#ifndef SWITCHYARD_TOOLS_CHECK_TEXT_KERNEL_SOURCE_H_
#define SWITCHYARD_TOOLS_CHECK_TEXT_KERNEL_SOURCE_H_

#include <cstddef>
#include <string_view>

namespace switchyard::check {

// Whether the kernel's body uses that pointer only to read elements, as in `x = input[i]`. Any
// other use may be a write, and so may anything if the kernel is not found.
bool OnlyReads(std::string_view source, std::string_view kernel, std::string_view parameter);

// The bytes of a built-in scalar or vector type, such as "float4". Zero for any other type.
size_t SizeOfType(std::string_view type);

}  // namespace switchyard::check

#endif  // SWITCHYARD_TOOLS_CHECK_TEXT_KERNEL_SOURCE_H_
