// Declares the string functions and the exception type that all of cldoctor uses. Strings are UTF-8
// on every system.

#ifndef SWITCHYARD_TOOLS_CLDOCTOR_SYSTEM_TEXT_H_
#define SWITCHYARD_TOOLS_CLDOCTOR_SYSTEM_TEXT_H_

#include <algorithm>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "fmt/core.h"
#include "loader/base/strings.h"
#include "tools/cldoctor/system/conventions.h"

namespace switchyard::doctor {

using Strings = std::vector<std::string>;

// Thrown when cldoctor itself cannot work. Such a failure says nothing about any driver.
class OwnFailure : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

inline std::string ToString(const Text& text) { return std::string(text.view()); }

// The items are trimmed, and empty ones are left out.
Strings Split(std::string_view list, char separator);

std::string Join(const Strings& items, std::string_view separator);

bool Contains(const Strings& items, std::string_view item);

// Appends `item` unless it is there already.
void AddOnce(Strings& items, const std::string& item);

// Returns `text` with \xNN in place of each byte that could control a terminal.
std::string Printable(std::string_view text);

// Such as "1 device" or "2 devices".
std::string Count(size_t count, std::string_view noun);

}  // namespace switchyard::doctor

#endif  // SWITCHYARD_TOOLS_CLDOCTOR_SYSTEM_TEXT_H_
