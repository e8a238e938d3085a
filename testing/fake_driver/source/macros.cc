#include "testing/fake_driver/source/macros.h"

#include <algorithm>

#include "loader/base/strings.h"
#include "testing/fake_driver/source/tokens.h"

namespace switchyard::fake {
namespace {

// False unless `name` is one of the parameters.
bool FindArgument(std::string_view name, std::string_view parameters, std::string_view arguments,
                  std::string_view& argument) {
  while (!parameters.empty()) {
    std::string_view parameter = TakeArgument(parameters);
    const std::string_view first = TakeToken(parameter);
    const bool takes_the_rest = first == "..." || TakeIf(parameter, "...");
    argument = takes_the_rest ? arguments : TakeArgument(arguments);
    if (name == (first == "..." ? "__VA_ARGS__" : first)) return true;
  }
  return false;
}

void AppendTokens(std::string_view text, Text& out) {
  for (std::string_view token; !(token = TakeToken(text)).empty();) {
    out.Append(token);
    out.Append(" ");
  }
}

}  // namespace

void Macros::Define(std::string_view definition) {
  Macro macro = {TakeToken(definition)};
  macro.takes_arguments =
      StartsWith(definition, "(") && TakeParenthesized(definition, macro.parameters);
  macro.body = definition;
  Undefine(macro.name);
  const auto by_name = [](const Macro& left, const Macro& right) { return left.name < right.name; };
  ran_out_of_memory_ |= macros_.InsertSorted(macro, by_name) == nullptr;
}

void Macros::Undefine(std::string_view name) {
  if (const Macro* macro = Find(name)) macros_.Remove(macro - macros_.begin());
}

Macros::Macro* Macros::Find(std::string_view name) {
  Macro* macro = std::ranges::lower_bound(macros_, name, {}, &Macro::name);
  return macro != macros_.end() && macro->name == name ? macro : nullptr;
}

void Macros::Expand(std::string_view text, Text& out) {
  for (std::string_view token = TakeToken(text); !token.empty();) {
    Macro* macro = IsIdentifier(token) ? Find(token) : nullptr;
    std::string_view arguments;
    if (macro == nullptr || macro->is_expanding ||
        (macro->takes_arguments && !TakeParenthesized(text, arguments))) {
      AppendTokens(token, out);
      token = TakeToken(text);
      continue;
    }
    const Text body = Substitute(*macro, arguments);
    Text expansion;
    macro->is_expanding = true;
    Expand(body, expansion);
    macro->is_expanding = false;
    ran_out_of_memory_ |= body.failed() || expansion.failed();
    // After "#define A B", the text "A(1)" uses the macro B.
    token = PeekToken(text) == "(" ? TakeTrailingMacro(expansion) : "";
    out.Append(expansion);
    if (token.empty()) token = TakeToken(text);
  }
}

std::string_view Macros::TakeTrailingMacro(Text& out) {
  const std::string_view tokens = Trim(out);
  const size_t start = tokens.rfind(' ') + 1;
  const Macro* macro = Find(Tail(tokens, start));
  if (macro == nullptr || !macro->takes_arguments) return "";
  out.Truncate(start);
  return macro->name;
}

Text Macros::Substitute(const Macro& macro, std::string_view arguments) {
  Text result;
  std::string_view body = macro.body;
  bool follows_paste = false;
  bool previous_is_empty = true;
  for (std::string_view token; !(token = TakeToken(body)).empty();) {
    // A string's content cannot change which kernels a program has, so a stringified argument
    // becomes an empty string.
    if (token == "#" && macro.takes_arguments && !TakeToken(body).empty()) token = "\"\"";
    const bool precedes_paste = TakeIf(body, "##");
    Text piece;
    std::string_view argument;
    if (!FindArgument(token, macro.parameters, arguments, argument)) {
      AppendTokens(token, piece);
    } else if (follows_paste || precedes_paste) {
      AppendTokens(argument, piece);
    } else {
      Expand(argument, piece);
    }
    ran_out_of_memory_ |= piece.failed();
    if (follows_paste && !previous_is_empty && !piece.empty() && !result.empty())
      result.Truncate(result.size() - 1);
    result.Append(piece);
    previous_is_empty = piece.empty() && (previous_is_empty || !follows_paste);
    follows_paste = precedes_paste;
  }
  return result;
}

}  // namespace switchyard::fake
