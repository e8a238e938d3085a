#include "gtest/gtest.h"
#include "tools/trace/layer/timeline.h"
#include "tools/trace/names/constants.h"

namespace switchyard::trace {
namespace {

constexpr uint64_t kDeviceZero = 9'000'000'000'000'000;

DeviceTimes OnDevice(uint64_t queued, uint64_t start, uint64_t end) {
  return {kDeviceZero + queued, kDeviceZero + start, kDeviceZero + end};
}

TEST(Timeline, GapsBetweenCommandsAreTheDevicesOwn) {
  Timeline timeline;
  EXPECT_EQ(timeline.Place(OnDevice(0, 50, 150), {1000, 1030, 5000}).start, 1050U);
  // The call began a little before its command was queued.
  EXPECT_EQ(timeline.Place(OnDevice(40, 170, 200), {1035, 1060, 5000}).start, 1170U);
}

TEST(Timeline, ADriftingClockNeverPutsACommandBeforeItsCallOrOverAnother) {
  for (const double rate : {0.99, 1.01}) {
    Timeline timeline;
    uint64_t last_end = 0;
    for (uint64_t call = 1000; call < 10'000'000; call += 1000) {
      const auto queued = static_cast<uint64_t>(static_cast<double>(call + 5) * rate);
      const Placement place = timeline.Place(OnDevice(queued, queued + 20, queued + 920),
                                             {call, call + 10, call + 950});
      ASSERT_GE(place.start, std::max(call, last_end));
      ASSERT_LE(place.start, call + 30);
      ASSERT_EQ(place.track, 0U);
      last_end = place.start + 900;
    }
  }
}

TEST(Timeline, ABlockingCallDoesNotPushItsCommandPastItsEnd) {
  Timeline timeline;
  timeline.Place(OnDevice(0, 10, 20), {1000, 1010, 1100});
  // The device's clock has gained 400 meanwhile.
  EXPECT_EQ(timeline.Place(OnDevice(9400, 9410, 10'400), {10'000, 11'005, 11'005}).start, 10'015U);
}

TEST(Timeline, OverlapsTakeTheFirstFreeTrackUpToTheLimit) {
  Timeline timeline;
  for (uint32_t number = 0; number < kMostTracksInQueue + 3; ++number) {
    const Placement place = timeline.Place(OnDevice(0, 10, 100), {1000, 1010, 2000});
    EXPECT_EQ(place.track, std::min<uint32_t>(number, kMostTracksInQueue - 1));
  }
  EXPECT_EQ(timeline.Place(OnDevice(0, 100, 110), {1000, 1010, 2000}).track, 0U);
}

TEST(Constants, EveryCoreErrorHasItsName) {
  for (cl_int error = -72; error < 0; ++error)
    EXPECT_EQ(ErrorName(error) != nullptr, error >= -19 || error <= -30) << error;
  EXPECT_STREQ(ErrorName(-11), "CL_BUILD_PROGRAM_FAILURE");
  EXPECT_EQ(ErrorName(CL_SUCCESS), nullptr);
}

TEST(Constants, SoHaveThoseOfExtensions) {
  for (const cl_int error : {-1000, -1001, -1057, -1058, -1059, -1092, -1093, -1121, -1142})
    EXPECT_NE(ErrorName(error), nullptr) << error;
  EXPECT_EQ(ErrorName(-9999), nullptr);
}

TEST(Constants, ARemarkDoesNotEndAType) {
  const ConstantGroup& queries = *FindConstantGroup("cl_device_info");
  EXPECT_STREQ(ConstantName(queries, 0x1034), "CL_DEVICE_PREFERRED_VECTOR_WIDTH_HALF");
  EXPECT_STREQ(ConstantName(queries, 0x1072), "CL_DEVICE_LATEST_CONFORMANCE_VERSION_PASSED");
  EXPECT_STREQ(ConstantName(queries, 0x4000), "CL_DEVICE_COMPUTE_CAPABILITY_MAJOR_NV");
  EXPECT_STREQ(ConstantName(*FindConstantGroup("cl_svm_mem_flags"), 1 << 11), "CL_MEM_SVM_ATOMICS");
  EXPECT_EQ(ConstantName(*FindConstantGroup("cl_command_type"), CL_QUEUED), nullptr);
}

}  // namespace
}  // namespace switchyard::trace
