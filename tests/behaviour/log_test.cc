// Tests what the loader logs, and when.

#include "tests/fixture/machine.h"

namespace switchyard::test {
namespace {

class Logging : public Machine {
 protected:
  void SetUp() override {
    Install("good");
    Install("idle", {"platforms=0"});
    Write("vendors/bad.icd", "");
  }

  // Returns the most verbose level that appears in the log.
  std::string LevelWith(const std::string& name, const std::string& value) {
    Set(name, value);
    const Result result = RunBuilt("probe", {"start"});
    EXPECT_EQ(result.status, 0);
    std::string log = result.err;
    Unset(name);
    for (const std::string level : {"debug", "info", "warn", "error"}) {
      if (log.find("switchyard: " + level + ": ") != std::string::npos) return level;
    }
    return log;
  }
};

TEST_F(Logging, Levels) {
  for (const char* level : {"error", "warn", "info", "debug"})
    EXPECT_EQ(LevelWith("OCL_ICD_LOG", level), level);
  EXPECT_EQ(LevelWith("OCL_ICD_LOG", " Warn\r"), "warn");
  EXPECT_EQ(LevelWith("OCL_ICD_LOG", "1"), "info");
  EXPECT_EQ(LevelWith("OCL_ICD_LOG", "off"), "");
}

TEST_F(Logging, TheOtherLoadersVariablesMapOntoIt) {
  EXPECT_EQ(LevelWith("OCL_ICD_ENABLE_TRACE", "true"), "debug");
  EXPECT_EQ(LevelWith("OCL_ICD_ENABLE_TRACE", "0"), "");
  EXPECT_EQ(LevelWith("OCL_ICD_DEBUG", ""), "warn");
  EXPECT_EQ(LevelWith("OCL_ICD_DEBUG", "0"), "");
  EXPECT_EQ(LevelWith("OCL_ICD_DEBUG", "3"), "info");
  EXPECT_EQ(LevelWith("OCL_ICD_DEBUG", "15"), "debug");
}

TEST_F(Logging, ItSaysWhereItLookedAndHowLongItTook) {
  const std::string log = Log("info");
  EXPECT_THAT(log, HasSubstr("searched " + Native("vendors") + ": found\n"));
  EXPECT_THAT(log, HasSubstr("searched " + Native("layers") + ": empty\n"));
  EXPECT_THAT(log, HasSubstr(LibraryFile("mock_good") + "): ok\n"));
  EXPECT_THAT(log, ContainsRegex("platforms: 1; start-up took [1-9][0-9]* us"));
}

TEST_F(Logging, TheLastLineNamesADriverThatEndsTheProcess) {
  const std::string library = Install("killer", {"on_load=exit"});
  EXPECT_THAT(Log("info"), ::testing::EndsWith("switchyard: info: loading " + library + "\n"));
}

TEST_F(Logging, ControlCharactersAreEscaped) {
  Write("vendors/bad.icd", "evil\x1b[2J\xc2\x9b");
  const std::string log = Log();
  EXPECT_THAT(log, HasSubstr(R"(evil\x1b[2J\xc2\x9b)"));
  EXPECT_THAT(log, Not(HasSubstr("\x1b")));
}

}  // namespace
}  // namespace switchyard::test
