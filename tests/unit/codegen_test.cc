#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "loader/codegen/khronos_reader.h"
#include "loader/codegen/project_reader.h"

namespace switchyard::codegen {
namespace {

auto Refused(const char* reason) {
  return testing::ThrowsMessage<RegistryError>(testing::HasSubstr(reason));
}

TEST(ProjectRegistry, ReadsHoweverItWasSaved) {
  const Registry registry = ReadProjectRegistry(
      "\xEF\xBB\xBFhandle cl_mem E\r\nwide flags # note\r\n\r\n slot  0\tcl_int f 1.2 \r\ncl_mem  "
      "m\r\n\tflags a\r\n flags *b \r\n");
  const Function& function = registry.functions.at(0);
  EXPECT_EQ(function.since, (Version{1, 2}));
  EXPECT_EQ(function.parameters.at(2).declaration, "flags* b");
  EXPECT_EQ(registry.StackBytes(function), 16);
}

TEST(ProjectRegistry, FaultsAreNamed) {
  const std::pair<const char*, const char*> cases[] = {
      {"", "no slots"},
      {"\nslot 1 int f 1.0", "line 2: expected slot 0, not 1"},
      {"slot 0 int f one", "\"one\" is not a version"},
      {"slot 0 int f 1.0 costum", "unknown tag costum"},
      {"slot 0 int f 1.0\n int", "line 2: \" int\" needs a type and a name"},
      {"slot 0 int f 1.0\n int x", "f needs a handle first"},
      {"slot 0 int f 1.0 custom\nslot 1 int f 1.0 custom", "f has two slots"},
      {"slot 0 int f 1.0 custom\nslotless int g\n int x", "g needs a platform first"},
      {"slotless int g custom", "line 1: expected: slotless RESULT NAME"},
  };
  for (const auto& [text, reason] : cases)
    EXPECT_THAT([&] { ReadProjectRegistry(text); }, Refused(reason));
}

TEST(ProjectRegistry, ANulByteIsNamed) {
  EXPECT_THAT([] { ReadProjectRegistry({"slot 0 n \0 1.0", 14}); }, Refused("not UTF-8 text"));
}

TEST(KhronosRegistry, GivesSignaturesVersionsAndWideTypes) {
  const std::string start = R"(<registry><types>
    <type>typedef <type>cl_ulong</type> <name>bits</name>;</type>
    <type>typedef <type>bits</type> <name>flags</name>;</type>
    <type>typedef <type>bits</type>* <name>pointer</name>;</type></types>
    <commands><command suffix="CL_API_SUFFIX__VERSION_2_2_DEPRECATED">
      <proto><type>void</type>* <name>f</name></proto>
      <param><type>flags</type> <name>a</name></param><param><type>pointer</type> <name>b</name></param>
    </command></commands><feature number="2.1"><require><command name="f"/>)";
  const std::string end = "</require></feature></registry>";
  Registry registry = ReadProjectRegistry("slot 0 int f 1.0 custom");
  ApplyKhronosRegistry(start + end, registry);
  EXPECT_EQ(registry.functions[0].result, "void*");
  EXPECT_EQ(registry.functions[0].since, (Version{2, 1}));
  EXPECT_EQ(registry.StackBytes(registry.functions[0]), 12);
  EXPECT_THAT([&] { ApplyKhronosRegistry(start + R"(<command name="clNew"/>)" + end, registry); },
              Refused("lacks these core commands: clNew"));
  EXPECT_THAT([&] { ApplyKhronosRegistry(start, registry); }, Refused("byte "));
}

}  // namespace
}  // namespace switchyard::codegen
