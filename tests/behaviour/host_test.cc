// Cases that need this machine's own glibc, kernel and ocl-icd.

#include <sys/stat.h>
#include <unistd.h>

#include "tests/fixture/machine.h"

namespace switchyard::test {
namespace {

using Host = Machine;

constexpr uid_t kNobody = 65534;

TEST_F(Host, AnyOneAllocationMayFail) {
  Install("a", {"gpus=1"});
  Install("b", {"icd2", "platforms=2"});
  Install("filtered", {"on_load=crash"});
  Write("vendors/bad.icd", "gone");
  Write("home/.config/OpenCL/vendors/c.icd", Mock("c"));
  UseDefaultPlaces();
  Set("OCL_ICD_ADD_VENDORS", Native("vendors"));
  UseSettingsFiles();
  Set("OCL_ICD_DRIVERS_DISABLE", "none");
  Write(UserSettings(), "bad line\n[probe]\nOCL_ICD_DRIVERS_DISABLE = filtered.icd\n");
  Set("OPENCL_LAYERS", Layer("l", {"quiet"}));
  Set("LD_PRELOAD", std::filesystem::absolute(OwnVariable("FAILING_MALLOC")));
  for (const char* log : {"off", "debug"}) {
    Set("OCL_ICD_LOG", log);
    int number = 0;
    Result result;
    do {
      result = RunBuilt("probe", {"fail_allocation=" + std::to_string(++number), "finish"});
      ASSERT_EQ(result.status, 0) << "allocation " << number << "\n" << result.err;
      ASSERT_THAT(result.out, Not(HasSubstr("error"))) << "allocation " << number;
    } while (result.out.starts_with("one failed"));
    EXPECT_GT(number, 40);
    EXPECT_EQ(result.out, "none failed\na: clFinish\nb0: clFinish\nb1: clFinish\nc: clFinish\n");
  }
}

TEST_F(Host, AFailedAllocationNeverShowsAHiddenDevice) {
  Install("a", {"gpus=2", "cpus=1", "named_devices"});
  Set("OCL_ICD_DEVICES", "!*gpu*");
  Set("LD_PRELOAD", std::filesystem::absolute(OwnVariable("FAILING_MALLOC")));
  std::string out = "one failed";
  for (int number = 1; out.starts_with("one failed"); ++number) {
    out = RunBuilt("probe", {"fail_allocation=" + std::to_string(number), "devices"}).out;
    ASSERT_THAT(out, Not(HasSubstr("gpu"))) << "allocation " << number;
  }
  EXPECT_EQ(out, "none failed\na-cpu0\n");
}

TEST_F(Host, AnotherLoaderIsSkippedWithoutBeingStarted) {
  Install("good", {"icd2"});
  Write("vendors/other.icd", OwnVariable("SWITCHYARD_PACKAGES") + "/pocl7/lib/libOpenCL.so.1");
  // Both loaders obey this variable, so ocl-icd would also write to stderr if it were started.
  Set("OCL_ICD_DEBUG", "15");
  const Result result = RunBuilt("probe", {"finish"});
  EXPECT_EQ(result.out, "good: clFinish\n");
  EXPECT_THAT(result.err, HasSubstr("not_a_driver: it is an ICD loader"));
  EXPECT_THAT(Lines(result.err), ::testing::Each(::testing::StartsWith("switchyard: ")));
}

TEST_F(Host, APreloadedLibraryDoesNotReplaceTheLoadersOwnAddresses) {
  Set("LD_PRELOAD", OwnVariable("SWITCHYARD_PACKAGES") + "/pocl7/lib/libOpenCL.so.1");
  EXPECT_THAT(Probe({"lookup=clCreateFromGLBuffer"}), ElementsAre("loader"));
}

TEST_F(Host, APrefixFolderWithAnotherOwnerIsIgnored) {
  if (geteuid() != 0) GTEST_SKIP() << "needs root: to give a folder away";
  UseDefaultPlaces();
  Write("prefix/etc/OpenCL/vendors/a.icd", Mock("planted"));
  EXPECT_EQ(Platforms(), "planted");
  ASSERT_EQ(chown(Path("prefix/etc/OpenCL/vendors").c_str(), kNobody, kNobody), 0);
  EXPECT_EQ(Platforms(), "error -1001");
  EXPECT_THAT(Log("warn"), HasSubstr("its owner is not the loader's"));
}

TEST_F(Host, APrefixFolderBehindAnotherUsersLinkIsIgnored) {
  if (geteuid() != 0) GTEST_SKIP() << "needs root: to give a link away";
  UseDefaultPlaces();
  Write("elsewhere/OpenCL/vendors/a.icd", Mock("planted"));
  for (const std::string link : {"etc", "etc/OpenCL", "etc/OpenCL/vendors"}) {
    std::filesystem::remove_all(Path("prefix/etc"));
    std::filesystem::create_directories(Path("prefix/" + link).parent_path());
    std::filesystem::create_directory_symlink(Path("elsewhere" + link.substr(3)),
                                              Path("prefix/" + link));
    EXPECT_EQ(Platforms(), "planted");
    ASSERT_EQ(lchown(Path("prefix/" + link).c_str(), kNobody, kNobody), 0);
    EXPECT_EQ(Platforms(), "error -1001") << link;
    EXPECT_THAT(Log("warn"), HasSubstr("has another owner than the loader"));
  }
}

TEST_F(Host, APrefixFolderThatAllMayWriteIsIgnoredUnlessTheLoaderIsSoToo) {
  UseDefaultPlaces();
  Write("prefix/etc/OpenCL/vendors/a.icd", Mock("planted"));
  ASSERT_EQ(chmod(Path("prefix/etc/OpenCL/vendors").c_str(), 01777), 0);
  EXPECT_EQ(Platforms(), "error -1001");
  EXPECT_THAT(Log("warn"), HasSubstr("all users may write it"));
  ASSERT_EQ(chmod(Path(LoaderFile()).c_str(), 0777), 0);
  EXPECT_EQ(Platforms(), "planted");
}

TEST_F(Host, APrefixSettingsFileWithAnotherOwnerIsIgnored) {
  if (geteuid() != 0) GTEST_SKIP() << "needs root: to give a file away";
  UseSettingsFiles();
  Write(PrefixSettings(), "OCL_ICD_FILENAMES = " + Mock("planted"));
  EXPECT_EQ(Platforms(), "planted");
  ASSERT_EQ(chown(Path(PrefixSettings()).c_str(), kNobody, kNobody), 0);
  EXPECT_EQ(Platforms(), "error -1001");
  EXPECT_THAT(Log("error"), HasSubstr("switchyard.conf: not read: its owner is not the loader's"));
}

TEST_F(Host, ASectionMatchesTheRealFileALinkOrAScript) {
  SKIP_ON_PLAIN_POSIX("knows only the name that a program was started by");
  UseSettingsFiles();
  Install("a");
  Install("b");
  Copy(Built("probe"), "bin/editor-4.2");
  std::filesystem::create_symlink("editor-4.2", Path("bin/editor"));
  // The probe takes the script's path as the argument of a step.
  std::filesystem::create_directory(Path("say=."));
  Write("say=./render.py", "#!" + Native("bin/editor") + " platforms\n");
  ASSERT_EQ(chmod(Path("say=./render.py").c_str(), 0755), 0);
  for (const std::string section : {"editor", "editor-4.2", "render.py", "other"}) {
    Write(UserSettings(), "[" + section + "]\nOCL_ICD_DRIVERS_DISABLE = a\n");
    EXPECT_EQ(Lines(RunOnHost({"say=./render.py"}).out).at(0), section == "other" ? "a b" : "b");
  }
}

TEST_F(Host, ASetUidProgramIgnoresEveryVariableAndTheUsersFolder) {
  if (geteuid() != 0) GTEST_SKIP() << "needs root: to make a program set-uid to another user";
  UseDefaultPlaces();
  Write("prefix/etc/OpenCL/vendors/a.icd", Mock("trusted"));
  Write("home/.config/OpenCL/vendors/a.icd", Mock("user", {"talk"}));
  Copy(Built("probe"), "setuid");
  ASSERT_EQ(RunOnHost({"chmod", "-R", "a+rX", "."}).status, 0);
  ASSERT_EQ(chown(Path("setuid").c_str(), kNobody, kNobody), 0);
  ASSERT_EQ(chmod(Path("setuid").c_str(), 04755), 0);
  EXPECT_THAT(RunBuilt("probe", {"platforms"}).out, HasSubstr("user: loaded"));
  const Result expected = Run("setuid", {"platforms", "default"});
  // In a privileged process the plain POSIX loader cannot be sure of its prefix, so it does not
  // read the prefix.
  ASSERT_EQ(expected.out.find("trusted") == std::string::npos, IsPlainPosix()) << expected.out;
  ASSERT_THAT(expected.out, Not(HasSubstr("user")));

  Install("variable", {"talk"});
  Write("layers/a.lay", Layer("folder", {"talk"}));
  const Environment hostile = {{"OCL_ICD_FILENAMES", Mock("named", {"talk"})},
                               {"OCL_ICD_ADD_VENDORS", Native("vendors")},
                               {"OCL_ICD_VENDORS", Native("vendors")},
                               {"OPENCL_VENDOR_PATH", Native("vendors")},
                               {"OPENCL_LAYERS", Layer("listed", {"talk"})},
                               {"OPENCL_LAYER_PATH", Native("layers")},
                               {"XDG_CONFIG_HOME", Native("home/.config")},
                               {"OCL_ICD_DRIVERS_SELECT", "nothing"},
                               {"OCL_ICD_DRIVERS_DISABLE", "*"},
                               {"OCL_ICD_DEFAULT_PLATFORM", "99"},
                               {"OCL_ICD_PLATFORM_SORT", "none"},
                               {"OCL_ICD_LOG", "debug"}};
  for (const auto& [name, value] : hostile) Set(name, value);
  const Result result = Run("setuid", {"platforms", "default"});
  EXPECT_EQ(result.out, expected.out);
  EXPECT_THAT(result.err, Not(HasSubstr("switchyard:")));
}

}  // namespace
}  // namespace switchyard::test
