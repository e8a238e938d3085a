// Finds the compiles, links and builds that fail, and gives each to the layer's OnBuildFailed.
//
// A build may end in a callback, where the driver must not be asked how it went. It is then
// examined in the next call from outside a callback.

#ifndef SWITCHYARD_TOOLS_TRACE_INTERCEPT_BUILDS_H_
#define SWITCHYARD_TOOLS_TRACE_INTERCEPT_BUILDS_H_

#include <atomic>

#include "loader/base/fixed_text.h"
#include "tools/trace/intercept/tables.h"

namespace switchyard::trace {

struct FailedBuild {
  cl_program program;  // Null if a link made none.
  uint32_t slot;
  const void* context;  // As given to BuildWatch.
  FixedText<kLongestString> options;
  cl_int returned = CL_SUCCESS;  // By its call, if that is known.
};

// Goes around Run, for any call.
class BuildWatch {
 public:
  // `relay` is the call's, or null.
  BuildWatch(const Call& call, WrappedCallback* relay, const void* context);
  BuildWatch(const BuildWatch&) = delete;
  BuildWatch& operator=(const BuildWatch&) = delete;

  void Finish();

 private:
  const Call& call_;
  const void* context_;
  PendingBuild* pending_ = nullptr;
};

bool MeansFailedBuild(cl_int status);

// From the build's callback.
void NoteBuildEnded(PendingBuild& build, cl_program program);

// Those that are yet to be examined. Every call looks at it.
extern std::atomic<PendingBuild*> ended_builds;
void ExamineEndedBuilds();

inline void ExamineAnyEndedBuilds() {
  if (ended_builds.load(std::memory_order_relaxed) != nullptr) ExamineEndedBuilds();
}

// For clReleaseProgram. True if the program's build is yet to be examined. The release is then made
// after that, and the caller must not make it.
bool PostponeRelease(cl_program program);

// Calls visit(device_name, log) for each device on which the build failed.
template <typename Visit>
void ForEachBuildLog(cl_program program, Visit visit) {
  if (program == nullptr) return;
  for (cl_device_id device :
       AskList<cl_device_id>(below.clGetProgramInfo, program, CL_PROGRAM_DEVICES)) {
    const auto status =
        Ask<cl_build_status>(below.clGetProgramBuildInfo, program, device, CL_PROGRAM_BUILD_STATUS);
    if (status != CL_BUILD_ERROR) continue;
    const Vector<char> log =
        AskList<char>(below.clGetProgramBuildInfo, program, device, CL_PROGRAM_BUILD_LOG);
    visit(Head(AskText(below.clGetDeviceInfo, device, CL_DEVICE_NAME), kLongestString),
          Head(AsString(log), kLongestBuildLog));
  }
}

}  // namespace switchyard::trace

#endif  // SWITCHYARD_TOOLS_TRACE_INTERCEPT_BUILDS_H_
