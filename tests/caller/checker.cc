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
  if (object_ != nullptr) *object_->record = {};
}

Checker::Trial Checker::End(const Observation& seen) const {
  return {seen, object_ != nullptr ? *object_->record : mock::Record{}, error_};
}

void Checker::ExpectRefusal(const char* name, const Trial& trial, cl_int error) {
  const Observation& seen = trial.seen;
  Expect(seen.balanced, name, "left the stack unbalanced when it failed");
  Expect(trial.arrived.function == nullptr, name, "reached the driver when it should not");
  Expect(seen.result == (seen.kind == Observation::Kind::kStatus ? mock::BitsOf(error) : 0), name,
         "returned the wrong failure");
  Expect(trial.error == (seen.has_error_parameter ? error : kUntouched), name,
         "set the wrong error");
}

void Checker::ExpectOutcome(const char* name, Trial trial) {
  // The driver must get its own handle, also in place of a stand-in or of NULL for the default.
  trial.seen.sent.arguments[0] = mock::BitsOf(object_);
  // The mock keeps these even when all its other slots are empty.
  if (driver_ == Driver::kEmptySlots &&
      !IsOneOf(name, {"clGetPlatformInfo", "clGetDeviceIDs", "clGetDeviceInfo",
                      "clGetCommandQueueInfo"})) {
    return ExpectRefusal(name, trial, -59);
  }
  const Observation& seen = trial.seen;
  const mock::Record& arrived = trial.arrived;
  Expect(seen.balanced, name, "left the stack unbalanced");
  Expect(arrived.function != nullptr && std::strcmp(arrived.function, name) == 0, name,
         "missed its slot");
  Expect(arrived.count == seen.sent.count &&
             std::ranges::equal(arrived.arguments, seen.sent.arguments),
         name, "changed its arguments");
  const uint64_t results[] = {mock::kEchoStatus, mock::kEchoPointer, 0};
  Expect(seen.result == results[static_cast<int>(seen.kind)], name, "changed its result");
  Expect(trial.error == kUntouched, name, "wrote to errcode_ret");
}

void Checker::JudgeNull(const char* name, cl_int null_error, const Trial& trial) {
  if (null_error != CL_SUCCESS) return ExpectRefusal(name, trial, null_error);
  if (object_ == nullptr) return ExpectRefusal(name, trial, -32);
  ExpectOutcome(name, trial);
}

}  // namespace switchyard::caller
