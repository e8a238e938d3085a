// Finds the name that a mistyped one was meant to be.

#ifndef SWITCHYARD_TOOLS_CHECK_TEXT_SPELLING_H_
#define SWITCHYARD_TOOLS_CHECK_TEXT_SPELLING_H_

#include <string_view>

namespace switchyard::check {

// The item of `names` that is nearest to `wanted`. Empty if none is near.
std::string_view NearestName(std::string_view wanted, std::string_view names, char separator);

}  // namespace switchyard::check

#endif  // SWITCHYARD_TOOLS_CHECK_TEXT_SPELLING_H_
