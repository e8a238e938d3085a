// Splitting OpenCL C into tokens. Each Take function removes what it returns from the text.

#ifndef SWITCHYARD_TESTING_FAKE_DRIVER_SOURCE_TOKENS_H_
#define SWITCHYARD_TESTING_FAKE_DRIVER_SOURCE_TOKENS_H_

#include <string_view>

namespace switchyard::fake {

// Empty at the end of the text.
std::string_view TakeToken(std::string_view& text);

inline std::string_view PeekToken(std::string_view text) { return TakeToken(text); }

// Takes the next token only if it is `token`.
bool TakeIf(std::string_view& text, std::string_view token);

// Takes "(inner)". False, and takes nothing, unless balanced parentheses come next.
bool TakeParenthesized(std::string_view& text, std::string_view& inner);

// Takes what comes before the first comma outside parentheses, and drops that comma.
std::string_view TakeArgument(std::string_view& list);

bool IsIdentifier(std::string_view token);

}  // namespace switchyard::fake

#endif  // SWITCHYARD_TESTING_FAKE_DRIVER_SOURCE_TOKENS_H_
