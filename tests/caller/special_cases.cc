// Checks the functions that do not dispatch on their first argument.

#include <algorithm>
#include <cstring>

#include "tests/caller/checker.h"

#define EXPECT(condition) checker.Expect(condition, #condition, "does not hold")

namespace switchyard::caller {
namespace {

using Driver = Checker::Driver;
using mock::MockObject;

void CL_CALLBACK Notify(const char* /*text*/, const void* /*data*/, size_t /*size*/,
                        void* /*user*/) {}

// Whether the last call that reached the driver had exactly this name and these arguments. Clears
// the saved call.
template <typename... Arguments>
bool Arrived(MockObject* object, const char* name, Arguments... arguments) {
  const mock::LastCall got = std::exchange(*object->last_call, {});
  const mock::LastCall wanted = {name, 0, {mock::BitsOf(arguments)...}};
  return got.function != nullptr && std::strcmp(got.function, name) == 0 &&
         std::ranges::equal(got.arguments, wanted.arguments);
}

cl_int ContextError(const cl_context_properties* properties, cl_uint count,
                    const cl_device_id* devices) {
  cl_int error = 0;
  return clCreateContext(properties, count, devices, nullptr, nullptr, &error) ? 0 : error;
}

cl_int FromTypeError(const cl_context_properties* properties) {
  cl_int error = 0;
  return clCreateContextFromType(properties, 0, nullptr, nullptr, &error) ? 0 : error;
}

cl_int GlInfo(const cl_context_properties* properties) {
  return LookUp<clGetGLContextInfoKHR_t>("clGetGLContextInfoKHR")(properties, 5, 6, nullptr,
                                                                  nullptr);
}

void CheckRefusals(Checker& checker, MockObject* object) {
  cl_platform_id ids[3];
  std::ranges::fill(ids, reinterpret_cast<cl_platform_id>(&checker));
  cl_uint count = 9;
  EXPECT(clGetPlatformIDs(0, nullptr, nullptr) == -30);
  EXPECT(clGetPlatformIDs(0, ids, &count) == -30);
  EXPECT(clGetPlatformIDs(2, ids, &count) == (object != nullptr ? 0 : -1001));
  EXPECT(count == (object != nullptr ? 1 : 0));
  EXPECT(ids[0] == checker.platform() && ids[1] == nullptr && ids[2] != nullptr);

  cl_device_id no_device = nullptr;
  cl_event no_event = nullptr;
  EXPECT(ContextError(nullptr, 0, &no_device) == -30);
  EXPECT(ContextError(nullptr, 1, nullptr) == -30);
  EXPECT(ContextError(nullptr, 1, &no_device) == -33);
  EXPECT(clCreateContext(nullptr, 0, nullptr, nullptr, nullptr, nullptr) == nullptr);
  EXPECT(clWaitForEvents(0, &no_event) == -30);
  EXPECT(clWaitForEvents(1, nullptr) == -30);
  EXPECT(clWaitForEvents(1, &no_event) == -58);
  EXPECT(clUnloadCompiler() == 0);
  EXPECT(clGetExtensionFunctionAddress(nullptr) == nullptr);
  EXPECT(clGetExtensionFunctionAddressForPlatform(ids[0], nullptr) == nullptr);

  // The first CL_CONTEXT_PLATFORM decides. The loader never dereferences its value unless the value
  // is a known platform.
  for (const cl_context_properties stranger : {0, 0x1230}) {
    const cl_context_properties properties[] = {
        CL_CONTEXT_PLATFORM, stranger, CL_CONTEXT_PLATFORM,
        reinterpret_cast<cl_context_properties>(checker.platform()), 0};
    EXPECT(ContextError(properties, 1, &no_device) == -32);
    EXPECT(FromTypeError(properties) == -32);
    EXPECT(GlInfo(properties) == -32);
  }
  if (object != nullptr) EXPECT(object->last_call->function == nullptr);
}

void CheckForwarding(Checker& checker, MockObject* object) {
  auto* device = reinterpret_cast<cl_device_id>(object);
  auto* event = reinterpret_cast<cl_event>(object);
  auto* echo = reinterpret_cast<cl_context>(mock::kEchoPointer);
  // The value 0x1084 here is not a key.
  const cl_context_properties unnamed[] = {0x2008, CL_CONTEXT_PLATFORM, 0};
  const cl_context_properties named[] = {
      0x2008, 0, CL_CONTEXT_PLATFORM, reinterpret_cast<cl_context_properties>(checker.platform()),
      0};
  const bool has_stand_in = static_cast<void*>(checker.platform()) != object;
  constexpr cl_device_type kWideType = 0x1122334455667788;
  cl_int error = 777;
  for (const cl_context_properties* properties :
       {named, unnamed, static_cast<const cl_context_properties*>(nullptr)}) {
    const cl_device_id* devices = properties == named ? nullptr : &device;
    // A list that names a stand-in arrives as a copy. The probe's "handles" checks what that holds.
    const auto list = [&] {
      return has_stand_in && properties == named ? object->last_call->arguments[0]
                                                 : mock::BitsOf(properties);
    };
    EXPECT(clCreateContext(properties, 1, devices, Notify, &checker, &error) == echo);
    EXPECT(Arrived(object, "clCreateContext", list(), 1, devices, &Notify, &checker, &error));
    EXPECT(clCreateContextFromType(properties, kWideType, Notify, &checker, &error) == echo);
    EXPECT(
        Arrived(object, "clCreateContextFromType", list(), kWideType, &Notify, &checker, &error));
    EXPECT(GlInfo(properties) == mock::kEchoStatus);
    EXPECT(Arrived(object, "clGetGLContextInfoKHR", list(), 5, 6, 0, 0));
  }
  EXPECT(error == 777);
  EXPECT(clWaitForEvents(7, &event) == mock::kEchoStatus);
  EXPECT(Arrived(object, "clWaitForEvents", 7, &event));
}

void CheckStack(Checker& checker) {
  const uintptr_t before = StackPointer();
  clGetPlatformIDs(0, nullptr, nullptr);
  clCreateContext(nullptr, 0, nullptr, nullptr, nullptr, nullptr);
  clCreateContextFromType(nullptr, 0, nullptr, nullptr, nullptr);
  clWaitForEvents(0, nullptr);
  clUnloadCompiler();
  clGetExtensionFunctionAddress(nullptr);
  EXPECT(StackPointer() == before);
#if defined(__i386__) && defined(_WIN32)
  // The check must be able to fail: this callee pops nothing.
  reinterpret_cast<void(CL_API_CALL*)(int)>(reinterpret_cast<void*>(&clUnloadCompiler))(0);
  const uintptr_t unbalanced = StackPointer();
  // And this one pops four bytes that we do not expect it to, which mends the stack.
  reinterpret_cast<void (*)(int)>(reinterpret_cast<void*>(&clGetExtensionFunctionAddress))(0);
  EXPECT(unbalanced != before);
#endif
}

}  // namespace

void CheckSpecialCases(Checker& checker, Driver driver, MockObject* object) {
  if (object != nullptr) *object->last_call = {};
  CheckRefusals(checker, object);
  if (driver == Driver::kFull && object != nullptr) {
    CheckForwarding(checker, object);
  } else {
    const cl_int error = driver == Driver::kNone ? -32 : -59;
    EXPECT(FromTypeError(nullptr) == error);
    EXPECT(GlInfo(nullptr) == error);
  }
  if (driver == Driver::kEmptySlots) {
    auto* device = reinterpret_cast<cl_device_id>(object);
    auto* event = reinterpret_cast<cl_event>(object);
    EXPECT(ContextError(nullptr, 1, &device) == -59);
    EXPECT(clWaitForEvents(1, &event) == -59);
  }
  CheckStack(checker);
}

}  // namespace switchyard::caller
