// Programs with a call that the driver refuses. They do not tidy up.

#include "tests/layers/programs/setting.h"

namespace switchyard::programs {
namespace {

using Argument = const char*;

constexpr size_t kOrigin[] = {0, 0, 0};
constexpr cl_image_format kFormat = {CL_RGBA, CL_UNORM_INT8};

cl_mem SubBuffer(size_t origin, size_t size) {
  const cl_buffer_region region = {origin, size};
  return FAULT(CL(clCreateSubBuffer)(buffer, 0, CL_BUFFER_CREATE_TYPE_REGION, &region, nullptr));
}

void Launch(cl_kernel kernel, size_t global, size_t local) {
  FAULT(LAUNCH(kernel, &global, &local));
}

void ReadImage(cl_mem image, const size_t (&region)[3], size_t pitch = 0) {
  auto* read = CL(clEnqueueReadImage);
  FAULT(read(queue, image, CL_TRUE, kOrigin, region, pitch, 0, numbers, 0, nullptr, nullptr));
}

void CreateImage(cl_image_format format, size_t width) {
  FAULT(CL(clCreateImage2D)(context, 0, &format, width, 4, 0, nullptr, nullptr));
}

constexpr Step kPrograms[] = {
    {"unset_argument",
     [](Argument) {
       cl_kernel kernel = Kernel("fill");
       SetArgument(kernel, 0, buffer);
       FAULT(LAUNCH(kernel, &kCount, nullptr));
     }},
    {"argument_index", [](Argument) { FAULT(CL(clSetKernelArg)(Kernel("fill"), 2, 4, numbers)); }},
    {"argument_size", [](Argument) { FAULT(CL(clSetKernelArg)(Kernel("fill"), 1, 8, numbers)); }},
    {"size_of_data", [](Argument) { FAULT(CL(clSetKernelArg)(Kernel("fill"), 0, 256, numbers)); }},
    {"local_with_value",
     [](Argument) { FAULT(CL(clSetKernelArg)(Kernel("scratch"), 1, 256, numbers)); }},
    {"kernel_name", [](Argument) { FAULT(CL(clCreateKernel)(BuiltProgram(), "Scrach", nullptr)); }},
    {"kernel_name_far_off",
     [](Argument) { FAULT(CL(clCreateKernel)(BuiltProgram(), "\x1b[2Jxyz", nullptr)); }},
    {"never_built",
     [](Argument) { FAULT(CL(clCreateKernel)(NewProgram("kernel void k() {}"), "k", nullptr)); }},
    {"failed_build",
     [](Argument) {
       cl_program program = NewProgram("#error out of cheese\n");
       FAULT(CL(clBuildProgram)(program, 0, nullptr, "-DSIZE=3", nullptr, nullptr));
     }},
    {"failed_build_with_callback",
     [](Argument) {
       struct Callback {
         static void CL_CALLBACK Run(cl_program built, void* /*data*/) {
           CL(clRetainProgram)(built);
         }
       };
       cl_program program = NewProgram("#error out of cheese\n");
       FAULT(CL(clBuildProgram)(program, 0, nullptr, nullptr, Callback::Run, nullptr));
     }},
    {"rebuild",
     [](Argument) {
       Kernel("fill");
       FAULT(CL(clBuildProgram)(BuiltProgram(), 0, nullptr, nullptr, nullptr, nullptr));
     }},
    {"no_source",
     [](Argument source) {
       source = nullptr;
       FAULT(CL(clCreateProgramWithSource)(context, 1, &source, nullptr, nullptr));
     }},
    {"no_dimensions",
     [](Argument) {
       auto* launch = CL(clEnqueueNDRangeKernel);
       FAULT(launch(queue, ReadyKernel(), 0, nullptr, &kCount, nullptr, 0, nullptr, nullptr));
     }},
    {"uneven_groups", [](Argument) { Launch(ReadyKernel(), 60, 16); }},
    {"huge_group", [](Argument) { Launch(ReadyKernel(), 1 << 20, 1 << 20); }},
    {"required_group",
     [](Argument) {
       cl_kernel kernel = Kernel("eights");
       SetArgument(kernel, 0, buffer);
       Launch(kernel, 64, 4);
     }},
    {"local_memory",
     [](Argument) {
       cl_kernel kernel = Kernel("scratch");
       SetArgument(kernel, 0, buffer);
       CL(clSetKernelArg)(kernel, 1, 1 << 30, nullptr);
       Launch(kernel, 1, 1);
     }},
    {"empty_buffer", [](Argument) { FAULT(CL(clCreateBuffer)(context, 0, 0, nullptr, nullptr)); }},
    {"huge_buffer",
     [](Argument) {
       FAULT(CL(clCreateBuffer)(context, 0, 0xFFFFFFF0U * sizeof(size_t) * 8, nullptr, nullptr));
     }},
    {"pointer_without_flag",
     [](Argument) { FAULT(CL(clCreateBuffer)(context, 0, kBytes, numbers, nullptr)); }},
    {"flag_without_pointer",
     [](Argument) {
       FAULT(CL(clCreateBuffer)(context, CL_MEM_COPY_HOST_PTR, kBytes, nullptr, nullptr));
     }},
    {"clashing_flags",
     [](Argument) {
       const cl_mem_flags flags = CL_MEM_READ_ONLY | CL_MEM_WRITE_ONLY;
       FAULT(CL(clCreateBuffer)(context, flags, kBytes, nullptr, nullptr));
     }},
    {"long_sub_buffer", [](Argument) { SubBuffer(0, kBytes + 4); }},
    {"misaligned_sub_buffer", [](Argument) { SubBuffer(4, 16); }},
    {"long_read", [](Argument) { FAULT(READ(NOTED(CREATE_BUFFER(context)), 8, kBytes)); }},
    {"long_copy",
     [](Argument) {
       cl_mem small = NewBuffer(0, 16);
       FAULT(CL(clEnqueueCopyBuffer)(queue, buffer, small, 0, 0, 32, 0, nullptr, nullptr));
     }},
    {"long_rectangle",
     [](Argument) {
       const size_t sizes[] = {64, 5, 1};
       const size_t* at = kOrigin;
       auto* read = CL(clEnqueueReadBufferRect);
       static char room[512];
       FAULT(read(queue, buffer, CL_TRUE, at, at, sizes, 0, 0, 0, 0, room, 0, nullptr, nullptr));
     }},
    {"overlapping_copy",
     [](Argument) {
       FAULT(CL(clEnqueueCopyBuffer)(queue, buffer, buffer, 0, 16, 32, 0, nullptr, nullptr));
     }},
    {"closed_to_host", [](Argument) { FAULT(READ(NewBuffer(CL_MEM_HOST_NO_ACCESS), 0, kBytes)); }},
    {"uneven_fill",
     [](Argument) {
       FAULT(CL(clEnqueueFillBuffer)(queue, buffer, numbers, 4, 0, 30, 0, nullptr, nullptr));
     }},
    {"null_source", [](Argument) { FAULT(START_WRITE(buffer, nullptr, nullptr)); }},
    {"wrong_unmap",
     [](Argument) {
       char* mapped = static_cast<char*>(NOTED(MAP(buffer, CL_MAP_READ)));
       FAULT(UNMAP(buffer, mapped + 4));
     }},
    {"image_format", [](Argument) { CreateImage({CL_RGB, CL_FLOAT}, 4); }},
    {"wide_image", [](Argument) { CreateImage(kFormat, 1 << 24); }},
    {"outside_image", [](Argument) { ReadImage(NewImage(), {8, 5, 1}); }},
    {"flat_region", [](Argument) { ReadImage(NewImage(), {8, 4, 0}); }},
    {"short_pitch", [](Argument) { ReadImage(NewImage(), {8, 4, 1}, 8); }},
    {"buffer_as_image", [](Argument) { ReadImage(buffer, {1, 1, 1}); }},
    {"wait_list",
     [](Argument) { FAULT(CL(clEnqueueMarkerWithWaitList)(queue, 2, nullptr, nullptr)); }},
    {"no_profiling",
     [](Argument) {
       cl_event event = nullptr;
       START_WRITE(buffer, numbers, &event);
       CL(clFinish)(queue);
       FAULT(CL(clGetEventProfilingInfo)(event, CL_PROFILING_COMMAND_END, 8, numbers, nullptr));
     }},
    {"user_event_set_twice",
     [](Argument) {
       cl_event event = CL(clCreateUserEvent)(context, nullptr);
       NOTED(CL(clSetUserEventStatus)(event, CL_COMPLETE));
       FAULT(CL(clSetUserEventStatus)(event, CL_COMPLETE));
     }},
    {"failed_event",
     [](Argument) {
       cl_event event = CL(clCreateUserEvent)(context, nullptr);
       NOTED(CL(clSetUserEventStatus)(event, CL_OUT_OF_RESOURCES));
       FAULT(CL(clWaitForEvents)(1, &event));
     }},
    {"small_answer",
     [](Argument) {
       FAULT(CL(clGetDeviceInfo)(device, CL_DEVICE_GLOBAL_MEM_SIZE, 4, numbers, nullptr));
     }},
    {"bits_as_properties",
     [](Argument) {
       const cl_queue_properties list[] = {CL_QUEUE_PROFILING_ENABLE, 0, 0};
       FAULT(CL(clCreateCommandQueueWithProperties)(context, device, list, nullptr));
     }},
    {"no_devices",
     [](Argument) { FAULT(CL(clCreateContext)(nullptr, 0, nullptr, nullptr, nullptr, nullptr)); }},
    {"no_rule",
     [](Argument) {
       FAULT(CL(clEnqueueMigrateMemObjects)(queue, 1, &buffer, 0x70, 0, nullptr, nullptr));
     }},
    // Each call but the first fails only because of the one before it.
    {"chain",
     [](Argument) {
       cl_program program = NewProgram("#error out of cheese\n");
       FAULT(CL(clBuildProgram)(program, 0, nullptr, nullptr, nullptr, nullptr));
       cl_kernel kernel = FAULT(CL(clCreateKernel)(program, "fill", nullptr));
       FAULT(LAUNCH(kernel, &kCount, nullptr));
       kernel = Kernel("fill");
       SetArgument(kernel, 0, buffer);
       FAULT(CL(clSetKernelArg)(kernel, 1, 8, numbers));
       FAULT(LAUNCH(kernel, &kCount, nullptr));
     }},
    {"repeated",
     [](Argument) {
       for (size_t offset = 1; offset <= 3000; ++offset) READ(buffer, offset, kBytes);
     }},
};

}  // namespace

std::span<const Step> FailingCalls() { return kPrograms; }

}  // namespace switchyard::programs
