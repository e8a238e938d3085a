// Launching kernels. A launch is checked against the device's limits, and then does nothing.

#include "testing/fake_driver/build_options.h"
#include "testing/fake_driver/call.h"
#include "testing/fake_driver/commands.h"
#include "testing/fake_driver/kernels.h"
#include "testing/fake_driver/platforms.h"

namespace switchyard::fake {
namespace {

struct Range {
  cl_uint dimensions;
  const size_t* offset;
  const size_t* global;
  const size_t* local;
};

cl_int CheckKernel(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions) {
  if (cl_int error = CheckIn(queue->context, kernel)) return error;
  const Build* build = kernel->program->BuildFor(queue->device);
  if (build == nullptr || !build->IsExecutable()) return CL_INVALID_PROGRAM_EXECUTABLE;
  if (kernel->checks_arguments &&
      !std::ranges::all_of(kernel->arguments, &Kernel::Argument::is_set)) {
    return CL_INVALID_KERNEL_ARGS;
  }
  const auto most = ValueOf<cl_uint>(queue->device, CL_DEVICE_MAX_WORK_ITEM_DIMENSIONS);
  return dimensions >= 1 && dimensions <= most ? CL_SUCCESS : CL_INVALID_WORK_DIMENSION;
}

cl_int CountWorkItems(cl_device_id device, const Range& range, cl_ulong& count) {
  const bool is_narrow = ValueOf<cl_uint>(device, CL_DEVICE_ADDRESS_BITS) == 32;
  const size_t largest = is_narrow ? CL_UINT_MAX : SIZE_MAX;
  count = 1;
  for (cl_uint axis = 0; axis < range.dimensions; ++axis) {
    const size_t size = range.global != nullptr ? range.global[axis] : 0;
    if (size > largest || (size == 0 && device->version < CL_MAKE_VERSION(2, 1, 0)))
      return CL_INVALID_GLOBAL_WORK_SIZE;
    if (range.offset != nullptr && range.offset[axis] > largest - size)
      return CL_INVALID_GLOBAL_OFFSET;
    count *= size;
  }
  return CL_SUCCESS;
}

bool AllowsUnevenGroups(const Build& build) {
  const bool device_does = CL_VERSION_MAJOR(build.device->version) == 2 ||
                           Supports(build.device, CL_DEVICE_NON_UNIFORM_WORK_GROUP_SUPPORT);
  return device_does && LanguageVersion(build.device, build.options) >= 200 &&
         !HasOption(build.options, "-cl-uniform-work-group-size");
}

cl_int CheckGroups(cl_device_id device, const Kernel& kernel, const Range& range) {
  const std::array<size_t, 3> required = kernel.RequiredGroupSize(device);
  if (range.local == nullptr && required[0] == 0) return CL_SUCCESS;
  const std::span<const size_t> limits = ListOf<size_t>(device, CL_DEVICE_MAX_WORK_ITEM_SIZES);
  size_t room = ValueOf<size_t>(device, CL_DEVICE_MAX_WORK_GROUP_SIZE);
  cl_int error = CL_SUCCESS;
  for (size_t axis = 0; axis < limits.size(); ++axis) {
    const size_t wanted = axis < required.size() ? required[axis] : 0;
    size_t size = 1;
    if (axis < range.dimensions) {
      size = range.local != nullptr ? range.local[axis] : std::max<size_t>(wanted, 1);
      if (size == 0 || (range.global[axis] % size != 0 &&
                        !AllowsUnevenGroups(*kernel.program->BuildFor(device)))) {
        return CL_INVALID_WORK_GROUP_SIZE;
      }
    }
    if ((wanted != 0 && size != wanted) || size > room) return CL_INVALID_WORK_GROUP_SIZE;
    room /= size;
    if (size > limits[axis]) error = CL_INVALID_WORK_ITEM_SIZE;
  }
  return error;
}

cl_int Launch(cl_command_queue queue, cl_command_type type, cl_kernel kernel, const Range& range,
              const Events& events) {
  Command command = {type};
  if (cl_int error = CheckKernel(queue, kernel, range.dimensions)) return error;
  if (cl_int error = CountWorkItems(queue->device, range, command.work_items)) return error;
  if (command.work_items != 0) {
    if (cl_int error = CheckGroups(queue->device, *kernel, range)) return error;
  }
  if (kernel->LocalMemorySize() > ValueOf<cl_ulong>(queue->device, CL_DEVICE_LOCAL_MEM_SIZE))
    return CL_OUT_OF_RESOURCES;
  return Enqueue(queue, command, events);
}

cl_int CL_API_CALL EnqueueRange(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions,
                                const size_t* offset, const size_t* global, const size_t* local,
                                cl_uint count, const cl_event* wait_list, cl_event* event) {
  return Launch(queue, CL_COMMAND_NDRANGE_KERNEL, kernel, {dimensions, offset, global, local},
                {count, wait_list, event});
}

cl_int CL_API_CALL EnqueueTask(cl_command_queue queue, cl_kernel kernel, cl_uint count,
                               const cl_event* wait_list, cl_event* event) {
  const size_t one = 1;
  return Launch(queue, CL_COMMAND_TASK, kernel, {1, nullptr, &one, &one},
                {count, wait_list, event});
}

// Suggests the required size, or else powers of two that divide the range.
cl_int CL_API_CALL SuggestGroupSize(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions,
                                    const size_t* /*offset*/, const size_t* global, size_t* local) {
  if (cl_int error = CheckKernel(queue, kernel, dimensions)) return error;
  if (global == nullptr || std::count(global, global + dimensions, 0) != 0)
    return CL_INVALID_GLOBAL_WORK_SIZE;
  if (local == nullptr) return CL_INVALID_VALUE;
  const std::array<size_t, 3> required = kernel->RequiredGroupSize(queue->device);
  const auto limits = ListOf<size_t>(queue->device, CL_DEVICE_MAX_WORK_ITEM_SIZES);
  size_t room = ValueOf<size_t>(queue->device, CL_DEVICE_MAX_WORK_GROUP_SIZE);
  for (cl_uint axis = 0; axis < dimensions; ++axis) {
    size_t size = 1;
    while (size <= std::min(room, limits[axis]) / 2 && global[axis] % (2 * size) == 0) size *= 2;
    room /= size;
    local[axis] = axis < required.size() && required[axis] != 0 ? required[axis] : size;
  }
  return CL_SUCCESS;
}

}  // namespace

void AddLaunches(DispatchTable& table) {
  table.clEnqueueNDRangeKernel = EnqueueRange;
  table.clEnqueueTask = EnqueueTask;
  table.clGetKernelSuggestedLocalWorkSize = SuggestGroupSize;
}

}  // namespace switchyard::fake
