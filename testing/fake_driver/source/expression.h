// Integer constant expressions, as #if and reqd_work_group_size have them.

#ifndef SWITCHYARD_TESTING_FAKE_DRIVER_SOURCE_EXPRESSION_H_
#define SWITCHYARD_TESTING_FAKE_DRIVER_SOURCE_EXPRESSION_H_

#include <cstdint>
#include <string_view>

namespace switchyard::fake {

// Macros must have been expanded. A name counts as zero. False if the text is no such expression.
bool Evaluate(std::string_view text, int64_t& value);

}  // namespace switchyard::fake

#endif  // SWITCHYARD_TESTING_FAKE_DRIVER_SOURCE_EXPRESSION_H_
