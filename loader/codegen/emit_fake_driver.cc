// This file generates the OpenCL functions of //testing/fake_driver. Each checks whether the call
// may proceed, and then calls the hand-written implementation.

#include "loader/codegen/emitters.h"
#include "loader/codegen/expand.h"

namespace switchyard::codegen {

std::string EmitFakeFunctions(const Registry& registry) {
  return TableFile(registry, "testing/fake_driver/call.h", "switchyard::fake", "kFakeTable",
                   ExpandEach(registry, R"($result CL_API_CALL $name($parameters) {
  const Call call("$name", $slot, CL_MAKE_VERSION($major, $minor, 0), Receiver($handle), $errcode);
  if (!call.admitted()) return Fail<$result>(call.error(), $errcode);
  return implementations.$name($arguments);
}
)"));
}

}  // namespace switchyard::codegen
