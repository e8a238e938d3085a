// Tests a device with a kernel that adds each work-item's index to an element of a buffer. The
// check uses only OpenCL 1.0 calls, and sends cldoctor the name of each call before making it.

#include "tools/cldoctor/probe/kernel_check.h"

namespace switchyard::probe {
namespace {

using helper::Channel;
using helper::KernelResult;
using helper::Kind;

constexpr size_t kItems = 64;
constexpr char kSource[] = R"(
__kernel void add_index(__global uint* values) {
  values[get_global_id(0)] += (uint)get_global_id(0);
}
)";

constexpr cl_uint InputAt(size_t index) { return 1000 + 7 * index; }

class KernelCheck {
 public:
  KernelCheck(const OpenClCalls& cl, Device device, const Channel& channel)
      : cl_(cl), device_(device), channel_(channel) {}

  // Nothing is released after a failure: a crash there would hide the error that matters.
  void Run() {
    for (size_t index = 0; index < kItems; ++index) values_[index] = InputAt(index);
    if (!MakeQueue() || !Build() || !Compute()) return Finish(KernelResult::kFailed);
    for (size_t index = 0; index < kItems; ++index) {
      if (values_[index] != InputAt(index) + index) return Finish(KernelResult::kWrongValues);
    }
    channel_.Send(Kind::kStep, {"release"});
    cl_.clReleaseMemObject(buffer_);
    cl_.clReleaseKernel(kernel_);
    cl_.clReleaseProgram(program_);
    cl_.clReleaseCommandQueue(queue_);
    cl_.clReleaseContext(context_);
    Finish(KernelResult::kPassed);
  }

 private:
  template <typename Function, typename... Arguments>
  bool Call(const char* name, Function* function, Arguments... arguments) {
    channel_.Send(Kind::kStep, {name});
    status_ = function(arguments...);
    return status_ == CL_SUCCESS;
  }

  template <typename Handle, typename Function, typename... Arguments>
  bool Create(Handle& handle, const char* name, Function* function, Arguments... arguments) {
    channel_.Send(Kind::kStep, {name});
    handle = function(arguments..., &status_);
    return status_ == CL_SUCCESS && handle != nullptr;
  }

  bool MakeQueue() {
    const cl_context_properties properties[] = {
        CL_CONTEXT_PLATFORM, reinterpret_cast<cl_context_properties>(device_.platform), 0};
    return Create(context_, "clCreateContext", cl_.clCreateContext, properties, 1, &device_.id,
                  nullptr, nullptr) &&
           Create(queue_, "clCreateCommandQueue", cl_.clCreateCommandQueue, context_, device_.id,
                  0);
  }

  bool Build() {
    const char* source = kSource;
    if (!Create(program_, "clCreateProgramWithSource", cl_.clCreateProgramWithSource, context_, 1,
                &source, nullptr)) {
      return false;
    }
    return Call("clBuildProgram", cl_.clBuildProgram, program_, 1, &device_.id, "", nullptr,
                nullptr) &&
           Create(kernel_, "clCreateKernel", cl_.clCreateKernel, program_, "add_index");
  }

  bool Compute() {
    return Create(buffer_, "clCreateBuffer", cl_.clCreateBuffer, context_,
                  CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR, sizeof(values_), values_) &&
           Call("clSetKernelArg", cl_.clSetKernelArg, kernel_, 0, sizeof(cl_mem), &buffer_) &&
           Call("clEnqueueNDRangeKernel", cl_.clEnqueueNDRangeKernel, queue_, kernel_, 1, nullptr,
                &kItems, nullptr, 0, nullptr, nullptr) &&
           Call("clEnqueueReadBuffer", cl_.clEnqueueReadBuffer, queue_, buffer_, CL_TRUE, 0,
                sizeof(values_), values_, 0, nullptr, nullptr);
  }

  void Finish(KernelResult result) const {
    Text log;
    if (result != KernelResult::kPassed && program_ != nullptr) {
      log = TextFrom(cl_.clGetProgramBuildInfo, program_, device_.id, CL_PROGRAM_BUILD_LOG);
    }
    channel_.Send(Kind::kKernel, {static_cast<int>(result), status_, log});
  }

  const OpenClCalls& cl_;
  Device device_;
  const Channel& channel_;
  cl_int status_ = CL_SUCCESS;
  cl_context context_ = nullptr;
  cl_command_queue queue_ = nullptr;
  cl_program program_ = nullptr;
  cl_kernel kernel_ = nullptr;
  cl_mem buffer_ = nullptr;
  cl_uint values_[kItems] = {};
};

}  // namespace

void CheckKernel(const OpenClCalls& cl, Device device, const Channel& channel) {
  // A device with no compiler, such as an FPGA, runs only kernels that were built elsewhere.
  if (DeviceInfo<cl_bool>(cl, device.id, CL_DEVICE_AVAILABLE, CL_TRUE) == CL_FALSE ||
      DeviceInfo<cl_bool>(cl, device.id, CL_DEVICE_COMPILER_AVAILABLE, CL_TRUE) == CL_FALSE) {
    return channel.Send(Kind::kKernel, {static_cast<int>(KernelResult::kNotTried)});
  }
  KernelCheck(cl, device, channel).Run();
}

}  // namespace switchyard::probe
