// Explains why a kernel could not be launched: unset arguments, wrong work sizes, or too much local
// memory.

#include "tools/check/rules/explanations.h"
#include "tools/check/rules/formatting.h"
#include "tools/check/state/kernels.h"
#include "tools/check/state/unseen_calls.h"

namespace switchyard::check {
namespace {

using trace::kMostDimensions;

struct Launch {
  cl_kernel kernel;
  cl_device_id device;
  cl_uint dimensions;
  const size_t* global;
  const size_t* local;

  template <typename Value>
  Value AskKernel(cl_kernel_work_group_info query) const {
    return Ask<Value>(below.clGetKernelWorkGroupInfo, kernel, device, query);
  }
};

void ExplainUnsetArguments(const KernelState& kernel, Explanations& found) {
  constexpr size_t kMostNamed = 8;
  if (kernel.has_unseen_arguments || MaySetArgumentsUnseen()) return;
  Finding finding = {Rule::kUnsetArgument, CL_INVALID_KERNEL_ARGS};
  size_t count = 0;
  bool all_were_tried = true;
  for (cl_uint index = 0; index < kernel.argument_count; ++index) {
    const Argument& argument = kernel.arguments[index];
    if (argument.is_set) continue;
    all_were_tried &= argument.failed_at != nullptr;
    finding.FollowsFrom(argument.failed_at, Format("the failure to set argument {} here", {index}));
    if (++count <= kMostNamed)
      finding.message.AppendFormat("{}{}", {count > 1 ? ", " : "", NameOfArgument(kernel, index)});
  }
  if (count == 0) return;
  if (count > kMostNamed) finding.message.AppendFormat(" and {} more", {count - kMostNamed});
  finding.message.Append(count == 1 ? " was never set" : " were never set");
  finding.is_consequence = all_were_tried;
  found.Add(std::move(finding));
}

Finding CheckLocalMemory(cl_device_id device, uint64_t needed) {
  const auto limit = Ask<cl_ulong>(below.clGetDeviceInfo, device, CL_DEVICE_LOCAL_MEM_SIZE);
  if (limit == 0 || needed <= limit) return {};
  return {Rule::kLocalMemory, CL_OUT_OF_RESOURCES,
          Format("the kernel needs {} bytes of local memory, and the device has {} "
                 "(CL_DEVICE_LOCAL_MEM_SIZE)",
                 {needed, limit})};
}

void ExplainGlobalSize(const CheckedCall& call, const Launch& launch, Explanations& found) {
  if (launch.global == nullptr) {
    found.Add(Rule::kGlobalSize, CL_INVALID_GLOBAL_WORK_SIZE,
              Format("global_work_size is {}, and must point to the sizes",
                     {Hex(call.Get<uint64_t>("global_work_size"))}));
    return;
  }
  const auto* offset = ReadArgument<size_t>(call, "global_work_offset", launch.dimensions);
  const bool has_32_bits =
      Ask<cl_uint>(below.clGetDeviceInfo, launch.device, CL_DEVICE_ADDRESS_BITS) == 32;
  const uint64_t greatest = has_32_bits ? UINT32_MAX : SIZE_MAX;
  for (cl_uint axis = 0; axis < launch.dimensions; ++axis) {
    const size_t size = launch.global[axis];
    // From OpenCL 2.1 an empty range is not an error.
    if (size == 0 && call->error() == CL_INVALID_GLOBAL_WORK_SIZE) {
      found.Add(Rule::kGlobalSize, CL_INVALID_GLOBAL_WORK_SIZE,
                Format("global_work_size[{}] is 0", {axis}));
    } else if (size > greatest || (offset != nullptr && offset[axis] > greatest - size)) {
      found.Add(Rule::kGlobalSize,
                size > greatest ? CL_INVALID_GLOBAL_WORK_SIZE : CL_INVALID_GLOBAL_OFFSET,
                Format("global_work_size[{}] is {}, and with its offset that does not fit the "
                       "device's size_t",
                       {axis, size}));
    }
  }
}

void ExplainRequiredSize(const Launch& launch, Explanations& found) {
  struct Triple {
    size_t sizes[kMostDimensions];
  };
  const auto required = launch.AskKernel<Triple>(CL_KERNEL_COMPILE_WORK_GROUP_SIZE);
  if (required.sizes[0] == 0) return;
  size_t given[kMostDimensions] = {1, 1, 1};
  if (launch.local != nullptr) std::copy_n(launch.local, launch.dimensions, given);
  if (launch.local != nullptr && std::ranges::equal(given, required.sizes)) return;
  found.Add(Rule::kWorkGroupSize, CL_INVALID_WORK_GROUP_SIZE,
            Format("local_work_size is {}, and the kernel's reqd_work_group_size is {}",
                   {launch.local != nullptr ? Sizes(launch.local, launch.dimensions) : Text("NULL"),
                    Sizes(required.sizes, kMostDimensions)}));
}

void ExplainLocalSize(const Launch& launch, Explanations& found) {
  uint64_t items = 1;
  for (cl_uint axis = 0; axis < launch.dimensions; ++axis)
    items = Product(items, launch.local[axis]);
  const auto of_kernel = launch.AskKernel<size_t>(CL_KERNEL_WORK_GROUP_SIZE);
  const auto of_device =
      Ask<size_t>(below.clGetDeviceInfo, launch.device, CL_DEVICE_MAX_WORK_GROUP_SIZE);
  if (of_kernel != 0 && items > of_kernel) {
    Text size = Sizes(launch.local, launch.dimensions);
    if (launch.dimensions > 1) size.AppendFormat(" = {} work-items", {items});
    found.Add(Rule::kWorkGroupSize, CL_INVALID_WORK_GROUP_SIZE,
              Format("local_work_size is {}, and the limit is {} ({})",
                     {size, of_kernel,
                      of_kernel < of_device ? "CL_KERNEL_WORK_GROUP_SIZE"
                                            : "CL_DEVICE_MAX_WORK_GROUP_SIZE"}));
  }
  const auto limits =
      AskList<size_t>(below.clGetDeviceInfo, launch.device, CL_DEVICE_MAX_WORK_ITEM_SIZES);
  for (cl_uint axis = 0; axis < launch.dimensions; ++axis) {
    const size_t size = launch.local[axis];
    if (size == 0) {
      found.Add(Rule::kWorkGroupSize, CL_INVALID_WORK_GROUP_SIZE,
                Format("local_work_size[{}] is 0", {axis}));
    } else if (axis < limits.size() && size > limits[axis]) {
      found.Add(
          Rule::kWorkGroupSize, CL_INVALID_WORK_ITEM_SIZE,
          Format("local_work_size[{}] is {}, and the limit is {} (CL_DEVICE_MAX_WORK_ITEM_SIZES)",
                 {axis, size, limits[axis]}));
    }
  }
}

// Finds a global size that is not a multiple of the local size. Some devices allow a smaller last
// work-group, so this applies only if the driver has returned CL_INVALID_WORK_GROUP_SIZE.
void ExplainUnevenGroups(const Launch& launch, Explanations& found) {
  for (cl_uint axis = 0; axis < launch.dimensions; ++axis) {
    const size_t global = launch.global[axis];
    const size_t local = launch.local[axis];
    if (local == 0 || global % local == 0) continue;
    found.Add(Rule::kWorkGroupSize, CL_INVALID_WORK_GROUP_SIZE,
              Format("global_work_size[{}] is {}, which is not a multiple of local_work_size[{}], "
                     "{}. The next multiple is {}",
                     {axis, global, axis, local, global - global % local + local}));
  }
}

}  // namespace

Finding CheckLocalArguments(const CheckedCall& call) {
  const Object* kernel = call.ObjectFor("kernel");
  uint64_t needed = 0;
  for (cl_uint index = 0; kernel != nullptr && index < kernel->state.kernel.argument_count; ++index)
    needed = Sum(needed, kernel->state.kernel.arguments[index].local_bytes);
  return needed != 0 ? CheckLocalMemory(DeviceOfQueue(call), needed) : Finding();
}

void ExplainLaunch(const CheckedCall& call, Explanations& found) {
  if (!call.IsLaunch()) return;
  const Object* kernel = call.ObjectFor("kernel");
  Launch launch = {call.Get<cl_kernel>("kernel"), DeviceOfQueue(call),
                   call.Get<cl_uint>("work_dim")};
  if (kernel != nullptr) ExplainUnsetArguments(kernel->state.kernel, found);
  if (launch.device == nullptr) return;
  if (call->error() == CL_INVALID_PROGRAM_EXECUTABLE) {
    found.Add(Rule::kProgramNotBuilt, CL_INVALID_PROGRAM_EXECUTABLE,
              Format("the kernel's program was not built for the queue's device, {}",
                     {NameOf(launch.device)}));
    return;
  }
  if (Finding finding =
          CheckLocalMemory(launch.device, launch.AskKernel<cl_ulong>(CL_KERNEL_LOCAL_MEM_SIZE)))
    found.Add(std::move(finding));
  if (call->slot() == SLOT_OF(clEnqueueTask)) return;
  if (launch.dimensions == 0 || launch.dimensions > kMostDimensions) {
    found.Add(Rule::kWorkDimensions, CL_INVALID_WORK_DIMENSION,
              Format("work_dim is {}, and must be 1, 2 or 3", {launch.dimensions}));
    return;
  }
  launch.global = ReadArgument<size_t>(call, "global_work_size", launch.dimensions);
  launch.local = ReadArgument<size_t>(call, "local_work_size", launch.dimensions);
  ExplainGlobalSize(call, launch, found);
  // From OpenCL 3.0, a driver may use the kernel's required size when local_work_size is NULL.
  const bool is_about_groups = call->error() == CL_INVALID_WORK_GROUP_SIZE;
  if (launch.local != nullptr || is_about_groups) ExplainRequiredSize(launch, found);
  if (launch.local != nullptr) ExplainLocalSize(launch, found);
  if (launch.local != nullptr && launch.global != nullptr && is_about_groups)
    ExplainUnevenGroups(launch, found);
}

}  // namespace switchyard::check
