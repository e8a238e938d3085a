// A correct program behaves the same with each layer as without it, and the check layer finds
// nothing in the program.

#include "tests/layers/layered.h"

namespace switchyard::test {
namespace {

class Harmless : public Layered, public testing::WithParamInterface<std::string> {};

TEST_P(Harmless, TheProgramSeesNoDifference) {
  const Result plain = RunAlone(GetParam());
  ASSERT_EQ(plain.status, 0) << plain.err;
  ASSERT_THAT(plain.out, testing::AllOf(Not(IsEmpty()), Not(HasSubstr("destroyed 0"))));

  const Result traced = Doctor({"trace"}, GetParam());
  EXPECT_EQ(traced.status, 0);
  EXPECT_EQ(traced.out, plain.out);
  EXPECT_THAT(traced.err,
              testing::AllOf(HasSubstr("clReleaseContext"), Not(HasSubstr("Never re"))));

  for (const Strings& options : {Strings{}, Strings{"--bounds"}}) {
    const Result checked = Check(GetParam(), options);
    EXPECT_EQ(checked.status, 0);
    EXPECT_EQ(checked.out, plain.out);
    EXPECT_THAT(checked.err, testing::EndsWith("cldoctor check: 0 errors and 0 warnings\n"));
  }
}

INSTANTIATE_TEST_SUITE_P(
    , Harmless,
    testing::Values("release_queue_then_wait", "destructor_after_write", "release_in_callback",
                    "call_from_callback", "count_pending=100", "handles_from_queries",
                    "object_from_driver", "questions", "reuse_host_memory", "read_while_mapped",
                    "look_for_padding", "threads", "one_kernel"),
    [](const auto& info) { return info.param.substr(0, info.param.find('=')); });

}  // namespace
}  // namespace switchyard::test
