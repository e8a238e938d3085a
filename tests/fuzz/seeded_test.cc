#include <random>
#include <string>
#include <vector>

#include "gtest/gtest.h"
#include "tests/fuzz/properties.h"

namespace switchyard::fuzz {
namespace {

using namespace std::string_literals;

// Inputs are strung together from pieces that mean something to the parser.
void ExpectHolds(bool (*holds)(std::string_view), const std::vector<std::string>& pieces,
                 const std::string& start = "") {
  std::mt19937 random(20251);
  for (int round = 0; round < 5000; ++round) {
    std::string input = start;
    for (size_t count = random() % 12; count != 0; --count)
      input += pieces[random() % pieces.size()];
    ASSERT_TRUE(holds(input)) << testing::PrintToString(input);
  }
}

TEST(Seeded, Manifest) {
  ExpectHolds(ManifestHolds, {"\xEF\xBB\xBF", "\xFF\xFE", "\r", "\n", " ", "\t", "\0"s, "lib.so",
                              "/", "#", "\"", "'"});
}

TEST(Seeded, List) { ExpectHolds(ListHolds, {":", " ", "\r", "a", "/b", ";"}); }

TEST(Seeded, MultiString) { ExpectHolds(MultiStringHolds, {"\0"s, "a", " ", "b.dll"}); }

TEST(Seeded, Pattern) {
  ExpectHolds(PatternHolds, {"*", "*", "a", "A", "b", "ab", ",", " ", "/", "/", "?"});
}

TEST(Seeded, Escaping) {
  ExpectHolds(EscapingHolds, {"\"", "\\", "\x1b", "\0"s, "a", "\xC2", "\x9B", "\xA9", "\xE2\x80",
                              "\xAE", "\xED\xA0", "\xF0\x9F"});
}

const std::vector<std::string>& SettingsPieces() {
  static const std::vector<std::string> pieces = {"\n",
                                                  "\n",
                                                  "\r\n",
                                                  "\r",
                                                  " ",
                                                  "=",
                                                  "#",
                                                  " # note",
                                                  "\"",
                                                  "'",
                                                  "[",
                                                  "]",
                                                  "\0"s,
                                                  "a",
                                                  ",",
                                                  "\xEF\xBB\xBF",
                                                  "\xE9",
                                                  "[app]\n",
                                                  "[APP] # note\n",
                                                  "[other]\n",
                                                  "OCL_ICD_DEVICES = gpu\n",
                                                  "ocl_icd_devices=",
                                                  "OCL_ICD_DRIVERS_DISABLE = a, b\n",
                                                  "OCL_ICD_LOG = loud\n"};
  return pieces;
}

TEST(Seeded, SettingsFile) { ExpectHolds(SettingsFileHolds, SettingsPieces()); }

TEST(Seeded, SettingsEdit) { ExpectHolds(SettingsEditHolds, SettingsPieces()); }

TEST(Seeded, DeviceTerms) {
  ExpectHolds(DeviceTermsHolds,
              {",",    ",",     ",",    "!",       " ",     "gpu",  "CPU",   "0:1",
               "1:*",  "*",     ":",    "0",       "*cme*", "Acme", "gpu:",  "1",
               "rank", ":rank", "pci:", "3b:00.1", "0:",    "1:",   "uuid:", "0000000000000001",
               "GPU-", "-"});
}

TEST(Seeded, Suspect) {
  ExpectHolds(SuspectHolds, {"\0"s, "\0"s, "0123456789abcdef\0"s, "../lib.so", "1"});
}

TEST(Seeded, Checksum) { ExpectHolds(ChecksumHolds, {"\0"s, "format 1", "a"}); }

TEST(Seeded, PlatformInfo) {
  ExpectHolds(PlatformInfoHolds, {"\0\0\0\0"s, "\0\0\0\0"s, "\4\0\0\0"s, "\xFF", "a"});
}

// Each input starts with the beginning of a valid trace event: a call of some function up to its
// details, or a build log up to its strings.
TEST(Seeded, TraceEvent) {
  const std::vector<std::string> pieces = {
      "\0"s, "\1",   "\1", "\2",   "\3",
      "\4",  "\x08", "\"", "\xFF", "\x08\x08\x93\x10\0\0\xFF\xFF\xFF\xFF"s};
  for (const char slot : {'\4', '\x0F', '\x1E', '\x3B', '\x4B', '\x7B'})
    ExpectHolds(TraceEventHolds, pieces, "\0\1\1"s + slot + "\1\0\0\1\6\1\2\3\4\5\6\1"s);
  ExpectHolds(TraceEventHolds, pieces, "\4\1\1\1");
}

TEST(Seeded, Registry) {
  ExpectHolds(RegistryHolds,
              {"\n", "\n", " ", "slot 1 void g 1.1", " custom", "int", " x", "*", "(", ")", "[",
               "#", "wide", "\r"},
              "slot 0 int f 1.0 custom\n");
}

}  // namespace
}  // namespace switchyard::fuzz
