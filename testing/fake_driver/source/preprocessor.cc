#include "testing/fake_driver/source/preprocessor.h"

#include <algorithm>

#include "loader/base/strings.h"
#include "testing/fake_driver/source/expression.h"
#include "testing/fake_driver/source/macros.h"
#include "testing/fake_driver/source/tokens.h"

namespace switchyard::fake {
namespace {

Text JoinContinuedLines(std::string_view source) {
  Text joined;
  while (!source.empty()) {
    std::string_view line = TakeUntil(source, '\n');
    if (EndsWith(line, "\r")) line = Head(line, line.size() - 1);
    const bool continues = EndsWith(line, "\\");
    joined.Append(continues ? Head(line, line.size() - 1) : line);
    if (!continues) joined.Append("\n");
  }
  return joined;
}

Text RemoveComments(std::string_view source) {
  Text clean;
  while (!source.empty()) {
    const size_t plain = source.find_first_of("/\"'");
    clean.Append(Head(source, plain));
    source = Tail(source, plain);
    if (StartsWith(source, "//")) {
      source = Tail(source, source.find('\n'));
    } else if (StartsWith(source, "/*")) {
      source = Tail(Tail(source, source.find("*/", 2)), 2);
      clean.Append(" ");
    } else {
      clean.Append(TakeToken(source));
    }
  }
  return clean;
}

class Preprocessor {
 public:
  explicit Preprocessor(std::span<const Header> headers) : headers_(headers) {}

  void Read(std::string_view source) {
    const Text joined = JoinContinuedLines(source);
    const Text* file = files_.Append(RemoveComments(joined));
    result_.ran_out_of_memory |= joined.failed() || file == nullptr || file->failed();
    if (result_.ran_out_of_memory) return;
    // The arguments of a macro may span lines, so all lines between directives expand together.
    std::string_view pending = *file;
    for (std::string_view rest = pending; !rest.empty();) {
      const size_t size_before = pending.size() - rest.size();
      std::string_view line = TakeUntil(rest, '\n');
      if (!TakeIf(line, "#")) continue;
      Emit(Head(pending, size_before));
      pending = rest;
      const std::string_view name = TakeToken(line);
      if (!FollowCondition(name, line) && IsActive()) FollowDirective(name, line);
    }
    Emit(pending);
  }

  Preprocessed Finish() {
    result_.ran_out_of_memory |=
        macros_.ran_out_of_memory() || result_.code.tokens.failed() || result_.errors.failed();
    // A header that was not read may be what defines a macro that an #error asks for.
    if (result_.code.is_incomplete) result_.errors = {};
    return std::move(result_);
  }

 private:
  // The state of one #if with its #elif and #else branches.
  enum class Branch : uint8_t { kSearching, kActive, kPassed };

  bool IsActive() { return branches_.empty() || branches_.back() == Branch::kActive; }

  void Emit(std::string_view text) {
    if (IsActive()) macros_.Expand(text, result_.code.tokens);
  }

  // False unless `name` is one of the conditional directives.
  bool FollowCondition(std::string_view name, std::string_view rest) {
    if (name == "if" || name == "ifdef" || name == "ifndef") {
      const Branch state = IsActive() ? Branch::kSearching : Branch::kPassed;
      result_.ran_out_of_memory |= branches_.Append(state) == nullptr;
    } else if (name != "elif" && name != "else" && name != "endif") {
      return false;
    }
    if (branches_.empty()) return true;
    if (name == "endif") {
      branches_.RemoveLast();
    } else if (branches_.back() != Branch::kSearching) {
      branches_.back() = Branch::kPassed;
    } else if (name == "else" || Holds(name, rest)) {
      branches_.back() = Branch::kActive;
    }
    return true;
  }

  bool Holds(std::string_view directive, std::string_view condition) {
    if (EndsWith(directive, "def"))
      return macros_.IsDefined(PeekToken(condition)) == (directive == "ifdef");
    Text resolved;
    for (std::string_view token; !(token = TakeToken(condition)).empty();) {
      if (token == "defined") {
        std::string_view operand;
        if (!TakeParenthesized(condition, operand)) operand = TakeToken(condition);
        token = macros_.IsDefined(PeekToken(operand)) ? "1" : "0";
      }
      resolved.AppendFormat("{} ", {token});
    }
    Text expanded;
    macros_.Expand(resolved, expanded);
    int64_t value = 0;
    if (Evaluate(expanded, value)) return value != 0;
    result_.code.is_incomplete = true;
    return false;
  }

  void FollowDirective(std::string_view name, std::string_view rest) {
    if (name == "define") macros_.Define(rest);
    if (name == "undef") macros_.Undefine(PeekToken(rest));
    if (name == "error") result_.errors.AppendFormat("error: {}\n", {Trim(rest)});
    if (name == "include") Include(Trim(rest));
  }

  void Include(std::string_view quoted) {
    constexpr int kDeepestInclude = 16;
    const std::string_view name = Tail(Head(quoted, quoted.size() - 1), 1);
    const auto header = std::ranges::find(headers_, name, &Header::name);
    if (header == headers_.end() || depth_ == kDeepestInclude) {
      result_.code.is_incomplete = true;
      return;
    }
    ++depth_;
    Read(header->source);
    --depth_;
  }

  std::span<const Header> headers_;
  Vector<Text> files_;  // The macros point into these.
  Macros macros_;
  Vector<Branch> branches_;
  int depth_ = 0;
  Preprocessed result_;
};

}  // namespace

Preprocessed Preprocess(std::string_view predefined, std::string_view source,
                        std::span<const Header> headers) {
  Preprocessor preprocessor(headers);
  preprocessor.Read(predefined);
  preprocessor.Read(source);
  return preprocessor.Finish();
}

}  // namespace switchyard::fake
