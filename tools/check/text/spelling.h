// Suggests the intended name for a mistyped one, for "Did you mean" messages.

#ifndef SWITCHYARD_TOOLS_CHECK_TEXT_SPELLING_H_
#define SWITCHYARD_TOOLS_CHECK_TEXT_SPELLING_H_

#include <string_view>

namespace switchyard::check {

// The item of the list `names` whose spelling is closest to `wanted`. Empty if no item is close.
std::string_view NearestName(std::string_view wanted, std::string_view names, char separator);

}  // namespace switchyard::check

#endif  // SWITCHYARD_TOOLS_CHECK_TEXT_SPELLING_H_
