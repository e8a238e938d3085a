// cldoctor fix, disable, enable, set and unset.

#include <set>
#include <thread>

#include "absl/strings/str_replace.h"
#include "tests/tools/doctor.h"

namespace switchyard::test {
namespace {

namespace fs = std::filesystem;

class Edit : public Doctor {
 protected:
  void SetUp() override {
    UseSettingsFiles();
    fs::remove(Path(UserSettings()));
    Add("good", Mock("good", WithGpu()));
  }

  // Runs cldoctor, and returns all that it printed, with runs of white space collapsed.
  std::string Do(Strings arguments, int status = 0) {
    arguments.insert(arguments.begin() + 1, "--timeout=60");
    const Result result = RunBuilt("cldoctor", arguments);
    EXPECT_EQ(result.status, status) << result.out << result.err;
    return Folded(result.out + result.err);
  }

  std::string Saved() { return absl::StrReplaceAll(ReadFile(Path(UserSettings())), {{"\r", ""}}); }

  // The names of the files in the folder of the user's settings.
  std::set<std::string> FilesInFolder() {
    std::set<std::string> names;
    for (const auto& file : fs::directory_iterator(Path(UserSettings()).parent_path()))
      names.insert(ToUtf8(file.path().filename()));
    return names;
  }

  bool ProgramsDie() {
    return Run("prefix/bin/" + ProgramFile("probe"), {"with_devices"}, MayDie::kYes).out.empty();
  }
};

TEST_F(Edit, FixKeepsProgramsAliveAndEnableUndoesIt) {
  Add("acme", Mock("acme", {"on_list=crash"}));
  ASSERT_TRUE(ProgramsDie());
  EXPECT_THAT(Do({"fix"}), AllOf(HasSubstr("acme.icd crashes"), HasSubstr("switchyard.conf:"),
                                 HasSubstr("OCL_ICD_DRIVERS_DISABLE = acme.icd"),
                                 HasSubstr(" enable acme.icd")));
  EXPECT_EQ(PlatformsWithDevices(), "[good]");
  EXPECT_THAT(Do({"fix"}), HasSubstr("nothing was changed"));
  Do({"enable", "acme"});
  EXPECT_EQ(Saved(), "");
  EXPECT_TRUE(ProgramsDie());
}

TEST_F(Edit, FixWritesNothingOnAHealthyMachine) {
  EXPECT_THAT(Do({"fix"}), HasSubstr("nothing was changed"));
  EXPECT_FALSE(fs::exists(Path(UserSettings())));
}

// The driver takes longer than cldoctor waits by default.
TEST_F(Edit, FixDisablesForAHangOnlyUnderAStatedTimeout) {
  Add("slow", Mock("slow", {"cpus=1", "on_list=wait"}));
  Write("busy", "");
  EXPECT_THAT(Report({"fix"}), AllOf(HasSubstr("gave up waiting for slow.icd after 15 s"),
                                     HasSubstr("--timeout=15")));
  EXPECT_FALSE(fs::exists(Path(UserSettings())));

  Set("OCL_ICD_GUARD_TIMEOUT", "60");
  std::thread other_job([&] {
    std::this_thread::sleep_for(std::chrono::seconds(17));
    // Windows refuses while the driver has the file open.
    for (std::error_code refusal; !fs::remove(Path("busy"), refusal) && refusal;) continue;
  });
  EXPECT_THAT(Report({"fix"}), HasSubstr("No driver or layer crashes or hangs"));
  other_job.join();

  Write("busy", "");
  Set("OCL_ICD_GUARD_TIMEOUT", kHangTimeout);
  EXPECT_THAT(Report({"fix"}), HasSubstr("slow.icd hangs"));
  EXPECT_THAT(Saved(), HasSubstr("slow.icd"));
}

TEST_F(Edit, FixLeavesADriverWhoseTestRunWasKilled) {
  Add("big", Mock("big", {"on_list=kill"}));
  EXPECT_THAT(Do({"fix"}), HasSubstr("was killed"));
  EXPECT_FALSE(fs::exists(Path(UserSettings())));
}

TEST_F(Edit, FixMakesAnExportLast) {
  Add("acme", Mock("acme", {"on_list=crash"}));
  Set("OCL_ICD_DRIVERS_DISABLE", "acme,good");
  Do({"fix"});
  EXPECT_EQ(Saved(), "OCL_ICD_DRIVERS_DISABLE = acme.icd\n");
}

TEST_F(Edit, FixCoversLayersPairsAndTwoFilesOfOneName) {
  SKIP_ON_WINDOWS("the tools are elevated, and ignore these variables");
  Add("a", Mock("a", WithGpu({"rivalry=LLVM"})));
  Add("b", Mock("b", WithGpu({"rivalry=LLVM"})));
  Write("more/good.icd", MockAt("more/libmock_good.so", "twin", {"on_load=crash"}));
  Set("OCL_ICD_ADD_VENDORS", Native("more"));
  Write("layers/spy.lay", Layer("spy", {"on_init=crash"}));
  Do({"fix"});
  EXPECT_EQ(Saved(), "OCL_ICD_DRIVERS_DISABLE = " + Native("more/good.icd") +
                         ", b.icd\nOCL_ICD_LAYERS_DISABLE = spy.lay\n");
  EXPECT_EQ(PlatformsWithDevices(), "[a good]");
}

TEST_F(Edit, ANameThatMatchesNothingListsTheRealOnes) {
  Add("other", Mock("other"));
  for (const char* command : {"disable", "enable"})
    EXPECT_THAT(Do({command, "good", "nvidia"}, 2), HasSubstr("There are: good.icd, other.icd"));
  EXPECT_FALSE(fs::exists(Path(UserSettings())));
}

TEST_F(Edit, DisableForOneProgramOrForAllUsers) {
  Do({"disable", "good", "--program=editor*"});
  EXPECT_EQ(Saved(), "[editor*]\nOCL_ICD_DRIVERS_DISABLE = good\n");
  EXPECT_EQ(PlatformsWithDevices(), "[good]");
  Do({"disable", "--program=probe", "good"});
  EXPECT_EQ(PlatformsWithDevices(), "[]");
  EXPECT_THAT(Do({"enable", "good"}), HasSubstr("enable --program=probe good.icd"));
  Do({"enable", "--program=probe", "good.icd"});
  EXPECT_EQ(Saved(), "[editor*]\nOCL_ICD_DRIVERS_DISABLE = good\n");
  // On Linux, --system edits the host's real file, so system_test.cc has that case.
  if (!OnWindows()) return;
  Do({"disable", "--system", "good"});
  EXPECT_EQ(ReadFile(Path(PrefixSettings())), "OCL_ICD_DRIVERS_DISABLE = good\r\n");
  EXPECT_EQ(PlatformsWithDevices(), "[]");
}

TEST_F(Edit, EnableKeepsTheOthersThatAPatternHid) {
  Add("gone_wrong", Mock("wrong", {"on_load=crash"}));
  Write(UserSettings(), "OCL_ICD_DRIVERS_DISABLE = go*, uninstalled\n");
  Do({"enable", "good"});
  EXPECT_EQ(PlatformsWithDevices(), "[good]");
  Do({"enable", "uninstalled"});
  EXPECT_EQ(Saved(), "OCL_ICD_DRIVERS_DISABLE = gone_wrong.icd\n");
}

TEST_F(Edit, EnableSaysWhatStillHidesIt) {
  Set("OCL_ICD_DRIVERS_DISABLE", "good");
  EXPECT_THAT(Do({"enable", "good"}, 1), HasSubstr("in the environment still hides good.icd"));
}

TEST_F(Edit, CommentsOtherLinesAndTheFilesOwnStyleStay) {
  const std::string before =
      "\xEF\xBB\xBF# Mine\r\n  ocl_icd_log='warn' # Why\r\nnonsense\r\n\r\n# Photos\r\n[editor]\r\n"
      "OCL_ICD_LOG = info";
  Write(UserSettings(), before);
  EXPECT_THAT(Do({"set", "OCL_ICD_LOG=off", "ocl_icd_devices=gpu"}),
              AllOf(HasSubstr("set OCL_ICD_LOG=warn"), HasSubstr("unset OCL_ICD_DEVICES")));
  Do({"set", "--program=Editor", "OCL_ICD_DRIVERS_SELECT=good, x #1"});
  EXPECT_EQ(
      ReadFile(Path(UserSettings())),
      "\xEF\xBB\xBF# Mine\r\nOCL_ICD_LOG = off  # Why\r\nnonsense\r\nOCL_ICD_DEVICES = gpu\r\n"
      "\r\n# Photos\r\n[editor]\r\nOCL_ICD_LOG = info\r\n"
      "OCL_ICD_DRIVERS_SELECT = \"good, x #1\"\r\n");
  Do({"unset", "OCL_ICD_LOG", "OCL_ICD_DEVICES"});
  EXPECT_THAT(Saved(), StartsWith("\xEF\xBB\xBF# Mine\n# Why\nnonsense\n\n# Photos\n[editor]\n"));
}

TEST_F(Edit, ASemicolonCommentStays) {
  Write(UserSettings(),
        "OCL_ICD_DEVICES = cpu ; Why\nOCL_ICD_DRIVERS_DISABLE = old ; Gone, I think\n"
        "OCL_ICD_ADD_VENDORS = '' ; Mine\n");
  Write("more/a.icd", Mock("a"));
  Do({"set", "OCL_ICD_DEVICES=gpu", "OCL_ICD_ADD_VENDORS=more", "OCL_ICD_LAYERS_DISABLE=x ; y"});
  Do({"disable", "good"});
  // In a list of paths on Windows, a semicolon would start the next item.
  EXPECT_EQ(Saved(),
            "OCL_ICD_DEVICES = gpu  ; Why\nOCL_ICD_DRIVERS_DISABLE = old, good  ; Gone, I think\n"
            "OCL_ICD_ADD_VENDORS = " +
                Native("more") + (OnWindows() ? "  # ; Mine" : "  ; Mine") +
                "\nOCL_ICD_LAYERS_DISABLE = \"x ; y\"\n");
  Do({"unset", "OCL_ICD_DEVICES"});
  EXPECT_THAT(Saved(), StartsWith("; Why\n"));
}

TEST_F(Edit, TheUsersOtherFilesAreUntouchedWhateverTheirNames) {
  const Strings endings = {".new", ".cldoctor-lock", ".cldoctor-0"};
  for (const std::string& ending : endings) Write(UserSettings() + ending, "# My draft\n");
  Do({"disable", "good"});
  EXPECT_EQ(Saved(), "OCL_ICD_DRIVERS_DISABLE = good\n");
  // This edit fails once it holds the lock.
  Write(UserSettings(), "#" + std::string(65530, '-') + "\n");
  Do({"disable", "good"}, 1);
  for (const std::string& ending : endings)
    EXPECT_EQ(ReadFile(Path(UserSettings() + ending)), "# My draft\n") << ending;
  EXPECT_EQ(FilesInFolder().size(), endings.size() + 1);
}

TEST_F(Edit, SetRefusesAnUnknownNameOrValue) {
  const std::pair<std::string, std::string> cases[] = {
      {"OCL_ICD_DEVICE=gpu", "There are: OCL_ICD_FILENAMES"},
      {"OCL_ICD_DEVICES", "NAME=VALUE"},
      {"OCL_ICD_DEVICES=gpus", "The devices are 0:0 GPU: mock device"},
      {"OCL_ICD_DEVICES=1", "PLATFORM:DEVICE"},
      {"OCL_ICD_PLATFORM_SORT=gpu", "it takes devices, none"},
      {"OCL_ICD_VENDORS=~/vendors", "must be absolute"},
      {"OCL_ICD_SETTINGS=x", "environment only"},
      {"OCL_ICD_DRIVERS_SELECT=a\nOCL_ICD_FILENAMES=/b", "cannot hold"}};
  for (const auto& [word, reason] : cases)
    EXPECT_THAT(Do({"set", "OCL_ICD_LOG=off", word}, 2), HasSubstr(reason));
  Do({"set", "--program=a]\n[b", "OCL_ICD_LOG=off"}, 2);
  Do({"unset", "OCL_ICD_DEVICE"}, 2);
  EXPECT_FALSE(fs::exists(Path(UserSettings())));
}

TEST_F(Edit, SetSaysWhenItWillHaveNoEffect) {
  EXPECT_THAT(Do({"set", "OCL_ICD_DEVICES=accelerator"}), HasSubstr("matches no device here"));
  Set("OCL_ICD_PLATFORM_SORT", "none");
  EXPECT_THAT(Do({"set", "OCL_ICD_PLATFORM_SORT=devices"}), HasSubstr("environment, which wins"));
  Set("OCL_ICD_SETTINGS", "");
  EXPECT_THAT(Do({"set", "OCL_ICD_LOG=off"}), HasSubstr("do not read that file"));
}

TEST_F(Edit, SetMakesAPathAbsolute) {
  Write("more/a.icd", Mock("a"));
  Do({"set", "OCL_ICD_ADD_VENDORS=./more"});
  EXPECT_EQ(Saved(), "OCL_ICD_ADD_VENDORS = " + Native("more") + "\n");
}

TEST_F(Edit, SetDoesNotFollowASymbolicLink) {
  Mock("a");
  if (!TryToLink("mocks/" + LibraryFile("mock_a"), "link"))
    GTEST_SKIP() << "does not apply: no symbolic link can be made here";
  Do({"set", "OCL_ICD_ADD_VENDORS=link"});
  EXPECT_EQ(Saved(), "OCL_ICD_ADD_VENDORS = " + Native("link") + "\n");
}

TEST_F(Edit, AFailedEditLeavesTheOldFile) {
  const std::string nearly_full = "#" + std::string(65530, '-') + "\n";
  for (const std::string& content : {std::string("\xFF\xFE#\0\n\0", 6), nearly_full}) {
    Write(UserSettings(), content);
    EXPECT_THAT(Do({"disable", "good"}, 1), ContainsRegex("UTF-16|64 KiB"));
    EXPECT_EQ(ReadFile(Path(UserSettings())), content);
    EXPECT_THAT(FilesInFolder(), ElementsAre("switchyard.conf"));
  }
}

TEST_F(Edit, ALinkAModeAndAReadOnlyFileAreRespected) {
  SKIP_ON_WINDOWS("it is about Linux's permissions or dynamic linker");
  Write("dotfiles/opencl", "# Mine\n");
  SetMode("dotfiles/opencl", 0600);
  fs::create_symlink("../../../dotfiles/opencl", Path(UserSettings()));
  Do({"disable", "good"});
  EXPECT_EQ(ReadFile(Path("dotfiles/opencl")), "# Mine\nOCL_ICD_DRIVERS_DISABLE = good\n");
  EXPECT_EQ(fs::status(Path("dotfiles/opencl")).permissions(),
            fs::perms::owner_read | fs::perms::owner_write);
  SetMode("dotfiles/opencl", 0400);
  EXPECT_EQ(Shell(Unprivileged() + "prefix/bin/cldoctor enable good").status, 1);
  EXPECT_THAT(Saved(), HasSubstr("good"));
}

TEST_F(Edit, ManyAtOnceLoseNothing) {
  const int count = OnWindows() ? 8 : 32;
  const auto name_of = [](int index) { return "driver" + std::to_string(index); };
  for (int index = 0; index < count; ++index) Add(name_of(index), "absent");
  std::vector<std::thread> editors;
  editors.reserve(count);
  for (int index = 0; index < count; ++index) {
    editors.emplace_back([&, index] {
      const Strings arguments = {"disable", "--timeout=100", name_of(index)};
      EXPECT_EQ(Run("prefix/bin/" + ProgramFile("cldoctor"), arguments).err, "");
    });
  }
  for (std::thread& editor : editors) editor.join();
  EXPECT_EQ(std::ranges::count(Saved(), ','), count - 1) << Saved();
  EXPECT_THAT(FilesInFolder(), ElementsAre("switchyard.conf"));
}

}  // namespace
}  // namespace switchyard::test
