// Each faulty program gets one finding, of the right rule, on the right line.

#include "absl/strings/match.h"
#include "tests/layers/layered.h"

namespace switchyard::test {
namespace {

struct Mistake {
  std::string program;
  std::string rule;
  std::string message;  // A regular expression.
  std::string option;
  std::string not_on;  // Drivers on which nothing goes wrong.
  std::string status;  // What the program must get from a call that is kept from the driver.
};

void PrintTo(const Mistake& mistake, std::ostream* out) { *out << mistake.program; }

// The fake driver runs no kernels, and Rusticl 22.3 checks less than the others.
const Mistake kMistakes[] = {
    {"unset_argument", "unset-argument", R"(^argument 1 \(int height\) was never set$)"},
    {"argument_index", "argument-index", "is 2, and the kernel has 2 arguments"},
    {"argument_size", "argument-size", R"(\(int height\) takes 4 bytes, and arg_size is 8)"},
    {"size_of_data", "argument-size", "takes a cl_mem, so arg_size must be [48], and is 256"},
    {"local_with_value", "argument-value", "is local memory, so arg_value must be NULL"},
    {"kernel_name", "kernel-name", R"(no kernel "Scrach". Did you mean "scratch")"},
    {"kernel_name_far_off", "kernel-name", "It has fill, add, scratch"},
    {"never_built", "program-not-built", "has not been built"},
    {"failed_build", "build-failure", "did not build for "},
    {"failed_build_with_callback", "build-failure", "did not build for "},
    {"rebuild", "program-in-use", "this one has 1"},
    {"no_source", "missing-value", R"(strings.0. is NULL)"},
    {"no_dimensions", "work-dimensions", "work_dim is 0"},
    {"uneven_groups", "work-group-size",
     "is 60, which is not a multiple of .*, 16. The next multiple is 64"},
    {"huge_group", "work-group-size",
     R"(is 1048576, and the limit is [0-9]+ \(CL_DEVICE_MAX_WORK)"},
    {"required_group", "work-group-size",
     "is 4, and the kernel's reqd_work_group_size is 8 x 1 x 1"},
    {"local_memory", "local-memory",
     "needs 1073741824 bytes of local memory, and the device has [0-9]+", "--ignore=crash"},
    {"empty_buffer", "buffer-size", "size is 0"},
    {"huge_buffer", "buffer-size", R"(and the limit is [0-9]+ \(CL_DEVICE_MAX_MEM_ALLOC_SIZE)"},
    {"pointer_without_flag", "host-pointer", "host_ptr is given"},
    {"flag_without_pointer", "host-pointer", "CL_MEM_COPY_HOST_PTR, and host_ptr is NULL"},
    {"clashing_flags", "memory-flags", "CL_MEM_WRITE_ONLY . CL_MEM_READ_ONLY, which exclude"},
    {"long_sub_buffer", "out-of-range", "260 bytes from offset 0 .* has 256 bytes"},
    {"long_sub_buffer", "out-of-range", "260 bytes from offset 0 .* has 256 bytes", "--bounds"},
    {"misaligned_sub_buffer", "misaligned", "origin is 4, and must be a multiple of [0-9]+", "",
     "rusticl"},
    {"long_read", "out-of-range", "256 bytes from offset 8 .* has 256 bytes"},
    {"long_read", "out-of-range", "256 bytes from offset 8 .* has 256 bytes", "--bounds"},
    {"long_copy", "out-of-range", "end of dst_buffer, which has 16 bytes"},
    {"long_rectangle", "out-of-range", "320 bytes from offset 0"},
    {"long_rectangle", "out-of-range", "320 bytes from offset 0", "--bounds"},
    {"overlapping_copy", "overlapping-copy", "src_offset is 0, dst_offset is 16 and size is 32"},
    {"closed_to_host", "host-access", "created with CL_MEM_HOST_NO_ACCESS"},
    {"uneven_fill", "misaligned", "size is 30, and must be a multiple of pattern_size, 4"},
    {"null_source", "missing-value", "ptr is NULL"},
    {"wrong_unmap", "not-mapped", "is not a pointer that mapping this buffer has returned"},
    {"image_format", "image-format",
     "no format CL_RGB with CL_FLOAT. With CL_FLOAT it has .*CL_RGBA"},
    {"wide_image", "image-size", "image_width is 16777216, and the limit is [0-9]+"},
    {"outside_image", "out-of-range", R"(region.1. is 5, .* 8 x 4 x 1 pixels)"},
    {"flat_region", "out-of-range", "region is 8 x 4 x 0"},
    {"short_pitch", "pitch", "row_pitch is 8, and a row of the region has 32 bytes"},
    {"buffer_as_image", "wrong-object-type", "`image` is a buffer"},
    {"wait_list", "wait-list", "is 2, and event_wait_list is NULL"},
    {"no_profiling", "no-profiling", "without CL_QUEUE_PROFILING_ENABLE", "", "rusticl"},
    {"user_event_set_twice", "user-event", "only once"},
    {"failed_event", "failed-command", "has failed, with status CL_OUT_OF_RESOURCES"},
    {"small_answer", "query-size",
     "CL_DEVICE_GLOBAL_MEM_SIZE takes 8 bytes, and param_value_size is 4"},
    {"bits_as_properties", "properties", "the key 0x2, which is not a property"},
    {"no_devices", "missing-value", "needs a device"},
    {"no_rule", "failed-call",
     "failed with CL_INVALID_VALUE: command_queue = a command queue, num_mem_objects = 1, .*flags "
     "= 0x10 . 0x20"},

    {"released_buffer", "released-object", "^this buffer was released$", "", "", "-38"},
    {"released_twice", "released-object", "^this buffer was released already$"},
    {"released_argument", "released-object", "^this buffer was released$", "", "", "-38"},
    {"released_before_launch", "released-object",
     R"(argument 0 \(int. out\) is a buffer that was released)", "", "", "-52"},
    {"released_event", "released-object", R"(the event in event_wait_list.1. was released)", "", "",
     "-57"},
    {"null_release", "null-handle", "this kernel is NULL", "", "", "-48"},
    {"made_up_queue", "invalid-handle", "0xdead0, is not a handle", "", "", "-36"},
    {"address_of_handle", "invalid-handle", "the address of a handle"},
    {"wrong_type", "wrong-object-type", "is a context"},
    {"host_pointer_as_buffer", "invalid-handle", "takes a cl_mem, and 0x[0-9a-f]+ is not a handle",
     "", "", "-38"},
    {"handle_as_value", "argument-value", "the buffer itself", "", "", "-38"},
    {"number_as_value", "argument-value", "the number 42", "", "", "-50"},
    {"image_as_buffer", "argument-value", "takes a buffer, and this is an image"},
    {"two_contexts", "mixed-contexts",
     "the buffer and the command queue belong to different contexts"},
    {"argument_of_other_context", "mixed-contexts", "the buffer and the kernel belong"},
    {"writes_mapped", "mapped-buffer", "writes argument 0 .* mapped for reading"},
    {"reads_mapped", "mapped-buffer", "uses argument 1 .* mapped for writing"},
    {"changed_source", "host-memory-changed", "the host memory changed"},
    {"reused_source", "host-memory-changed", "the host memory changed"},
    {"past_end", "out-of-bounds", "up to 12 bytes past the end of argument 0 .* index 66, of 64",
     "--bounds", "fake"},
    {"past_end_of_closed_buffer", "out-of-bounds", "up to 4 bytes past", "--bounds", "fake"},
    {"crash_in_call", "crash", "crashed with (signal 11|exception 0xc0000005)"},
    {"crash_in_kernel", "crash", "a kernel that accesses memory outside its buffers", "", "fake"},
    {"waits_for_user_event", "hang", "has been in this call for [0-9]+ s",
     "--timeout=" + kHangTimeout},
    {"endless_kernel", "hang", "has been in this call", "--timeout=" + kHangTimeout,
     "fake rusticl"},
};

class Rules : public Layered, public testing::WithParamInterface<Mistake> {};

TEST_P(Rules, NameTheFaultAndItsLine) {
  const Mistake& mistake = GetParam();
  if (absl::StrContains(mistake.not_on, Driver()))
    GTEST_SKIP() << "does not apply: nothing goes wrong on this driver";
  // A first build must not count against the timeout.
  if (mistake.rule == "hang") Check("one_kernel");
  Strings options = {"--ignore=leak"};
  if (!mistake.option.empty()) options.push_back(mistake.option);
  const Result result = Check(mistake.program, options);

  const std::vector<Json> findings = Findings();
  ASSERT_EQ(findings.size(), 1U) << result.err;
  EXPECT_THAT(findings[0].Texts({"rule", "severity", "follows_earlier_failure"}),
              ElementsAre(mistake.rule, "error", "false"));
  EXPECT_THAT(findings[0].Text("message"), ContainsRegex(mistake.message));
  EXPECT_THAT(Marks(result, "fault"), ElementsAre(LineOf(findings[0])));
  Strings noted;
  for (const Json& note : findings[0].Select("notes/*")) noted.push_back(LineOf(note));
  Strings expected_notes = Marks(result, "note");
  // For a clSetKernelArg that succeeds, the layer keeps only its direct caller. A sanitized loader
  // makes no tail call, so that caller is the loader, and the second note has no line.
  if (Kind() == "sanitized" && mistake.program == "released_before_launch")
    expected_notes.erase(expected_notes.begin() + 1);
  EXPECT_THAT(noted, testing::IsSupersetOf(expected_notes));
  if (!mistake.status.empty()) {
    EXPECT_THAT(Marks(result, "status"), ElementsAre(mistake.status));
  }

  EXPECT_THAT(result.err, HasSubstr("[" + mistake.rule + "]\n"));
  if (mistake.rule == "crash" || mistake.option == "--ignore=crash") {
    EXPECT_NE(result.status, 0);
  } else {
    EXPECT_EQ(result.status, mistake.rule == "hang" ? 124 : 1);
  }
  EXPECT_THAT(ProcessesLeft(), IsEmpty());
}

INSTANTIATE_TEST_SUITE_P(, Rules, testing::ValuesIn(kMistakes), [](const auto& info) {
  return info.param.program + (info.param.option == "--bounds" ? "_with_bounds" : "");
});

using Reports = Layered;

TEST_F(Reports, AFailedBuildHasItsLogAndOptions) {
  const Result result = Check("failed_build");
  EXPECT_THAT(Findings().at(0).Text("log"), HasSubstr("out of cheese"));
  EXPECT_THAT(result.err, ContainsRegex("\n    [|] [^\n]*out of cheese"));
  EXPECT_THAT(Findings().at(0).Text("message"), testing::EndsWith("with the options \"-DSIZE=3\""));
}

TEST_F(Reports, AFailureThatFollowsFromAnotherSaysSo) {
  const Result result = Check("chain");
  const Strings lines = Marks(result, "fault");
  Strings seen;
  for (const Json& finding : Findings()) {
    const bool follows = finding.Text("follows_earlier_failure") == "true";
    seen.push_back(LineOf(finding) + (follows ? " after " + LineOf(finding.First("notes/0")) : ""));
  }
  ASSERT_EQ(lines.size(), 5U);
  EXPECT_THAT(
      seen, ElementsAre(lines[0], lines[1] + " after " + lines[0], lines[2] + " after " + lines[1],
                        lines[3], lines[4] + " after " + lines[3]));
  EXPECT_THAT(result.err, HasSubstr("5 errors (3 following from an earlier failure)"));
}

TEST_F(Reports, ARepeatIsPrintedOnceAndCounted) {
  const Result result = Check("repeated");
  ASSERT_EQ(Findings().size(), 1U);
  EXPECT_EQ(Findings()[0].Text("count"), "3000");
  EXPECT_EQ(result.err.find("error:"), result.err.rfind("error:"));
  EXPECT_THAT(result.err, HasSubstr("this happened 3000 times"));
}

TEST_F(Reports, ALeakIsOnlyAWarning) {
  const Result result = Check("leak", {});
  EXPECT_EQ(result.status, 0);
  ASSERT_EQ(Findings().size(), 1U);
  EXPECT_THAT(
      Findings()[0].Texts({"rule", "severity", "message"}),
      ElementsAre("leak", "warning", "3 buffers (768 bytes) created here were never released"));
  EXPECT_THAT(Marks(result, "fault"), testing::Contains(LineOf(Findings()[0])));
}

}  // namespace
}  // namespace switchyard::test
