// A Windows program that runs one named case on the first device that it finds.

#ifndef SWITCHYARD_TESTS_BRIDGE_CASES_H_
#define SWITCHYARD_TESTS_BRIDGE_CASES_H_

#include <span>

#include "loader/abi/opencl.h"

// Each macro ends the program with a message if its check fails.
#define CHECK(condition) ::switchyard::test::Check((condition), #condition, __FILE__, __LINE__)
#define CHECK_STATUS(call, status) \
  ::switchyard::test::CheckStatus((call), (status), __FILE__, __LINE__)
#define CHECK_OK(call) CHECK_STATUS(call, CL_SUCCESS)

namespace switchyard::test {

void Check(bool holds, const char* text, const char* file, int line);
void CheckStatus(cl_int actual, cl_int expected, const char* file, int line);

struct Case {
  const char* name;
  void (*run)();
};

std::span<const Case> CallbackCases();
std::span<const Case> CapabilityCases();
std::span<const Case> CommandCases();
std::span<const Case> HandleCases();
std::span<const Case> StartCases();

cl_platform_id FirstPlatform();

// A context and a queue. They are released only if the test case releases them.
struct Session {
  Session();

  cl_mem NewBuffer(size_t size, const void* content = nullptr) const;
  cl_program NewProgram(const char* source) const;
  cl_kernel NewKernel(const char* source, const char* name) const;

  // The first number in the buffer, once the queue's commands are done.
  cl_int ReadNumber(cl_mem buffer) const;

  cl_platform_id platform = nullptr;
  cl_device_id device = nullptr;
  cl_context context = nullptr;
  cl_command_queue queue = nullptr;
};

// Its kernel `add` adds its second argument to the number in the buffer that is its first.
inline constexpr char kAddSource[] = "kernel void add(global int* sum, int more) { *sum += more; }";

template <typename Value, typename Function, typename... Arguments>
Value Info(Function* query, Arguments... arguments) {
  Value value = {};
  size_t size = 0;
  CHECK_OK(query(arguments..., sizeof(value), static_cast<void*>(&value), &size));
  CHECK(size == sizeof(value));
  return value;
}

template <typename Value>
void SetArgument(cl_kernel kernel, cl_uint index, Value value) {
  CHECK_OK(clSetKernelArg(kernel, index, sizeof(value), static_cast<void*>(&value)));
}

}  // namespace switchyard::test

#endif  // SWITCHYARD_TESTS_BRIDGE_CASES_H_
