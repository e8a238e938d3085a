// Stores the call stacks from which the program has called OpenCL. Each distinct stack is stored
// once, and is never freed.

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

// The next two functions take the return address of the layer's entry point. They return null only
// if memory ran out.

// A stack with only the direct caller. This is cheap, and takes no lock for a caller that has been
// seen before.
const Stack* CallerAt(uintptr_t return_address);

// A stack with the direct caller and its own callers. Capturing it takes some microseconds.
const Stack* WholeStackAt(uintptr_t return_address);

inline uint64_t IdOf(const Stack* stack) { return stack != nullptr ? stack->id : 0; }

// Such as "/opt/app/blur+0x1a2b", for a finding that the layer prints itself, without cldoctor.
Text DescribeCallSite(const Stack* stack);

// A copy of `text` that is never freed, for the names of kernels and their parameters.
const char* Intern(std::string_view text);

}  // namespace switchyard::check

#endif  // SWITCHYARD_TOOLS_CHECK_STATE_STACKS_H_
