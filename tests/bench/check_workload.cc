// The program on which the check layer is measured. It prints nanoseconds for each loop round.
//   check_workload LIBRARY arguments N THREADS
//       Each thread sets its own kernel's two arguments in turn.
//   check_workload LIBRARY launches N
//       Launches a kernel, and releases its event.
//   check_workload LIBRARY objects N
//       Creates N buffers, sets each as an argument, and releases them all.

#include <dlfcn.h>
#include <pthread.h>

#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <string_view>

#include "loader/abi/dispatch_table.h"

// NOLINTNEXTLINE(bugprone-macro-parentheses): the argument is part of a type's name.
#define CL(name) reinterpret_cast<name##_t*>(dlsym(loader, #name))

namespace switchyard::bench {
namespace {

void* loader = nullptr;
long rounds = 0;
cl_context context = nullptr;
cl_program program = nullptr;
cl_mem shared_buffer = nullptr;

void Require(cl_int status) {
  if (status != CL_SUCCESS) std::abort();
}

cl_kernel NewKernel() { return CL(clCreateKernel)(program, "k", nullptr); }

void* SetArguments(void* /*unused*/) {
  auto* set = CL(clSetKernelArg);
  cl_kernel kernel = NewKernel();
  for (cl_int count = 0; count < rounds; count += 2) {
    Require(set(kernel, 0, sizeof(cl_mem), static_cast<void*>(&shared_buffer)));
    Require(set(kernel, 1, sizeof(count), &count));
  }
  return nullptr;
}

void SetArgumentsInThreads(bool has_two) {
  pthread_t threads[2];
  for (int index = 0; index <= has_two; ++index)
    pthread_create(&threads[index], nullptr, SetArguments, nullptr);
  for (int index = 0; index <= has_two; ++index) pthread_join(threads[index], nullptr);
}

void Launch() {
  auto* launch = CL(clEnqueueTask);
  auto* release = CL(clReleaseEvent);
  cl_device_id device = nullptr;
  CL(clGetContextInfo)(context, CL_CONTEXT_DEVICES, sizeof(cl_device_id),
                       static_cast<void*>(&device), nullptr);
  cl_command_queue queue = CL(clCreateCommandQueue)(context, device, 0, nullptr);
  cl_kernel kernel = NewKernel();
  for (long round = 0; round < rounds; ++round) {
    cl_event event = nullptr;
    Require(launch(queue, kernel, 0, nullptr, &event));
    Require(release(event));
  }
}

void UseManyObjects() {
  auto* create = CL(clCreateBuffer);
  auto* set = CL(clSetKernelArg);
  auto* release = CL(clReleaseMemObject);
  cl_kernel kernel = NewKernel();
  auto* buffers = static_cast<cl_mem*>(std::calloc(rounds, sizeof(cl_mem)));
  if (buffers == nullptr) std::abort();
  for (long index = 0; index < rounds; ++index)
    buffers[index] = create(context, 0, 1, nullptr, nullptr);
  for (long index = 0; index < rounds; ++index)
    Require(set(kernel, 0, sizeof(cl_mem), static_cast<void*>(&buffers[index])));
  for (long index = 0; index < rounds; ++index) Require(release(buffers[index]));
  std::free(static_cast<void*>(buffers));
}

int Run(char** argv) {
  loader = dlopen(argv[1], RTLD_LAZY);
  if (loader == nullptr) return 1;
  const std::string_view mode = argv[2];
  rounds = std::strtol(argv[3], nullptr, 10);
  context = CL(clCreateContextFromType)(nullptr, CL_DEVICE_TYPE_ALL, nullptr, nullptr, nullptr);
  program = CL(clCreateProgramWithSource)(context, 0, nullptr, nullptr, nullptr);
  shared_buffer = CL(clCreateBuffer)(context, 0, 1, nullptr, nullptr);
  timespec began = {};
  timespec ended = {};
  clock_gettime(CLOCK_MONOTONIC, &began);
  if (mode == "arguments") SetArgumentsInThreads(argv[4] != nullptr && *argv[4] == '2');
  if (mode == "launches") Launch();
  if (mode == "objects") UseManyObjects();
  clock_gettime(CLOCK_MONOTONIC, &ended);
  const auto nanoseconds = static_cast<double>((ended.tv_sec - began.tv_sec) * 1'000'000'000 +
                                               ended.tv_nsec - began.tv_nsec);
  std::printf("%f\n", nanoseconds / static_cast<double>(rounds));
  return 0;
}

}  // namespace
}  // namespace switchyard::bench

int main(int argc, char** argv) { return argc < 4 ? 2 : switchyard::bench::Run(argv); }
