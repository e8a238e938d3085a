// Programs with a fault that a driver may let pass, or crash or hang on. They do not tidy up.

#include <cstdlib>

#include "tests/layers/programs/setting.h"

namespace switchyard::programs {
namespace {

using Argument = const char*;

cl_mem ReleasedBuffer() {
  cl_mem released = NOTED(CREATE_BUFFER(context));
  NOTED(CL(clReleaseMemObject)(released));
  return released;
}

void SetHandle(const void* address) {
  Say("status %d", FAULT(CL(clSetKernelArg)(Kernel("fill"), 0, sizeof(cl_mem), address)));
}

void WritePastEnd(cl_mem_flags flags, size_t items) {
  cl_mem small = NOTED(CL(clCreateBuffer)(context, flags, kBytes, nullptr, nullptr));
  cl_kernel kernel = Kernel("add");
  SetArgument(kernel, 0, small);
  SetArgument(kernel, 1, NewBuffer(0, items * sizeof(cl_int)));
  FAULT(LAUNCH(kernel, &items, nullptr));
}

void LaunchWhileMapped(cl_map_flags flags, const char* name) {
  cl_kernel kernel = Kernel(name);
  SetArgument(kernel, 0, flags == CL_MAP_READ ? buffer : NewBuffer());
  if (flags == CL_MAP_READ) SetArgument(kernel, 1, 7);
  if (flags != CL_MAP_READ) SetArgument(kernel, 1, buffer);
  NOTED(MAP(buffer, flags));
  FAULT(LAUNCH(kernel, &kCount, nullptr));
}

constexpr Step kPrograms[] = {
    {"released_buffer",
     [](Argument) { Say("status %d", FAULT(READ(ReleasedBuffer(), 0, kBytes))); }},
    {"released_twice", [](Argument) { FAULT(CL(clReleaseMemObject)(ReleasedBuffer())); }},
    {"released_argument",
     [](Argument) {
       BuiltProgram();
       cl_kernel kernel = Kernel("fill");
       cl_mem released = ReleasedBuffer();
       const void* value = static_cast<void*>(&released);
       Say("status %d", FAULT(CL(clSetKernelArg)(kernel, 0, sizeof(cl_mem), value)));
     }},
    {"released_before_launch",
     [](Argument) {
       cl_kernel kernel = ReadyKernel();
       cl_mem early = NOTED(CREATE_BUFFER(context));
       NOTED(CL(clSetKernelArg)(kernel, 0, sizeof(cl_mem), static_cast<void*>(&early)));
       NOTED(CL(clReleaseMemObject)(early));
       // The new buffer is likely to get the released buffer's address.
       NewBuffer();
       Say("status %d", FAULT(LAUNCH(kernel, &kCount, nullptr)));
     }},
    {"released_event",
     [](Argument) {
       cl_event events[2] = {};
       START_WRITE(buffer, numbers, &events[0]);
       NOTED(START_WRITE(buffer, numbers, &events[1]));
       NOTED(CL(clReleaseEvent)(events[1]));
       Say("status %d", FAULT(CL(clEnqueueMarkerWithWaitList)(queue, 2, events, nullptr)));
     }},
    {"null_release", [](Argument) { Say("status %d", FAULT(CL(clReleaseKernel)(nullptr))); }},
    {"made_up_queue",
     [](Argument) {
       Say("status %d", FAULT(CL(clFinish)(reinterpret_cast<cl_command_queue>(0xDEAD0))));
     }},
    {"address_of_handle",
     [](Argument) { FAULT(READ(reinterpret_cast<cl_mem>(&buffer), 0, kBytes)); }},
    {"wrong_type", [](Argument) { FAULT(READ(reinterpret_cast<cl_mem>(context), 0, kBytes)); }},
    {"host_pointer_as_buffer",
     [](Argument) {
       const void* pointer = numbers;
       SetHandle(static_cast<const void*>(&pointer));
     }},
    {"handle_as_value", [](Argument) { SetHandle(buffer); }},
    {"number_as_value", [](Argument) { SetHandle(reinterpret_cast<void*>(42)); }},
    {"image_as_buffer",
     [](Argument) {
       cl_mem image = NewImage();
       SetHandle(static_cast<const void*>(&image));
     }},
    {"two_contexts",
     [](Argument) {
       auto* create = CL(clCreateContext);
       cl_context other = NOTED(create(nullptr, 1, &device, nullptr, nullptr, nullptr));
       FAULT(READ(NOTED(CREATE_BUFFER(other)), 0, kBytes));
     }},
    {"argument_of_other_context",
     [](Argument) {
       cl_kernel kernel = ReadyKernel();
       cl_mem stranger = NOTED(CREATE_BUFFER(NewContext()));
       FAULT(CL(clSetKernelArg)(kernel, 0, sizeof(cl_mem), static_cast<void*>(&stranger)));
     }},
    {"writes_mapped", [](Argument) { LaunchWhileMapped(CL_MAP_READ, "fill"); }},
    {"reads_mapped", [](Argument) { LaunchWhileMapped(CL_MAP_WRITE, "add"); }},
    {"changed_source",
     [](Argument) {
       FAULT(START_WRITE(buffer, numbers, nullptr));
       numbers[kCount - 1] = 1;
       NOTED(CL(clFinish)(queue));
     }},
    {"reused_source",
     [](Argument) {
       FAULT(START_WRITE(buffer, numbers, nullptr));
       numbers[0] = 1;
       NOTED(START_WRITE(NewBuffer(), numbers, nullptr));
     }},
    {"past_end", [](Argument) { WritePastEnd(0, kCount + 3); }},
    {"past_end_of_closed_buffer",
     [](Argument) { WritePastEnd(CL_MEM_HOST_NO_ACCESS, kCount + 1); }},
    {"leak",
     [](Argument) {
       for (int round = 0; round < 3; ++round) FAULT(CREATE_BUFFER(context));
     }},
    {"crash_in_call",
     [](Argument) {
       void* unreadable = mock::EndOfGuardedPage();
       FAULT(CL(clCreateBuffer)(context, CL_MEM_COPY_HOST_PTR, kBytes, unreadable, nullptr));
     }},
    {"crash_outside", [](Argument) { *static_cast<volatile char*>(mock::EndOfGuardedPage()) = 1; }},
    {"crash_in_kernel",
     [](Argument) {
       cl_kernel kernel = Kernel("stray");
       SetArgument(kernel, 0, buffer);
       SetArgument(kernel, 1, cl_ulong{1} << 60);
       // The kernel must not start before the program waits.
       static cl_event start = nullptr;
       start = CL(clCreateUserEvent)(context, nullptr);
       CL(clEnqueueBarrierWithWaitList)(queue, 1, &start, nullptr);
       NOTED(LAUNCH(kernel, &kCount, nullptr));
       mock::StartThread([] {
         mock::Pause(1000);
         CL(clSetUserEventStatus)(start, CL_COMPLETE);
       });
       FAULT(CL(clFinish)(queue));
     }},
    {"waits_for_user_event",
     [](Argument) {
       cl_event never = NOTED(CL(clCreateUserEvent)(context, nullptr));
       NOTED(CL(clEnqueueBarrierWithWaitList)(queue, 1, &never, nullptr));
       FAULT(CL(clFinish)(queue));
     }},
    {"endless_kernel",
     [](Argument) {
       cl_kernel kernel = Kernel("spin");
       SetArgument(kernel, 0, buffer);
       const size_t one = 1;
       NOTED(LAUNCH(kernel, &one, nullptr));
       FAULT(READ(buffer, 0, kBytes));
     }},
    {"polls_for_ever",
     [](Argument) {
       cl_event never = CL(clCreateUserEvent)(context, nullptr);
       for (cl_int status = 1; status != CL_COMPLETE; mock::Pause(5))
         CL(clGetEventInfo)(never, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof(status), &status,
                            nullptr);
     }},
    // This program continues only once the given file exists.
    {"fault_then_wait",
     [](Argument file) {
       CL(clReleaseKernel)(nullptr);
       while (mock::OpenFile(file, "r") == nullptr) mock::Pause(20);
     }},
    {"fault_then_exit",
     [](Argument) {
       CL(clReleaseKernel)(nullptr);
       std::exit(5);
     }},
};

}  // namespace

std::span<const Step> Misuses() { return kPrograms; }

}  // namespace switchyard::programs
