// Tests a start-up that is interrupted, and programs that load the loader in unusual ways. These
// cases need Linux with glibc.

#include "tests/fixture/machine.h"

namespace switchyard::test {
namespace {

class Interruption : public Machine {
 protected:
  // A C++ program that is linked to the loader. It exports Escape, which the mock calls.
  Strings Host(const std::string& how, const std::string& times) {
    Set("LD_PRELOAD", Native(LoaderFile()));
    const Result result =
        RunOnHost({std::filesystem::absolute(OwnVariable("ESCAPING_HOST")), how, times});
    EXPECT_EQ(result.status, 0) << result.err;
    return Lines(result.out);
  }

  void Install3(const std::string& step) {
    Install("a");
    Install("b", {step + "=escape"});
    Install("c", {"icd2"});
  }
};

TEST_F(Interruption, TheNextCallFinishesStartUp) {
  for (const char* step : {"on_list", "on_extensions", "on_devices"}) {
    Install3(step);
    for (const std::string how : {"cancel", "throw", "longjmp"}) {
      // With the plain POSIX loader, a thread is cancelled only after start-up, as the next case
      // shows.
      if (IsPlainPosix() && how == "cancel") continue;
      EXPECT_THAT(Host(how, "1"), ElementsAre("cut off", "3 platforms")) << step << " " << how;
      EXPECT_TRUE(std::filesystem::is_empty(Path(IsPlainPosix() ? "run" : "run/switchyard")));
    }
  }
}

TEST_F(Interruption, AThreadThatWasCancelledBeforeIsUnwound) {
  Install3("on_list");
  Set("OCL_ICD_LOG", "debug");
  Install("b", {"on_list=pause"});
  Set("OCL_ICD_GUARD", "always");
  EXPECT_THAT(Host("cancel_before", "1"), ElementsAre("cut off", "3 platforms"));
}

TEST_F(Interruption, AThreadThatWasWaitingFinishesIt) {
  SKIP_ON_PLAIN_POSIX("cannot tell that another thread has left start-up");
  Install3("on_list");
  EXPECT_THAT(Host("throw_past_waiter", "1"), ElementsAre("cut off", "3 platforms"));
}

TEST_F(Interruption, WhatAlwaysEscapesGetsNoThirdChance) {
  Install3("on_list");
  EXPECT_THAT(Host("throw", "9"), ElementsAre("cut off", "cut off", "2 platforms"));
  Install3("on_devices");
  EXPECT_THAT(Host("throw", "9"), ElementsAre("cut off", "cut off", "3 platforms"));
  Install("b");
  Set("OPENCL_LAYERS", Layer("l", {"on_init=escape"}));
  EXPECT_THAT(Host("throw", "9"), ElementsAre("cut off", "cut off", "3 platforms"));
}

// The loader under test is built as it is released. Most calls leave the loader by a tail call, but
// these three calls keep the loader's frames on the stack.
TEST_F(Interruption, AnExceptionUnwindsThroughTheLoadersOwnFrames) {
  Set("OCL_ICD_DEVICES", "gpu");
  for (const std::string step : {"on_list", "on_device_name", "on_context"}) {
    Install("a", {"gpus=1", "named_devices", step + "=escape"});
    EXPECT_THAT(Host("throw_and_look", "1"), ElementsAre("the loader is on the stack", "cut off",
                                                         "context: a-gpu0", "1 platforms"))
        << step;
  }
}

using OddHost = Machine;

TEST_F(OddHost, AfterDlmopenTheLoaderSearchesItsOwnPrefix) {
  UseDefaultPlaces();
  Write("prefix/etc/OpenCL/vendors/a.icd", Mock("own"));
  Write("app/etc/OpenCL/vendors/a.icd", Mock("programs"));
  Copy(Built("probe"), "app/bin/probe");
  EXPECT_EQ(Run("app/bin/probe", {"new_namespace", "platforms"}).out, "own\n");
}

TEST_F(OddHost, ADriverWhoseTablePointsAtTheLoaderIsRefused) {
  Install("good");
  Write("vendors/bad.icd", Mock("bad", {}, "unbound_driver"));
  EXPECT_EQ(Platforms(), "bad good");
  // As in a program that is linked to the loader.
  Set("LD_PRELOAD", Native(LoaderFile()));
  EXPECT_EQ(Platforms(), "good");
  EXPECT_THAT(Log(), HasSubstr("-Bsymbolic"));
}

}  // namespace
}  // namespace switchyard::test
