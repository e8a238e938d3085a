// A Windows program that one toolchain builds must work with the DLL that the other toolchain
// builds.

#include "tests/fixture/machine.h"

namespace switchyard::test {
namespace {

using Toolchains = Machine;

TEST_F(Toolchains, AProgramRunsAgainstTheOtherToolchainsDll) {
  const bool is_mingw = OwnVariable("SUBJECT_FOLDER").starts_with("tests/mingw");
  const std::string other = (is_mingw ? "../windows" : "../mingw") + Kind().substr(4);
  Copy(Built(other + "/OpenCL.dll"), LoaderFile());
  ASSERT_NE(ReadFile(Path(LoaderFile())), ReadFile(Built("OpenCL.dll")));
  Install("a", {"icd2"});
  EXPECT_EQ(RunBuilt("caller", {"full"}).out, "150 functions, 124 exported, 0 failures\n");
}

}  // namespace
}  // namespace switchyard::test
