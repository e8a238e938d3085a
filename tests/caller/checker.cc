#include "tests/caller/checker.h"

#include <algorithm>
#include <cstring>
#include <initializer_list>

#include "tests/mocks/system.h"

namespace switchyard::caller {
namespace {

constexpr cl_int kUntouched = 777;

bool IsOneOf(const char* name, std::initializer_list<const char*> names) {
  return std::ranges::any_of(names,
                             [&](const char* other) { return std::strcmp(name, other) == 0; });
}

}  // namespace

bool Checker::IsSpecialCase(const char* name) {
  return IsOneOf(name, {"clGetPlatformIDs", "clCreateContext", "clCreateContextFromType",
                        "clGetGLContextInfoKHR", "clWaitForEvents", "clUnloadCompiler",
                        "clGetExtensionFunctionAddress"});
}

bool Checker::Expect(bool holds, const char* name, const char* complaint) {
  if (!holds) mock::Say("%s %s", name, complaint);
  failures_ += holds ? 0 : 1;
  return holds;
}

void Checker::Begin() {
  error_ = kUntouched;
  if (object_ != nullptr) *object_->last_call = {};
}

Checker::CallResult Checker::End(const Observation& seen) const {
  return {seen, object_ != nullptr ? *object_->last_call : mock::LastCall{}, error_};
}

void Checker::ExpectRefusal(const char* name, const CallResult& call_result, cl_int error) {
  const Observation& seen = call_result.seen;
  Expect(seen.balanced, name, "left the stack unbalanced when it failed");
  Expect(call_result.arrived.function == nullptr, name, "reached the driver when it should not");
  Expect(seen.result == (seen.kind == Observation::Kind::kStatus ? mock::BitsOf(error) : 0), name,
         "returned the wrong failure");
  Expect(call_result.error == (seen.has_error_parameter ? error : kUntouched), name,
         "set the wrong error");
}

void Checker::ExpectOutcome(const char* name, CallResult call_result) {
  // The driver must receive its own handle, even if the caller passed a stand-in or passed NULL for
  // the default platform.
  call_result.seen.sent.arguments[0] = mock::BitsOf(object_);
  // The mock keeps these even when all its other slots are empty.
  if (driver_ == Driver::kEmptySlots &&
      !IsOneOf(name, {"clGetPlatformInfo", "clGetDeviceIDs", "clGetDeviceInfo",
                      "clGetCommandQueueInfo"})) {
    return ExpectRefusal(name, call_result, -59);
  }
  const Observation& seen = call_result.seen;
  const mock::LastCall& arrived = call_result.arrived;
  Expect(seen.balanced, name, "left the stack unbalanced");
  Expect(arrived.function != nullptr && std::strcmp(arrived.function, name) == 0, name,
         "missed its slot");
  Expect(arrived.count == seen.sent.count &&
             std::ranges::equal(arrived.arguments, seen.sent.arguments),
         name, "changed its arguments");
  const uint64_t results[] = {mock::kEchoStatus, mock::kEchoPointer, 0};
  Expect(seen.result == results[static_cast<int>(seen.kind)], name, "changed its result");
  Expect(call_result.error == kUntouched, name, "wrote to errcode_ret");
}

void Checker::JudgeNull(const char* name, cl_int null_error, const CallResult& call_result) {
  if (null_error != CL_SUCCESS) return ExpectRefusal(name, call_result, null_error);
  if (object_ == nullptr) return ExpectRefusal(name, call_result, -32);
  ExpectOutcome(name, call_result);
}

}  // namespace switchyard::caller
