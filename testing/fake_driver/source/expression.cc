#include "testing/fake_driver/source/expression.h"

#include <algorithm>

#include "loader/base/strings.h"
#include "testing/fake_driver/source/tokens.h"

namespace switchyard::fake {
namespace {

using Number = int64_t;

// Sums and products are unsigned, so that they wrap.
using Bits = uint64_t;

struct Operator {
  std::string_view symbol;
  int precedence;
  Number (*apply)(Number left, Number right);
};

constexpr Operator kOperators[] = {
    {"||", 1, [](Number a, Number b) -> Number { return a != 0 || b != 0; }},
    {"&&", 2, [](Number a, Number b) -> Number { return a != 0 && b != 0; }},
    {"|", 3, [](Number a, Number b) -> Number { return a | b; }},
    {"^", 4, [](Number a, Number b) -> Number { return a ^ b; }},
    {"&", 5, [](Number a, Number b) -> Number { return a & b; }},
    {"==", 6, [](Number a, Number b) -> Number { return a == b; }},
    {"!=", 6, [](Number a, Number b) -> Number { return a != b; }},
    {"<", 7, [](Number a, Number b) -> Number { return a < b; }},
    {">", 7, [](Number a, Number b) -> Number { return a > b; }},
    {"<=", 7, [](Number a, Number b) -> Number { return a <= b; }},
    {">=", 7, [](Number a, Number b) -> Number { return a >= b; }},
    {"<<", 8, [](Number a, Number b) -> Number { return a << (b & 63); }},
    {">>", 8, [](Number a, Number b) -> Number { return a >> (b & 63); }},
    {"+", 9, [](Number a, Number b) -> Number { return static_cast<Bits>(a) + b; }},
    {"-", 9, [](Number a, Number b) -> Number { return static_cast<Bits>(a) - b; }},
    {"*", 10, [](Number a, Number b) -> Number { return static_cast<Bits>(a) * b; }},
    {"/", 10, [](Number a, Number b) -> Number { return b == 0 || a == INT64_MIN ? 0 : a / b; }},
    {"%", 10, [](Number a, Number b) -> Number { return b == 0 || b == -1 ? 0 : a % b; }}};

class Parser {
 public:
  explicit Parser(std::string_view text) : text_(text) {}

  bool ReadAll(Number& value) {
    value = ReadConditional();
    return is_valid_ && PeekToken(text_).empty();
  }

 private:
  Number ReadConditional() {
    const Number condition = ReadBinary(1);
    if (!TakeIf(text_, "?")) return condition;
    const Number if_true = ReadConditional();
    is_valid_ &= TakeIf(text_, ":");
    const Number if_false = ReadConditional();
    return condition != 0 ? if_true : if_false;
  }

  Number ReadBinary(int least_precedence) {
    for (Number left = ReadOperand();;) {
      const Operator* next = std::ranges::find(kOperators, PeekToken(text_), &Operator::symbol);
      if (next == std::end(kOperators) || next->precedence < least_precedence) return left;
      TakeToken(text_);
      left = next->apply(left, ReadBinary(next->precedence + 1));
    }
  }

  Number ReadOperand() {
    const std::string_view token = TakeToken(text_);
    if (token == "!") return ReadOperand() == 0;
    if (token == "~") return ~ReadOperand();
    if (token == "-") return 0 - static_cast<Bits>(ReadOperand());
    if (token == "+") return ReadOperand();
    if (token != "(") return IsIdentifier(token) ? 0 : ReadLiteral(token);
    const Number value = ReadConditional();
    is_valid_ &= TakeIf(text_, ")");
    return value;
  }

  Number ReadLiteral(std::string_view token) {
    if (token.size() == 3 && token[0] == '\'') return token[1];
    size_t base = StartsWith(token, "0") ? 8 : 10;
    if (EqualsIgnoringCase(Head(token, 2), "0x")) base = 16;
    const std::string_view digits =
        Head(token, token.find_last_not_of("uUlL") + 1);  // Zero if all of it is a suffix.
    is_valid_ &= !digits.empty();
    Bits value = 0;
    for (const char digit : Tail(digits, base == 16 ? 2 : 0)) {
      const size_t worth = std::string_view("0123456789abcdef").find(Lower(digit));
      is_valid_ &= worth < base;
      value = value * base + worth;
    }
    return static_cast<Number>(value);
  }

  std::string_view text_;
  bool is_valid_ = true;
};

}  // namespace

bool Evaluate(std::string_view text, int64_t& value) { return Parser(text).ReadAll(value); }

}  // namespace switchyard::fake
