// Detects the compiles, links and builds that fail, and passes each to the layer's OnBuildFailed.
//
// A build may end in a callback, where the layer must not query the driver for the build's status.
// Such a build is examined during the next OpenCL call that is made outside a callback.

#ifndef SWITCHYARD_TOOLS_TRACE_INTERCEPT_BUILDS_H_
#define SWITCHYARD_TOOLS_TRACE_INTERCEPT_BUILDS_H_

#include <atomic>

#include "loader/base/fixed_text.h"
#include "tools/trace/intercept/tables.h"

namespace switchyard::trace {

struct FailedBuild {
  cl_program program;   // Null if clLinkProgram returned no program.
  uint32_t slot;        // The function's index in the dispatch table.
  const void* context;  // As given to BuildWatch.
  FixedText<kLongestString> options;
  cl_int returned = CL_SUCCESS;  // The status that the call returned, if it is known.
};

// Watches one call for a failed build. Construct it before Call::Run, and call Finish afterwards.
// It does nothing for a call that is not a compile, link or build.
class BuildWatch {
 public:
  // `callback` is the call's wrapped callback, or null.
  BuildWatch(const Call& call, WrappedCallback* callback, const void* context);
  BuildWatch(const BuildWatch&) = delete;
  BuildWatch& operator=(const BuildWatch&) = delete;

  void Finish();

 private:
  const Call& call_;
  const void* context_;
  PendingBuild* pending_ = nullptr;
};

bool MeansFailedBuild(cl_int status);

// Called from the build's callback. Adds the build to `ended_builds`.
void NoteBuildEnded(PendingBuild& build, cl_program program);

// The list of builds that have ended and are not examined yet. Every OpenCL call checks it.
extern std::atomic<PendingBuild*> ended_builds;
void ExamineEndedBuilds();

inline void ExamineAnyEndedBuilds() {
  if (ended_builds.load(std::memory_order_relaxed) != nullptr) ExamineEndedBuilds();
}

// Called for clReleaseProgram. Returns true if the program's build is not examined yet. The caller
// must then skip the release, which is made after the build has been examined.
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
