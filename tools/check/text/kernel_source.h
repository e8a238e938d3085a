// Answers simple questions about OpenCL C source by reading its text, without a compiler.

#ifndef SWITCHYARD_TOOLS_CHECK_TEXT_KERNEL_SOURCE_H_
#define SWITCHYARD_TOOLS_CHECK_TEXT_KERNEL_SOURCE_H_

#include <cstddef>
#include <string_view>

namespace switchyard::check {

// Whether the body of `kernel` uses the pointer `parameter` only to read elements, as in `x =
// input[i]`. Any other use may be a write, so the result is then false. The result is also false if
// `source` does not define the kernel.
bool OnlyReads(std::string_view source, std::string_view kernel, std::string_view parameter);

// The size in bytes of a built-in scalar or vector type, such as "float4". Zero for any other type.
size_t SizeOfType(std::string_view type);

}  // namespace switchyard::check

#endif  // SWITCHYARD_TOOLS_CHECK_TEXT_KERNEL_SOURCE_H_
