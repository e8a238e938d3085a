#include <cstdint>

#include "gtest/gtest.h"
#include "loader/base/strings.h"

namespace switchyard {
namespace {

std::string Shown(std::string_view text) {
  Text out;
  AppendPrintable(text, out);
  return std::string(out.view());
}

TEST(Format, NumbersAtEveryEdge) {
  EXPECT_EQ(Format("{} {} {} {} {} {}", {0, 9, 10, -1001, INT64_MAX, INT64_MIN}).view(),
            "0 9 10 -1001 9223372036854775807 -9223372036854775808");
}

TEST(Format, OnlyThePatternsOwnPairsOfBracesArePlaceholders) {
  EXPECT_EQ(Format("{{}|{}} 5%", {"{}%s", std::string_view()}).view(), "{{}%s|} 5%");
}

template <size_t kCount>
concept TwoPlaceholdersTake =
    requires { typename std::bool_constant<Pattern<kCount>("{} {}").text != nullptr>; };

static_assert(!TwoPlaceholdersTake<1> && TwoPlaceholdersTake<2> && !TwoPlaceholdersTake<3>);

TEST(Printable, KeepsEveryScriptAndEscapesTheRest) {
  EXPECT_EQ(Shown("é 驱动 🚂"), "é 驱动 🚂");
  EXPECT_EQ(Shown("\n\x7F\xC2\x9B"), R"(\x0a\x7f\xc2\x9b)");
  // Overlong, a surrogate, past the last code point, and cut short.
  EXPECT_EQ(Shown("\xC0\xAF \xED\xA0\x80 \xF4\x90\x80\x80 \xE9\xA9"),
            R"(\xc0\xaf \xed\xa0\x80 \xf4\x90\x80\x80 \xe9\xa9)");
}

}  // namespace
}  // namespace switchyard
