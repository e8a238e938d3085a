// Uses the computer's real drivers, through the loader that the variable KIT_LOADER names. Nothing
// here is simulated. The runner starts it once for each step, since a driver may crash or hang.
//   check-devices load      Loads the DLL, and starts no driver.
//   check-devices list      Answers with a line for each device.
//   check-devices run N     Runs a kernel on the device of line N, from 0, and checks its results.
//
// Each answer is a line that starts "answer: ", since drivers print too. The exit code is 0, 1 for
// a failure, or 77 for a device that cannot build kernels.

#include <windows.h>

#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <string>
#include <vector>

#include "loader/abi/opencl.h"

namespace {

constexpr int kFailed = 1;
constexpr int kSkipped = 77;

HMODULE loader = nullptr;

void Answer(std::string text) {
  for (char& character : text) {
    if (character == '\n' || character == '\r') character = ' ';
  }
  std::printf("\nanswer: %s\n", text.c_str());
  std::fflush(stdout);
}

[[noreturn]] void End(int code, const std::string& reason) {
  Answer(reason);
  std::exit(code);
}

void Check(cl_int status, const std::string& step) {
  if (status != CL_SUCCESS) End(kFailed, step + " gave error " + std::to_string(status));
}

void* Export(const char* name) {
  auto* function = reinterpret_cast<void*>(GetProcAddress(loader, name));
  if (function == nullptr) End(kFailed, std::string("the DLL does not export ") + name);
  return function;
}

#define CL(name) reinterpret_cast<name##_t*>(Export(#name))  // NOLINT(bugprone-macro-parentheses)

void Load() {
  wchar_t path[MAX_PATH] = L"";
  GetEnvironmentVariableW(L"KIT_LOADER", path, MAX_PATH);
  loader = LoadLibraryW(path);
  if (loader == nullptr)
    End(kFailed, "the DLL does not load: error " + std::to_string(GetLastError()));
  constexpr char kWineMark[] = "Wine builtin DLL";
  const char* after_dos_header = reinterpret_cast<const char*>(loader) + sizeof(IMAGE_DOS_HEADER);
  if (std::memcmp(after_dos_header, kWineMark, sizeof(kWineMark) - 1) == 0)
    End(kFailed, "Wine loads its own DLL in place of this one. Set WINEDLLOVERRIDES=opencl=n,b.");
  Export("clGetPlatformIDs");
}

// A string from a clGet*Info function, given all but its last three arguments.
template <typename Function, typename... Leading>
std::string TextFrom(Function* get_info, Leading... leading) {
  size_t size = 0;
  if (get_info(leading..., 0, nullptr, &size) != CL_SUCCESS) return "unknown";
  std::vector<char> text(size + 1);
  return get_info(leading..., size, text.data(), nullptr) == CL_SUCCESS ? text.data() : "unknown";
}

struct Device {
  cl_platform_id platform;
  cl_device_id id;

  bool Is(cl_device_info property) const {
    cl_bool answer = CL_FALSE;
    Check(CL(clGetDeviceInfo)(id, property, sizeof(answer), &answer, nullptr), "clGetDeviceInfo");
    return answer != CL_FALSE;
  }

