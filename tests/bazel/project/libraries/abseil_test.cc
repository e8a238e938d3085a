#include <cstdlib>
#include <string>
#include <thread>

#include "absl/flags/flag.h"
#include "absl/flags/parse.h"
#include "absl/random/random.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "absl/synchronization/mutex.h"
#include "absl/time/clock.h"
#include "absl/time/time.h"
#include "gtest/gtest.h"

ABSL_FLAG(std::string, colour, "none", "The test's `args` set it.");

TEST(Abseil, Strings) { EXPECT_EQ(absl::StrJoin(absl::StrSplit("a,b", ','), "-"), "a-b"); }

TEST(Abseil, Flags) { EXPECT_EQ(absl::GetFlag(FLAGS_colour), "green"); }

TEST(Abseil, Synchronization) {
  absl::Mutex mutex;
  int count = 0;
  const auto add = [&] {
    for (int step = 0; step < 10000; ++step) {
      const absl::MutexLock lock(&mutex);
      ++count;
    }
  };
  std::thread other(add);
  add();
  other.join();
  EXPECT_EQ(count, 20000);
}

TEST(Abseil, RandomIsSeededBySystem) { EXPECT_NE(absl::BitGen()(), absl::BitGen()()); }

TEST(Abseil, Time) {
  EXPECT_EQ(absl::FormatTime("%Y-%m-%d", absl::FromUnixSeconds(86400), absl::UTCTimeZone()),
            "1970-01-02");
  EXPECT_GT(absl::Now(), absl::FromUnixSeconds(1700000000));
}

TEST(GoogletestDeathTest, StartsAChild) {
  EXPECT_EXIT(std::exit(7), testing::ExitedWithCode(7), "");
}

int main(int argc, char** argv) {
  testing::InitGoogleTest(&argc, argv);
  absl::ParseCommandLine(argc, argv);
  return RUN_ALL_TESTS();
}
