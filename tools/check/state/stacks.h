// The places in the program from which calls came. Each is stored once, and never freed.

#ifndef SWITCHYARD_TOOLS_CHECK_STATE_STACKS_H_
#define SWITCHYARD_TOOLS_CHECK_STATE_STACKS_H_

#include <string_view>

#include "loader/base/text.h"
#include "tools/trace/intercept/hash_table.h"

namespace switchyard::check {

struct Stack : trace::TableEntry {
  uint64_t id = 0;  // As in its StackEvent.
  uintptr_t return_address = 0;
};

// Each takes the return address of the layer's entry point, and gives null only if memory ran out.

// Only the direct caller. This is cheap, and makes no thread wait for another.
const Stack* CallerAt(uintptr_t return_address);

// The callers of that caller too, which takes some microseconds.
const Stack* WholeStackAt(uintptr_t return_address);

inline uint64_t IdOf(const Stack* stack) { return stack != nullptr ? stack->id : 0; }

// Such as "/opt/app/blur+0x1a2b", for a finding that cldoctor will not see.
Text DescribePlace(const Stack* stack);

// A copy of `text` that lasts, for the names of kernels and their parameters.
const char* Intern(std::string_view text);

}  // namespace switchyard::check

#endif  // SWITCHYARD_TOOLS_CHECK_STATE_STACKS_H_
