// Formats numbers, constants, sizes and objects for the messages of the rules.

#ifndef SWITCHYARD_TOOLS_CHECK_RULES_FORMATTING_H_
#define SWITCHYARD_TOOLS_CHECK_RULES_FORMATTING_H_

#include <cstdint>
#include <string_view>

#include "tools/check/state/checked_call.h"

namespace switchyard::check {

// Such as "0x7f3a10", or "NULL".
Text Hex(uint64_t number);

// The name of a constant of `type`, or the names of its flags. A value with no name is given as a
// number.
Text Constant(std::string_view type, uint64_t value);

// Such as "640 x 480".
Text Sizes(const size_t* sizes, size_t count);

// Such as "an event".
Text WithArticle(std::string_view noun);

const char* NounOf(ObjectKind kind);

// The device's name, or "the device" if the driver gives none.
Text NameOf(cl_device_id device);

// Such as: flags = CL_MEM_READ_ONLY, size = 64, host_ptr = NULL
Text DescribeArguments(const CheckedCall& call);

}  // namespace switchyard::check

#endif  // SWITCHYARD_TOOLS_CHECK_RULES_FORMATTING_H_
