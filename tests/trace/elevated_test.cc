// Tests cldoctor trace in an elevated shell on Windows. Under Wine every process is elevated. The
// program here, unlike the probe, sees its real token.

#include "absl/strings/ascii.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "tests/trace/tracing.h"

namespace switchyard::test {
namespace {

using ::testing::AllOf;

class ElevatedTrace : public Tracing {
 protected:
  void SetUp() override {
    if (!Kind().starts_with("wine"))
      GTEST_SKIP() << "does not apply: it needs Wine's elevated processes and private registry";
    Tracing::SetUp();
    Copy(Built(ProgramFile("static_probe")), kProgram);
    Write("prefix/bin/OpenCL/vendors/a.icd", Mock("a", {"no_record", "gpus=1"}));
  }

  Result Trace() {
    return Run(InstallDoctor(), {"trace", "-o", "trace.json", "--", Native(kProgram)});
  }

  // Runs the line of `advice` that starts with `start`. Wine has no PowerShell, so this takes off
  // the quotes. No path here has a blank or a quote in it.
  void Follow(const std::string& advice, const std::string& start) {
    for (const std::string& line : Lines(advice)) {
      const std::string_view command = absl::StripAsciiWhitespace(line);
      if (!command.starts_with(start)) continue;
      Strings words = absl::StrSplit(absl::StrReplaceAll(command, {{"'", ""}}), ' ');
      words.insert(words.begin(), "wine");
      EXPECT_EQ(RunOnHost(words).status, 0) << command;
      return;
    }
    ADD_FAILURE() << "no command starts with " << start << " in:\n" << advice;
  }

  void ExpectTrace(const Result& result) const {
    EXPECT_EQ(result.status, 0);
    EXPECT_THAT(result.out, HasSubstr("[a]"));
    EXPECT_THAT(result.err, AllOf(ContainsRegex("clGetDeviceIDs +1 "), Not(HasSubstr("cldoctor:")),
                                  Not(HasSubstr("elevated"))));
    EXPECT_THAT(ReadFile(Path("trace.json")), HasSubstr("\"clGetDeviceIDs\""));
  }

  static constexpr char kProgram[] = "prefix/bin/static_probe.exe";
};

TEST_F(ElevatedTrace, NamesTheCauseAndGivesCommandsThatMakeItWorkAndUndoThat) {
  const Result first = Trace();
  EXPECT_THAT(first.out, HasSubstr("[a]"));
  EXPECT_THAT(first.err,
              AllOf(HasSubstr("No OpenCL calls were traced."), HasSubstr("This shell is elevated"),
                    Not(HasSubstr("support layers"))));

  Follow(first.err, "reg add ");
  ExpectTrace(Trace());

  Follow(first.err, "reg delete ");
  EXPECT_EQ(Trace().err, first.err);
}

TEST_F(ElevatedTrace, TheSettingsFileBesideTheLoaderMayNameTheLayer) {
  UseSettingsFiles();
  Write(PrefixSettings(), "[static_probe]\nOPENCL_LAYERS = " + Native(LayerFile()) + "\n");
  ExpectTrace(Trace());
}

TEST_F(ElevatedTrace, TheUsersSettingsFileMayNot) {
  UseSettingsFiles();
  Write(UserSettings(), "[static_probe]\nOPENCL_LAYERS = " + Native(LayerFile()) + "\n");
  EXPECT_THAT(Trace().err, HasSubstr("This shell is elevated"));
}

}  // namespace
}  // namespace switchyard::test
