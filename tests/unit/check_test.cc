// Tests what the check layer's rules work out from text alone.

#include "gtest/gtest.h"
#include "tools/check/events/rules.h"
#include "tools/check/text/kernel_source.h"
#include "tools/check/text/spelling.h"

namespace switchyard::check {
namespace {

bool BodyOnlyReads(const std::string& body) {
  return OnlyReads(
      "void k(global int* a);\nkernel void other(global int* a) { a[0] = 1; }\n"
      "kernel void k(global int* a, global int* b) {" +
          body + "} void f() { a[0]++; }",
      "k", "a");
}

TEST(KernelSource, AReadOfAnElementIsNoWrite) {
  for (const char* body :
       {"", "b[0] = a[0];", "b[a[b[1]]] += f(a[1].x);", "if (a[0] == 1 && a[1] <= 2) { b[0]--; }",
        "/* a[0] = 1; */ b[0] = a [0]; // a[0] = 2;\n", "int aa = a[0] >= 1; aa = 2;"}) {
    EXPECT_TRUE(BodyOnlyReads(body)) << body;
  }
}

TEST(KernelSource, AnyOtherUseMayBeAWrite) {
  for (const char* body :
       {"a[0] = 1;", "{ } a[b[0]] <<= 1;", "a[0].x -= 1;", "++a[0];", "(a[0])--;", "*a = 1;",
        "atomic_inc(&a[0]);", "f(a);", "a[0][1] = 1;", "b = a + 1;", "/* never closed"}) {
    EXPECT_FALSE(BodyOnlyReads(body)) << body;
  }
  EXPECT_FALSE(OnlyReads("", "k", "a"));
}

TEST(KernelSource, BuiltInTypesHaveSizes) {
  EXPECT_EQ(SizeOfType("uchar"), 1U);
  EXPECT_EQ(SizeOfType("unsigned int"), 4U);
  EXPECT_EQ(SizeOfType("float3"), 16U);
  EXPECT_EQ(SizeOfType("double16"), 128U);
  for (const char* other : {"", "int*", "int32_t", "interval", "float5", "struct point"})
    EXPECT_EQ(SizeOfType(other), 0U) << other;
}

TEST(Spelling, OnlyANearNameIsOffered) {
  EXPECT_EQ(NearestName("vector_add", "scale;vectorAdd;vector_sub", ';'), "vectorAdd");
  EXPECT_EQ(NearestName("BLUR", "slur;blur", ';'), "blur");
  EXPECT_EQ(NearestName("reduce", "scale;blur", ';'), "");
  EXPECT_EQ(NearestName(std::string(1000, 'a'), "", ';'), "");
}

TEST(Rules, EachNameLeadsBackToItsRule) {
  for (size_t index = 0; index < kRuleCount; ++index)
    EXPECT_EQ(FindRule(kRuleNames[index]), static_cast<Rule>(index));
  EXPECT_EQ(NameOf(Rule::kUnsetArgument), "unset-argument");
  EXPECT_EQ(NameOf(Rule::kLeak), "leak");
}

}  // namespace
}  // namespace switchyard::check
