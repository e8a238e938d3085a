// Settings files: their sources, sections and syntax.

#include "tests/fixture/machine.h"

namespace switchyard::test {
namespace {

using ::testing::AllOf;
using namespace std::string_literals;

class SettingsFile : public Machine {
 protected:
  void SetUp() override {
    UseSettingsFiles();
    for (const char* name : {"a", "b", "c", "d"}) Install(name);
  }

  std::string PlatformsWith(const std::string& content) {
    Write(UserSettings(), content);
    return Platforms();
  }

  std::string PlatformsIn(const std::string& program) {
    Copy(Built(ProgramFile("probe")), "prefix/bin/" + ProgramFile(program));
    return Lines(Run("prefix/bin/" + ProgramFile(program), {"platforms"}).out).at(0);
  }

  static std::string Utf16(const std::string& text) {
    std::string wide;
    for (const char letter : text) wide += {letter, '\0'};
    return wide;
  }
};

TEST_F(SettingsFile, TheNearestSourceWins) {
  Write(PrefixSettings(), "[probe]\nOCL_ICD_DRIVERS_SELECT = c\n");
  EXPECT_EQ(Platforms(), "c");
  EXPECT_EQ(PlatformsWith("OCL_ICD_DRIVERS_SELECT = b\n"), "b");
  EXPECT_THAT(Log(), ContainsRegex("SELECT=b \\(from .*switchyard.conf:1\\)"));
  Set("OCL_ICD_DRIVERS_SELECT", "a");
  EXPECT_EQ(Platforms(), "a");
  Set("OCL_ICD_DRIVERS_SELECT", "");
  EXPECT_EQ(Platforms(), "a b c d");
}

TEST_F(SettingsFile, DisableListsAddUp) {
  Write(PrefixSettings(), "OCL_ICD_DRIVERS_DISABLE = a\n");
  Set("OCL_ICD_DRIVERS_DISABLE", "");
  EXPECT_EQ(PlatformsWith("OCL_ICD_DRIVERS_DISABLE = b\n[probe]\nOCL_ICD_DRIVERS_DISABLE=c"), "d");
  Set("OCL_ICD_DRIVERS_DISABLE", "d");
  EXPECT_EQ(Platforms(), "error -1001");
}

TEST_F(SettingsFile, ASectionIsForItsProgramsAndBeatsTheTop) {
  Write(
      UserSettings(),
      "OCL_ICD_DRIVERS_SELECT = a\n[EDITOR]\nOCL_ICD_DRIVERS_SELECT = b\n"
      "[view*, other]\nOCL_ICD_DRIVERS_SELECT = c\n[*/bin/viewer2*]\nOCL_ICD_DRIVERS_SELECT = d\n");
  EXPECT_EQ(PlatformsIn("editors"), "a");
  EXPECT_EQ(PlatformsIn("editor"), "b");
  EXPECT_EQ(PlatformsIn("viewer"), "c");
  // The plain POSIX loader knows a program's name, but not the program's folder.
  EXPECT_EQ(PlatformsIn("viewer2"), IsPlainPosix() ? "c" : "d");
}

TEST_F(SettingsFile, OneNamedFileReplacesAllAndAnEmptyNameMeansNone) {
  Write(PrefixSettings(), "OCL_ICD_DRIVERS_DISABLE = a\n");
  Write(UserSettings(), "OCL_ICD_DRIVERS_DISABLE = b\n");
  Write("job.conf", "OCL_ICD_DRIVERS_DISABLE = c\n");
  Set("OCL_ICD_SETTINGS", Native("job.conf"));
  EXPECT_EQ(Platforms(), "a b d");
  Set("OCL_ICD_SETTINGS", "");
  EXPECT_EQ(Platforms(), "a b c d");
  Set("OCL_ICD_SETTINGS", Native("gone.conf"));
  EXPECT_THAT(Log("error"), HasSubstr("gone.conf: not read"));
}

TEST_F(SettingsFile, XdgConfigHomeMovesTheUsersFile) {
  SKIP_ON_WINDOWS("the file is under APPDATA");
  Write("config/OpenCL/switchyard.conf", "OCL_ICD_DRIVERS_SELECT = b\n");
  Set("XDG_CONFIG_HOME", Native("config"));
  EXPECT_EQ(PlatformsWith("OCL_ICD_DRIVERS_SELECT = a\n"), "b");
  Set("XDG_CONFIG_HOME", "config");
  EXPECT_EQ(Platforms(), "a");
}

TEST_F(SettingsFile, ItCanAddDriversAndLayersAndTurnOnTheLog) {
  Write(UserSettings(), "OCL_ICD_FILENAMES = " + Mock("e") + "\nOPENCL_LAYERS = " + Layer("l") +
                            "\nOCL_ICD_DRIVERS_SELECT = *mock_e*\nOCL_ICD_LOG = Info");
  const Result result = RunBuilt("probe", {"finish"});
  EXPECT_THAT(Lines(result.out), ElementsAre("l: clFinish", "e: clFinish"));
  EXPECT_THAT(result.err, HasSubstr("switchyard: info: read "));
}

TEST_F(SettingsFile, ItNeverLoadsCodeFromTheWorkingFolder) {
  Write("here.icd", Mock("here"));
  Write("folder/there.icd", Mock("there"));
  Set("OCL_ICD_ADD_VENDORS", List({"here.icd", "folder"}));
  ASSERT_EQ(Platforms(), "here there a b c d");
  Unset("OCL_ICD_ADD_VENDORS");
  for (const std::string value : {"here.icd", "folder", "./here.icd", ".", "folder/there.icd"})
    EXPECT_EQ(PlatformsWith("OCL_ICD_ADD_VENDORS = " + value), "a b c d") << value;
}

TEST_F(SettingsFile, AsPeopleTypeAndSaveIt) {
  for (const std::string& content : {
           "\xEF\xBB\xBFOCL_ICD_DRIVERS_DISABLE = a, b\r\n"s,
           "\xEF\xBB\xBF[probe]\r\n\r\n\tOCL_ICD_DRIVERS_DISABLE\t=\t\"a,b,\" \r\n\r\n"s,
           "# Caf\xE9\rocl_icd_drivers_disable=a\rOcl_Icd_Drivers_Disable=b # why\r"s,
           "; Note\n [ probe ] # Note\nexport OCL_ICD_DRIVERS_DISABLE='a,b'  # Note"s,
           "$env:OCL_ICD_DRIVERS_DISABLE = 'a'\r\n\xEF\xBB\xBFOCL_ICD_DRIVERS_DISABLE = b\r\n"s,
       }) {
    EXPECT_EQ(PlatformsWith(content), "c d") << content;
    EXPECT_EQ(Log("warn"), "") << content;
  }
}

TEST_F(SettingsFile, ACommentMayEndAnyLine) {
  Install("b", {"gpus=1"});
  for (const char* content :
       {"OCL_ICD_DEVICES = gpu ; comment", "OCL_ICD_DEVICES = gpu\t;comment, cpu",
        "OCL_ICD_DEVICES = gpu; comment", "OCL_ICD_DEVICES = !cpu, gpu# comment",
        "OCL_ICD_DEVICES = 'gpu' ; it's # mine", "OCL_ICD_DEVICES = *mock* ; comment",
        "OCL_ICD_DEVICES = ; none\nOCL_ICD_DRIVERS_SELECT = b ; not a, c",
        "[probe] ; comment\nOCL_ICD_GUARD = on;comment\nOCL_ICD_DRIVERS_SELECT = b ;",
        "OCL_ICD_GUARD_TIMEOUT = 60 ; seconds\nOCL_ICD_DRIVERS_SELECT = b # one ; two"}) {
    EXPECT_EQ(PlatformsWith(content), "b") << content;
    EXPECT_EQ(Log("error"), "") << content;
  }
  EXPECT_EQ(PlatformsWith("OCL_ICD_DRIVERS_SELECT = " + Native("vendors/b.icd") + " ; why? <a:b>"),
            "b");
  EXPECT_EQ(PlatformsWith("OCL_ICD_FILENAMES = " + Mock("e") + " ; comment"),
            OnWindows() ? "e a b c d" : "e b a c d");
}

TEST_F(SettingsFile, ASemicolonOrHashInANameOrListIsNoComment) {
  for (const std::string name : {"x;y", "x; y", "x#y", "x# y"}) {
    Write("vendors/" + name + ".icd", Mock("e"));
    EXPECT_EQ(PlatformsWith("OCL_ICD_DRIVERS_SELECT = " + name + ", c"), "c e") << name;
    std::filesystem::remove(Path("vendors/" + name + ".icd"));
  }
  Write("vendors/x ; y.icd", Mock("e"));
  EXPECT_EQ(PlatformsWith("OCL_ICD_DRIVERS_SELECT = 'x ; y'"), "e");
  EXPECT_EQ(PlatformsWith("OCL_ICD_DRIVERS_SELECT = c, " + Native("vendors/x ; y.icd") + " # Why"),
            "c e");
  const std::string list = OnWindows()
                               ? Mock("f") + " ; " + Mock("g") + " ;"
                               : MockAt("x ; y/libf.so", "f") + " : " + MockAt("x ;y/libg.so", "g");
  EXPECT_EQ(PlatformsWith("OCL_ICD_FILENAMES = " + list + " # Why"), "f g a b c d e");
}

TEST_F(SettingsFile, ABadLineCostsOnlyItselfAndIsLogged) {
  const std::pair<std::string, std::string> cases[] = {
      {"OCL_ICD_DRIVERS_SELECT c", "not NAME = VALUE"},
      {"OCL_ICD_DRIVER_SELECT = c", "OCL_ICD_DRIVER_SELECT: there is no setting"},
      {"OCL_ICD_DRIVERS_SELECT = \"c", "no closing quote"},
      {"OCL_ICD_DRIVERS_SELECT = 'c', 'd'", "around the whole value"},
      {"OCL_ICD_DRIVERS_SELECT = \xE2\x80\x9C"
       "c\xE2\x80\x9D",
       "straight"},
      {"OCL_ICD_DRIVERS_SELECT = caf\xE9", "not UTF-8"},
      {Utf16("OCL_ICD_DRIVERS_SELECT = c\r\n"), "PowerShell"},
      {"OCL_ICD_DRIVERS_SELECT =\u00A0c", "no-break"},
      {"OCL_ICD_DRIVERS_SELECT\u200B = c", "zero-width"},
      {"OCL_ICD_PLATFORM_SORT = gpu", "it takes devices, none"},
      {"OCL_ICD_DEFAULT_PLATFORM = first", "whole number"},
      {"OCL_ICD_ENABLE_TRACE = yes", "1 or 0"},
      {"OCL_ICD_DEVICES = 0", "PLATFORM:DEVICE"},
      {"OCL_ICD_VENDORS = ~/vendors", "must be absolute"},
      {"OCL_ICD_SETTINGS = /other", "environment only"},
      {"[probe", "no ]"},
      {"[probe] now", "follows the ]"}};
  for (const auto& [line, cause] : cases) {
    Write(UserSettings(),
          "OCL_ICD_DRIVERS_DISABLE = a\r\n\r\n" + line + "\nOCL_ICD_DRIVERS_DISABLE = b\n");
    Set("OCL_ICD_LOG", "error");
    const Result result = RunBuilt("probe", {"platforms"});
    EXPECT_THAT(Lines(result.out), ElementsAre("c d")) << line;
    EXPECT_THAT(Lines(result.err),
                ElementsAre(AllOf(HasSubstr("switchyard.conf:3: "), HasSubstr(cause))));
  }
}

TEST_F(SettingsFile, ABrokenHeaderDoesNotSpillItsLinesOntoOtherPrograms) {
  EXPECT_EQ(PlatformsWith("[editor\nOCL_ICD_DRIVERS_SELECT = a\n[]\nOCL_ICD_DRIVERS_SELECT = b"),
            "a b c d");
}

TEST_F(SettingsFile, AFileThatCannotBeReadIsNamedAndTheOthersCount) {
  Write(PrefixSettings(), "OCL_ICD_DRIVERS_DISABLE = a\n");
  const std::string line = "OCL_ICD_DRIVERS_DISABLE = b\r\n";
  EXPECT_EQ(PlatformsWith("\xFF\xFE" + Utf16(line)), "b c d");
  EXPECT_THAT(Log("error"), HasSubstr("switchyard.conf: not read: the file is UTF-16"));
  EXPECT_EQ(PlatformsWith(line + std::string(65536 - line.size(), '\n')), "c d");
  EXPECT_EQ(PlatformsWith(line + std::string(65537 - line.size(), '\n')), "b c d");
  EXPECT_THAT(Log("error"), HasSubstr("over the limit of 64 KiB"));
  std::filesystem::remove(Path(UserSettings()));
  std::filesystem::create_directory(Path(UserSettings()));
  EXPECT_THAT(Log("error"), HasSubstr("not a regular file"));
}

TEST_F(SettingsFile, AnElevatedProcessTakesNoCodeFromTheUsersFile) {
  AllowNoCache();
  if (!OnWindows()) GTEST_SKIP() << "does not apply: tests/tools has the case for set-uid";
  Describe({"integrity", "12288"});
  Write(PrefixSettings(), "OCL_ICD_VENDORS = " + Native("vendors"));
  EXPECT_EQ(PlatformsWith("OCL_ICD_FILENAMES = " + Mock("e") + "\nOCL_ICD_DRIVERS_DISABLE = a"),
            "b c d");
  Write("job.conf", "OCL_ICD_FILENAMES = " + Mock("e"));
  Set("OCL_ICD_SETTINGS", Native("job.conf"));
  EXPECT_EQ(Platforms(), "error -1001");
}

TEST_F(SettingsFile, Version1) {
  Install("a", {"gpus=2", "accelerators=1", "named_devices"});
  Install("b", {"gpus=3", "cpus=1", "named_devices"});
  for (const char* name : {"broken", "old", "some_leftovers"}) Install(name, {"on_load=crash"});
  Write("layers/spy.lay", Layer("spy", {"on_init=crash"}));
  Write(UserSettings(), ReadFile("tests/behaviour/settings_v1.conf"));
  EXPECT_THAT(Probe({"devices", "default"}), ElementsAre("b-gpu1 b-gpu2", "a-gpu1 a-other0", "a"));
  EXPECT_EQ(Log("warn"), "");
}

}  // namespace
}  // namespace switchyard::test
