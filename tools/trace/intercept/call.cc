// Forwards a call to the next layer, and collects its status and the handles that it returns. Where
// the program passed no pointer for a status or a count, the Call supplies its own.

#include "tools/trace/intercept/call.h"

namespace switchyard::trace {

Call::Call(uint32_t slot, uintptr_t return_address, Forward* forward, const uint64_t* arguments)
    : slot_(slot),
      function_(DescribeFunction(slot)),
      return_address_(return_address),
      forward_(forward),
      arguments_(arguments) {
  for (size_t index = 0; index < function_.parameter_count; ++index)
    forwarded_[index] = arguments[index];
  if (const size_t error = function_.Find(Role::kErrorOut); error != kNoParameter) {
    error_out_ = arguments[error] != 0 ? Get<cl_int*>(error) : &own_error_;
    Replace(error, error_out_);
  }
  // Passing null for both the handles and their count is an error that the driver must still see.
  // So a count is added only if the program asked for handles.
  const size_t list = function_.Find(Role::kObjectsOut);
  if (list != kNoParameter && arguments[list] != 0 && arguments[list + 1] == 0)
    Replace(list + 1, &own_count_);
}

void Call::Run() {
  result_ = forward_(forwarded_);
  if (function_.result == Form::kSigned) error_ = result<cl_int>();
  if (error_out_ != nullptr) error_ = *error_out_;
}

void Call::Answer(cl_int status) {
  error_ = status;
  result_ = function_.result == Form::kSigned ? BitsOf(status) : 0;
  if (error_out_ != nullptr) *error_out_ = status;
}

size_t Call::CountHandles(size_t index) const {
  const Role role = function_.parameters[index].role;
  if (role == Role::kObject) return 1;
  if (arguments_[index] == 0) return 0;
  if (role == Role::kObjectList) return Get<cl_uint>(index - 1);
  if (!succeeded()) return 0;
  if (role == Role::kEventOut) return 1;
  if (role != Role::kObjectsOut) return 0;
  return std::min(Get<cl_uint>(index - 1), *FromBits<const cl_uint*>(forwarded_[index + 1]));
}

}  // namespace switchyard::trace
