// Tests which libraries the loader accepts as drivers. A bad library must not affect the other
// drivers.

#include "tests/fixture/machine.h"

namespace switchyard::test {
namespace {

using namespace std::string_literals;

class DriverOpening : public Machine {
 protected:
  void SetUp() override { Install("good"); }

  void ExpectRejected(const std::string& reason) {
    EXPECT_EQ(Platforms(), "good");
    EXPECT_THAT(Log(), HasSubstr(reason));
  }
};

TEST_F(DriverOpening, BadManifests) {
  const std::pair<std::string, std::string> cases[] = {
      {"", "bad_manifest: the file names no library"},
      {" \r\n\t\n", "bad_manifest: the file names no library"},
      {"\177ELF\2\1\1\0\0junk"s, "bad_manifest: the file is not UTF-8 text"},
      {"\xFF\xFEl\0i\0b\0"s, "bad_manifest: the file is UTF-16; save it as UTF-8"},
      {Mock("big") + std::string(65536, '\n'),
       "bad_manifest: the file is over the limit of 64 KiB"},
      {"%s%n%s junk", "(%s%n%s junk): load_failed"},
      {std::string(5000, 'x'), "load_failed"},
  };
  for (const auto& [content, reason] : cases) {
    Write("vendors/bad.icd", content);
    ExpectRejected(reason);
  }
}

TEST_F(DriverOpening, AManifestThatIsAFolder) {
  Write("vendors/bad.icd/inner.icd", Mock("inner"));
  ExpectRejected("bad_manifest: not a regular file");
}

TEST_F(DriverOpening, PipesDevicesAndDanglingLinks) {
  SKIP_ON_WINDOWS("these are POSIX files");
  ASSERT_EQ(RunOnHost({"mkfifo", "vendors/a.icd", "pipe.so"}).status, 0);
  Write("vendors/b.icd", Native("pipe.so"));
  std::filesystem::create_symlink("/dev/zero", Path("vendors/c.icd"));
  std::filesystem::create_symlink("nowhere", Path("vendors/d.icd"));
  ExpectRejected("a.icd (): bad_manifest: not a regular file");
  ExpectRejected("pipe.so): load_failed: not a regular file");
  ExpectRejected("c.icd (): bad_manifest: not a regular file");
  ExpectRejected("d.icd (): bad_manifest: No such file");
}

TEST_F(DriverOpening, AMissingLibrary) {
  Write("vendors/bad.icd", Native(LibraryFile("gone")));
  ExpectRejected(LibraryFile("gone") + "): load_failed: ");
  EXPECT_THAT(Log(), Not(HasSubstr("missing dependency")));
}

TEST_F(DriverOpening, AMissingDependencyIsNamed) {
  Write("vendors/bad.icd", Mock("needy", {}, "needy"));
  ExpectRejected((IsPlainPosix() ? "" : "load_failed: missing dependency ") + LibraryFile("plain"));
}

TEST_F(DriverOpening, ALibraryThatWasCutShort) {
  SKIP_ON_PLAIN_POSIX("leaves a library's headers to the dynamic linker");
  Write("cut.bin", ReadFile(Built(LibraryFile("driver"))).substr(0, 5000));
  Write("vendors/bad.icd", Native("cut.bin"));
  ExpectRejected(OnWindows() ? "load_failed" : "load_failed: the file is cut short");
}

TEST_F(DriverOpening, ALibraryThatWasCutShortAndIsNamedWithoutAPath) {
  SKIP_ON_PLAIN_POSIX("leaves a library's headers to the dynamic linker");
  SKIP_ON_WINDOWS("Windows refuses such a file by itself");
  Write("prefix/lib/libcut.so", ReadFile(Built(LibraryFile("driver"))).substr(0, 5000));
  Write("vendors/bad.icd", "libcut.so");
  ExpectRejected("load_failed: the file is cut short");
}

// musl reads etc/ld-musl-ARCH.path beside the folder of its dynamic linker, so a copy of the
// dynamic linker has its own path file.
TEST_F(DriverOpening, ALibraryIsSoughtWhereMuslsPathFileSays) {
  if (Kind() != "musl") GTEST_SKIP() << "does not apply: only musl has this file";
  Copy("/lib/ld-musl-x86_64.so.1", "musl/lib/ld-musl-x86_64.so.1");
  Copy("/lib/ld-musl-x86_64.so.1", "musl/lib/libc.so");
  Copy(Built("probe"), "probe");
  Write("cut/libacme.so", ReadFile(Built(LibraryFile("driver"))).substr(0, 5000));
  MockAt("whole/libacme.so", "acme");
  Write("vendors/acme.icd", "libacme.so");
  Set("OCL_ICD_LOG", "warn");
  const auto start_with = [&](const std::string& folders, const std::string& linker) {
    Write("musl/etc/ld-musl-x86_64.path", folders);
    const Result result = Run("musl/lib/" + linker, {Native("probe"), "platforms"});
    return result.out + result.err;
  };
  for (const std::string linker : {"ld-musl-x86_64.so.1", "libc.so"}) {
    for (const std::string separator : {"\n", ":"}) {
      EXPECT_THAT(start_with("/none" + separator + Native("cut") + "\n" + Native("whole"), linker),
                  HasSubstr("the file is cut short"));
      EXPECT_EQ(start_with(Native("whole") + separator + Native("cut"), linker), "acme good\n");
    }
    // A blank is a part of the folder's name.
    EXPECT_EQ(start_with(Native("cut") + " \n" + Native("whole"), linker), "acme good\n");
  }
  Set("LD_LIBRARY_PATH", Native("whole"));
  EXPECT_EQ(start_with(Native("cut"), "libc.so"), "acme good\n");
}

TEST_F(DriverOpening, TheCauseOfAFailureIsKnownInAnyLanguage) {
  SKIP_ON_PLAIN_POSIX("passes on the dynamic linker's words");
  SKIP_ON_WINDOWS("Windows gives the cause as a number");
  if (Kind() == "musl") {
    // musl takes a catalogue of messages as the locale.
    Copy("/usr/share/locale/de/LC_MESSAGES/libc.mo", "locales/de_DE");
    Set("MUSL_LOCPATH", Native("locales"));
  } else {
    std::filesystem::create_directory(Path("locales"));
    ASSERT_EQ(RunOnHost({"localedef", "-i", "de_DE", "-f", "UTF-8", "locales/de_DE"}).status, 0);
    Set("LOCPATH", Native("locales"));
  }
  Set("LANG", "de_DE");
  Set("LANGUAGE", "de");
  Set("OCL_ICD_START", "on-demand");
  Set("OCL_ICD_LOG", "warn");
  Write("vendors/stale.icd", Native(LibraryFile("gone")));
  Write("vendors/needy.icd", Mock("needy", {}, "needy"));
  const Result result = RunBuilt("probe", {"set_locale", "error_text", "platforms", "error_text"});
  const std::string german = "Datei oder Verzeichnis nicht gefunden";
  EXPECT_THAT(Lines(result.out), ElementsAre(german, "good", german));
  EXPECT_THAT(result.err, HasSubstr("missing dependency " + LibraryFile("plain")));
  EXPECT_THAT(Caches(), ::testing::SizeIs(1));
}

TEST_F(DriverOpening, ADriverThatCallsItselfOpenCl) {
  Write("vendors/clvk.icd", Mock("clvk", {}, "driver_called_opencl"));
  EXPECT_EQ(Platforms(), "clvk good");
}

TEST_F(DriverOpening, ALibraryForAnotherProcessor) {
  SKIP_ON_PLAIN_POSIX("leaves a library's headers to the dynamic linker");
  SKIP_ON_WINDOWS("tests/tools uses a real DLL of the other bitness");
  std::string library = ReadFile(Built(LibraryFile("driver")));
  library[18] = 21;
  Write("foreign.so", library);
  Write("vendors/bad.icd", Native("foreign.so"));
  ExpectRejected("wrong architecture: built for another processor (ELF machine 21)");
}

TEST_F(DriverOpening, APlainLibrary) {
  Write("vendors/bad.icd", Mock("plain", {}, "plain"));
  ExpectRejected("not_a_driver: it does not export clGetExtensionFunctionAddress");
}

TEST_F(DriverOpening, TheLoaderItselfOrACopy) {
  // The plain POSIX loader recognises another loader by its file name. A loader in a Python wheel
  // has a name of this form.
  const std::string copy = LibraryFile(IsPlainPosix() ? "OpenCL-1a2b3c" : "copy");
  Copy(Path(LoaderFile()), copy);
  for (const std::string& library : {LoaderFile(), copy}) {
    Write("vendors/bad.icd", Native(library));
    ExpectRejected("not_a_driver: it is an ICD loader");
  }
}

TEST_F(DriverOpening, BrokenDrivers) {
  const std::pair<Strings, std::string> cases[] = {
      {{"no_list"}, "not_a_driver: it does not offer clIcdGetPlatformIDsKHR"},
      {{"list_error=-1001"}, "no_platforms: clIcdGetPlatformIDsKHR returned -1001"},
      {{"platforms=0"}, "no_platforms: it reports no platforms"},
      {{"platforms=2000000000"}, "refused 2000000000 platforms, past the limit of 1024"},
      {{"null_platform"}, "a platform or its table is NULL"},
      {{"null_table"}, "a platform or its table is NULL"},
      {{"no_suffix"}, "CL_PLATFORM_ICD_SUFFIX_KHR gave error -30"},
      {{"endless_suffix"}, "CL_PLATFORM_ICD_SUFFIX_KHR gave error -6"},
      {{"icd2=first_tag"}, "only one of its two ICD 2 tags is set"},
      {{"icd2=second_tag"}, "only one of its two ICD 2 tags is set"},
      {{"icd2", "no_icd2_functions"}, "lacks the ICD 2 functions"},
      {{"icd2", "refuse_data"}, "clIcdSetPlatformDispatchDataKHR returned -30"},
      {{"icd2", "forget_data"}, "did not store its dispatch data"},
  };
  for (const auto& [script, reason] : cases) {
    Install("bad", script);
    ExpectRejected(reason);
  }
}

TEST_F(DriverOpening, OddButUsableDrivers) {
  AllowNoCache();
  Install("a", {"platforms=3", "null_platform"});
  Install("b", {"info_only_in_table"});
  Install("c", {"unterminated"});
  Install("d", {"unloadable=-1"});
  Write("vendors/e.icd", Mock("e", {"no_list"}, "exporting_driver"));
  Install("f", {"suffix=" + std::string(64, 'X')});
  EXPECT_EQ(Platforms(), "a1 a2 b c d e f good");
  EXPECT_THAT(Log("warn"), HasSubstr("refused a suffix past the limit of 63 bytes"));
}

TEST_F(DriverOpening, APlatformWithoutTheExtensionGetsAWarning) {
  EXPECT_EQ(Log("warn"), "");
  Install("a", {"extensions=cl_khr_icd_other"});
  EXPECT_EQ(Platforms(), "a good");
  EXPECT_THAT(Log("warn"), HasSubstr("does not list cl_khr_icd"));
}

TEST_F(DriverOpening, AssumingTheExtensionAvoidsTheQuery) {
  Install("a", {"on_extensions=crash"});
  Set("OCL_ICD_ASSUME_ICD_EXTENSION", "1");
  EXPECT_EQ(Platforms(), "a good");
}

TEST_F(DriverOpening, OneLibraryUnderSeveralNamesIsOnePlatform) {
  const std::string file = "mocks/" + LibraryFile("mock_good");
  Write("vendors/old.icd", Native(file));
  Write("vendors/relative.icd", "../" + file);
  ExpectRejected("duplicate: an earlier entry names the same library");
}

TEST_F(DriverOpening, ASymbolicLinkToALibraryIsThatLibrary) {
  if (!TryToLink(Path("mocks/" + LibraryFile("mock_good")), LibraryFile("link")))
    GTEST_SKIP() << "does not apply: no symbolic link can be made here";
  Write("vendors/x_link.icd", Native(LibraryFile("link")));
  ExpectRejected("duplicate: an earlier entry names the same library");
}

TEST_F(DriverOpening, OnePlatformBehindTwoLibrariesIsOnePlatform) {
  Install("wrapper", {"front_for=" + Native("mocks/" + LibraryFile("mock_good"))});
  ExpectRejected("duplicate: an earlier entry gave the same platform");
}

TEST_F(DriverOpening, PlatformsPastTheLimitAreRefusedAndTheRestKept) {
  AllowNoCache();
  Install("many", {"platforms=1024", "icd2"});
  EXPECT_THAT(Platforms(), ::testing::EndsWith(" many1021 many1022"));
  EXPECT_THAT(Log("warn"), HasSubstr("past the limit of 1024 platforms"));
}

TEST_F(DriverOpening, CandidatesPastTheLimitAreRefusedAndTheRestKept) {
  for (int index = 0; index < 1030; ++index)
    Write("vendors/x" + std::to_string(index) + ".icd", "");
  ExpectRejected("refused 7 files past the limit of 1024");
}

}  // namespace
}  // namespace switchyard::test
