#include "testing/fake_driver/source/tokens.h"

#include "loader/base/strings.h"

namespace switchyard::fake {
namespace {

bool IsDigit(char character) { return character >= '0' && character <= '9'; }

bool IsWordCharacter(char character) {
  return (Lower(character) >= 'a' && Lower(character) <= 'z') || IsDigit(character) ||
         character == '_';
}

size_t TokenSize(std::string_view text) {
  size_t size = 0;
  while (size < text.size() && IsWordCharacter(text[size])) ++size;
  if (size != 0 || text.empty()) return size;
  if (text[0] == '"' || text[0] == '\'') {
    for (size = 1; size < text.size() && text[size] != '\n'; size += text[size] == '\\' ? 2 : 1) {
      if (text[size] == text[0]) return size + 1;
    }
    return 1;
  }
  for (const std::string_view symbol : {"##", "&&", "||", "==", "!=", "<=", ">=", "<<", ">>"}) {
    if (text[0] == symbol[0] && StartsWith(text, symbol)) return 2;
  }
  return StartsWith(text, "...") ? 3 : 1;
}

// Takes what comes before the first `end` outside parentheses, and drops the `end`. If there is
// none, it gives false and takes all of the text.
bool TakeBefore(std::string_view& text, std::string_view end, std::string_view& taken) {
  taken = text;
  int depth = 0;
  for (std::string_view token; !(token = TakeToken(text)).empty();) {
    if (depth == 0 && token == end) {
      taken = Head(taken, token.data() - taken.data());
      return true;
    }
    if (token == "(") ++depth;
    if (token == ")") --depth;
  }
  return false;
}

}  // namespace

std::string_view TakeToken(std::string_view& text) {
  text = Tail(text, text.find_first_not_of(" \t\r\n\f\v"));
  const std::string_view token = Head(text, TokenSize(text));
  text = Tail(text, token.size());
  return token;
}

bool TakeIf(std::string_view& text, std::string_view token) {
  std::string_view rest = text;
  if (TakeToken(rest) != token) return false;
  text = rest;
  return true;
}

bool TakeParenthesized(std::string_view& text, std::string_view& inner) {
  std::string_view rest = text;
  if (!TakeIf(rest, "(") || !TakeBefore(rest, ")", inner)) return false;
  text = rest;
  return true;
}

std::string_view TakeArgument(std::string_view& list) {
  std::string_view argument;
  TakeBefore(list, ",", argument);
  return argument;
}

bool IsIdentifier(std::string_view token) {
  return !token.empty() && IsWordCharacter(token[0]) && !IsDigit(token[0]);
}

}  // namespace switchyard::fake