  std::string Describe() const {
    return TextFrom(CL(clGetDeviceInfo), id, CL_DEVICE_NAME) + " (" +
           TextFrom(CL(clGetPlatformInfo), platform, CL_PLATFORM_NAME) + ", driver " +
           TextFrom(CL(clGetDeviceInfo), id, CL_DRIVER_VERSION) + ")";
  }
};

std::vector<Device> ListDevices() {
  cl_uint count = 0;
  const cl_int status = CL(clGetPlatformIDs)(0, nullptr, &count);
  if (status == CL_PLATFORM_NOT_FOUND_KHR) return {};
  Check(status, "clGetPlatformIDs");
  std::vector<cl_platform_id> platforms(count);
  Check(CL(clGetPlatformIDs)(count, platforms.data(), nullptr), "clGetPlatformIDs");
  std::vector<Device> devices;
  for (cl_platform_id platform : platforms) {
    const std::string step =
        "clGetDeviceIDs of " + TextFrom(CL(clGetPlatformInfo), platform, CL_PLATFORM_NAME);
    const cl_int found = CL(clGetDeviceIDs)(platform, CL_DEVICE_TYPE_ALL, 0, nullptr, &count);
    if (found == CL_DEVICE_NOT_FOUND || (found == CL_SUCCESS && count == 0)) continue;
    Check(found, step);
    std::vector<cl_device_id> ids(count);
    Check(CL(clGetDeviceIDs)(platform, CL_DEVICE_TYPE_ALL, count, ids.data(), nullptr), step);
    for (cl_device_id id : ids) devices.push_back({platform, id});
  }
  return devices;
}

// Replaces each number with three times that number plus its index.
void RunKernel(const Device& device, std::vector<cl_uint>& numbers) {
  const char* source =
      "kernel void scale(global uint* numbers) {"
      "  uint i = get_global_id(0);"
      "  numbers[i] = 3 * numbers[i] + i;"
      "}";
  const size_t count = numbers.size();
  const size_t bytes = count * sizeof(cl_uint);
  const cl_context_properties properties[] = {
      CL_CONTEXT_PLATFORM, reinterpret_cast<cl_context_properties>(device.platform), 0};
  cl_int status = CL_SUCCESS;
  cl_context context = CL(clCreateContext)(properties, 1, &device.id, nullptr, nullptr, &status);
  Check(status, "clCreateContext");
  cl_command_queue queue = CL(clCreateCommandQueue)(context, device.id, 0, &status);
  Check(status, "clCreateCommandQueue");
  cl_program program = CL(clCreateProgramWithSource)(context, 1, &source, nullptr, &status);
  Check(status, "clCreateProgramWithSource");
  status = CL(clBuildProgram)(program, 1, &device.id, "", nullptr, nullptr);
  if (status != CL_SUCCESS)
    Answer(TextFrom(CL(clGetProgramBuildInfo), program, device.id, CL_PROGRAM_BUILD_LOG));
  Check(status, "clBuildProgram");
  cl_kernel kernel = CL(clCreateKernel)(program, "scale", &status);
  Check(status, "clCreateKernel");
  cl_mem buffer = CL(clCreateBuffer)(context, CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR, bytes,
                                     numbers.data(), &status);
  Check(status, "clCreateBuffer");
  Check(CL(clSetKernelArg)(kernel, 0, sizeof(cl_mem), static_cast<void*>(&buffer)),
        "clSetKernelArg");
  Check(CL(clEnqueueNDRangeKernel)(queue, kernel, 1, nullptr, &count, nullptr, 0, nullptr, nullptr),
        "clEnqueueNDRangeKernel");
  Check(CL(clEnqueueReadBuffer)(queue, buffer, CL_TRUE, 0, bytes, numbers.data(), 0, nullptr,
                                nullptr),
        "clEnqueueReadBuffer");
  Check(CL(clReleaseMemObject)(buffer), "clReleaseMemObject");
  Check(CL(clReleaseKernel)(kernel), "clReleaseKernel");
  Check(CL(clReleaseProgram)(program), "clReleaseProgram");
  Check(CL(clReleaseCommandQueue)(queue), "clReleaseCommandQueue");
  Check(CL(clReleaseContext)(context), "clReleaseContext");
}

void CheckKernel(const Device& device) {
  if (!device.Is(CL_DEVICE_AVAILABLE)) End(kSkipped, "the device is not available");
  if (!device.Is(CL_DEVICE_COMPILER_AVAILABLE)) End(kSkipped, "the device has no compiler");
  const auto input = [](cl_uint index) { return index * index + 1; };
  std::vector<cl_uint> numbers(4096);
  for (cl_uint index = 0; index < numbers.size(); ++index) numbers[index] = input(index);
  RunKernel(device, numbers);
  for (cl_uint index = 0; index < numbers.size(); ++index) {
    const cl_uint expected = 3 * input(index) + index;
    if (numbers[index] == expected) continue;
    End(kFailed, "result " + std::to_string(index) + " is " + std::to_string(numbers[index]) +
                     " and not " + std::to_string(expected));
  }
  Answer("all " + std::to_string(numbers.size()) + " results are right");
}

}  // namespace

int main(int argc, char** argv) {
  const std::string step = argc > 1 ? argv[1] : "";
  if (step == "load") {
    Load();
  } else if (step == "list") {
    Load();
    for (const Device& device : ListDevices()) Answer(device.Describe());
  } else if (step == "run" && argc == 3) {
    Load();
    const std::vector<Device> devices = ListDevices();
    const size_t number = std::strtoul(argv[2], nullptr, 10);
    if (number >= devices.size()) End(kFailed, "the device is no longer listed");
    CheckKernel(devices[number]);
  } else {
    End(kFailed, "check-devices is a helper that only run-tests.exe starts");
  }
  return 0;
}
