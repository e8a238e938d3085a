// The program that is measured. `through` is "loader", or "driver" to leave the loader out.
//   workload LIBRARY count                      prints the number of platforms
//   workload LIBRARY names                      prints microseconds to their names, and peak KiB
//   workload LIBRARY kernel NAME                the same, to a kernel's result on that platform
//   workload LIBRARY arg|enqueue THROUGH ICD N  makes N calls on a platform of that ICD version
//   workload LIBRARY time THREADS N             prints nanoseconds a call

#include <dlfcn.h>
#include <pthread.h>

#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <ctime>
#include <string_view>

#include "loader/abi/handle.h"
#include "tests/bench/first_kernel.h"

namespace switchyard::bench {
namespace {

void* loader = nullptr;
cl_platform_id platforms[512];
cl_uint platform_count = 0;

template <typename Function>
Function* Find(const char* name) {
  return reinterpret_cast<Function*>(dlsym(loader, name));
}

long Number(const char* text) { return std::strtol(text, nullptr, 10); }

double Nanoseconds() {
  timespec now = {};
  clock_gettime(CLOCK_MONOTONIC, &now);
  return static_cast<double>(now.tv_sec) * 1e9 + static_cast<double>(now.tv_nsec);
}

// Unlike getrusage, this does not count the process that started us.
long PeakKibibytes() {
  static char status[8192];
  std::FILE* file = std::fopen("/proc/self/status", "r");
  if (file == nullptr) std::abort();
  const bool read = std::fread(status, 1, sizeof(status) - 1, file) != 0;
  std::fclose(file);
  const char* field = read ? std::strstr(status, "VmHWM:") : nullptr;
  if (field == nullptr) std::abort();
  return Number(field + std::strlen("VmHWM:"));
}

// Asks every platform for its name, as a program that lets its user choose does. Returns null if no
// platform has the name `wanted`.
cl_platform_id FindByName(const char* wanted) {
  auto* get_info = Find<clGetPlatformInfo_t>("clGetPlatformInfo");
  cl_platform_id found = nullptr;
  for (cl_uint index = 0; index < platform_count; ++index) {
    char name[256];
    if (get_info(platforms[index], CL_PLATFORM_NAME, sizeof(name), name, nullptr) != CL_SUCCESS)
      std::abort();
    if (std::strcmp(name, wanted) == 0) found = platforms[index];
  }
  return found;
}

// With a start on demand, `platform` must be a stand-in: the loader's handle for a driver that is
// not loaded yet.
void* HandleOfDriver(cl_platform_id platform) {
  void* handle = platform;
  if (std::getenv("OCL_ICD_START") == nullptr) return handle;
  Find<clGetPlatformInfo_t>("clGetPlatformInfo")(platform, CL_DEVICE_PLATFORM, sizeof(handle),
                                                 static_cast<void*>(&handle), nullptr);
  if (handle == platform) std::abort();
  return handle;
}

template <typename Function, typename... Arguments>
[[gnu::noinline]] void Repeat(long times, Function* function, Arguments... arguments) {
  while (times-- != 0) function(arguments...);
}

int MakeCalls(std::string_view call, std::string_view through, bool icd2, long times) {
  for (cl_uint index = 0; index < platform_count; ++index) {
    void* handle = HandleOfDriver(platforms[index]);
    DispatchTable table = *AsObject(handle).table;
    if (IsIcd2(table) != icd2) continue;
    if (through == "loader") {
      table.clSetKernelArg = Find<clSetKernelArg_t>("clSetKernelArg");
      table.clEnqueueNDRangeKernel = Find<clEnqueueNDRangeKernel_t>("clEnqueueNDRangeKernel");
    }
    if (call == "arg") {
      Repeat(times, table.clSetKernelArg, static_cast<cl_kernel>(handle), 0U, 0U, nullptr);
    } else {
      Repeat(times, table.clEnqueueNDRangeKernel, static_cast<cl_command_queue>(handle), nullptr,
             0U, nullptr, nullptr, nullptr, 0U, nullptr, nullptr);
    }
    return 0;
  }
  return 1;
}

void TimeCalls(long thread_count, long times) {
  const auto run = [](void* count) -> void* {
    MakeCalls("arg", "loader", false, *static_cast<long*>(count));
    return nullptr;
  };
  pthread_t threads[2];
  const double began = Nanoseconds();
  for (long index = 0; index < thread_count; ++index)
    pthread_create(&threads[index], nullptr, run, &times);
  for (long index = 0; index < thread_count; ++index) pthread_join(threads[index], nullptr);
  std::printf("%f\n", (Nanoseconds() - began) / static_cast<double>(times));
}

int Run(char** argv) {
  const std::string_view mode = argv[2];
  const double began = Nanoseconds();
  loader = dlopen(argv[1], RTLD_LAZY);
  if (loader == nullptr) return 1;
  auto* get_platform_ids = Find<clGetPlatformIDs_t>("clGetPlatformIDs");
  if (get_platform_ids(0, nullptr, &platform_count) != CL_SUCCESS) return 1;
  if (platform_count > std::size(platforms)) return 1;
  get_platform_ids(platform_count, platforms, nullptr);
  if (mode == "count") {
    std::printf("%u\n", platform_count);
  } else if (mode == "names" || mode == "kernel") {
    cl_platform_id platform = FindByName(mode == "kernel" ? argv[3] : "");
    if (mode == "kernel" && (platform == nullptr || !RunFirstKernel(loader, platform))) return 1;
    const double microseconds = (Nanoseconds() - began) / 1e3;
    std::printf("%f %ld\n", microseconds, PeakKibibytes());
  } else if (mode == "time") {
    TimeCalls(Number(argv[3]), Number(argv[4]));
  } else {
    return MakeCalls(mode, argv[3], Number(argv[4]) == 2, Number(argv[5]));
  }
  return 0;
}

}  // namespace
}  // namespace switchyard::bench

int main(int argc, char** argv) { return argc < 3 ? 2 : switchyard::bench::Run(argv); }
