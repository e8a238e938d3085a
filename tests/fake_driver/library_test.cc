// The file that fake_opencl_driver builds, on every subject.

#include "tests/fixture/machine.h"

namespace switchyard::test {
namespace {

class FakeLibrary : public Machine {
 protected:
  void SetUp() override {
    for (const char* name : {"one", "two"})
      Copy(Built(LibraryFile("fake")), "drivers/" + LibraryFile(name));
    Set("OCL_ICD_FILENAMES",
        List({Native("drivers/" + LibraryFile("one")), Native("drivers/" + LibraryFile("two"))}));
  }
};

TEST_F(FakeLibrary, TwoCopiesAreTwoDriversWithNoOtherFile) {
  EXPECT_THAT(Probe({"platforms", "devices"}),
              ElementsAre("Fake platform Fake platform", "Fake GPU", "Fake GPU"));
}

TEST_F(FakeLibrary, ThreadsMayShareAQueueAndEventsAreProfiled) {
  EXPECT_THAT(Probe({"enqueue_from_threads", "observe=0"}),
              testing::IsSupersetOf({"profiling 0", "profiling -7"}));
}

}  // namespace
}  // namespace switchyard::test
