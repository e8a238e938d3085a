// Splits OpenCL C source into tokens to see how a kernel uses a pointer, and knows the sizes of the
// built-in types. It does not expand macros.

#include "tools/check/text/kernel_source.h"

#include <algorithm>

#include "loader/base/strings.h"

namespace switchyard::check {
namespace {

bool IsWordCharacter(char character) {
  const char lower = Lower(character);
  return (lower >= 'a' && lower <= 'z') || (lower >= '0' && lower <= '9') || lower == '_';
}

// Splits source text into words, operators and single characters. It skips blanks and comments.
class Tokens {
 public:
  explicit Tokens(std::string_view source) : rest_(source) {}

  // Returns an empty token at the end of the source.
  std::string_view Next() {
    SkipBlanksAndComments();
    size_t size = std::ranges::find_if_not(rest_, IsWordCharacter) - rest_.begin();
    for (const std::string_view sign : {"<<=", ">>=", "++", "--", "->", "&&", "==", "!=", "<=",
                                        ">=", "+=", "-=", "*=", "/=", "%=", "&=", "|=", "^="}) {
      if (size == 0 && StartsWith(rest_, sign)) size = sign.size();
    }
    const std::string_view token = Head(rest_, std::max<size_t>(size, 1));
    rest_ = Tail(rest_, token.size());
    return token;
  }

  // Call this just after reading an opening bracket. It skips past the matching closing bracket.
  void SkipBrackets(std::string_view opening, std::string_view closing) {
    for (size_t depth = 1; depth != 0 && !rest_.empty();) {
      const std::string_view token = Next();
      if (token == opening) ++depth;
      if (token == closing) --depth;
    }
  }

 private:
  void SkipBlanksAndComments() {
    while (!rest_.empty()) {
      if (static_cast<unsigned char>(*rest_.data()) <= ' ') {
        rest_ = Tail(rest_, 1);
      } else if (StartsWith(rest_, "//")) {
        TakeUntil(rest_, '\n');
      } else if (StartsWith(rest_, "/*")) {
        rest_ = Tail(rest_, 2);
        while (!rest_.empty() && !StartsWith(rest_, "*/")) rest_ = Tail(rest_, 1);
        rest_ = Tail(rest_, 2);
      } else {
        return;
      }
    }
  }

  std::string_view rest_;
};

bool IsIncrement(std::string_view token) { return token == "++" || token == "--"; }

bool IsAssignment(std::string_view token) {
  return EndsWith(token, "=") && token != "==" && token != "!=" && token != "<=" && token != ">=";
}

// `before` is the token before the pointer's name, and `tokens` starts just after that name.
bool IsReadOfElement(std::string_view before, Tokens tokens) {
  if (before == "&" || IsIncrement(before) || tokens.Next() != "[") return false;
  tokens.SkipBrackets("[", "]");
  std::string_view after = tokens.Next();
  for (; after == "." || after == ")"; after = tokens.Next()) {
    if (after == ".") tokens.Next();
  }
  return after != "[" && !IsIncrement(after) && !IsAssignment(after);
}

// Advances `tokens` past the brace that opens the function's body. False if there is no such body.
bool FindBody(Tokens& tokens, std::string_view function) {
  for (std::string_view token = tokens.Next(); !token.empty(); token = tokens.Next()) {
    if (token != function || tokens.Next() != "(") continue;
    tokens.SkipBrackets("(", ")");
    if (tokens.Next() == "{") return true;
  }
  return false;
}

}  // namespace

bool OnlyReads(std::string_view source, std::string_view kernel, std::string_view parameter) {
  Tokens tokens(source);
  if (!FindBody(tokens, kernel)) return false;
  std::string_view before;
  for (size_t depth = 1; depth != 0;) {
    const std::string_view token = tokens.Next();
    if (token.empty() || (token == parameter && !IsReadOfElement(before, tokens))) return false;
    if (token == "{") ++depth;
    if (token == "}") --depth;
    before = token;
  }
  return true;
}

size_t SizeOfType(std::string_view type) {
  static constexpr struct {
    std::string_view name;
    size_t size;
  } kScalars[] = {{"char", 1},  {"short", 2}, {"half", 2},  {"int", 4},
                  {"float", 4}, {"long", 8},  {"double", 8}};
  if (StartsWith(type, "unsigned ")) type = Tail(type, std::string_view("unsigned ").size());
  if (StartsWith(type, "u")) type = Tail(type, 1);
  for (const auto& scalar : kScalars) {
    if (!StartsWith(type, scalar.name)) continue;
    const std::string_view width = Tail(type, scalar.name.size());
    if (width.empty()) return scalar.size;
    if (width == "2") return 2 * scalar.size;
    if (width == "3" || width == "4") return 4 * scalar.size;
    if (width == "8") return 8 * scalar.size;
    if (width == "16") return 16 * scalar.size;
  }
  return 0;
}

}  // namespace switchyard::check
