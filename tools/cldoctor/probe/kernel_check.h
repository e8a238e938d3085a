// Declares the probe's test of whether a device can build and run a kernel.

#ifndef SWITCHYARD_TOOLS_CLDOCTOR_PROBE_KERNEL_CHECK_H_
#define SWITCHYARD_TOOLS_CLDOCTOR_PROBE_KERNEL_CHECK_H_

#include "loader/helper/channel.h"
#include "tools/cldoctor/probe/opencl_calls.h"

namespace switchyard::probe {

struct Device {
  cl_platform_id platform;
  cl_device_id id;
};

// Builds and runs a tiny kernel, and checks what it computed. The name of each step is sent before
// the step runs, so that cldoctor knows which step crashed or hung. The last message is kKernel.
void CheckKernel(const OpenClCalls& cl, Device device, const helper::Channel& channel);

}  // namespace switchyard::probe

#endif  // SWITCHYARD_TOOLS_CLDOCTOR_PROBE_KERNEL_CHECK_H_
