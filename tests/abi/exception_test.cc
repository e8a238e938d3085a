// An application's callback may throw, through the driver and the loader, to the application.

#include <stdexcept>

#include "gtest/gtest.h"
#include "loader/abi/handle.h"

namespace switchyard {
namespace {

TEST(Unwinding, PassesThroughTheLoader) {
  DispatchTable table;
  table.clFinish = [](auto...) -> cl_int { throw std::runtime_error("few"); };
  table.clEnqueueNDRangeKernel = [](auto...) -> cl_int { throw std::runtime_error("many"); };
  table.clWaitForEvents = [](auto...) -> cl_int { throw std::runtime_error("custom"); };
  Object object = {&table, nullptr};
  auto* queue = reinterpret_cast<cl_command_queue>(&object);
  auto* event = reinterpret_cast<cl_event>(&object);
  EXPECT_THROW(clFinish(queue), std::runtime_error);
  EXPECT_THROW(
      clEnqueueNDRangeKernel(queue, nullptr, 1, nullptr, nullptr, nullptr, 0, nullptr, nullptr),
      std::runtime_error);
  EXPECT_THROW(clWaitForEvents(1, &event), std::runtime_error);
}

}  // namespace
}  // namespace switchyard
