// Explains why a clGet*Info call, or a call that lists platforms or devices, has failed.

#include "tools/check/rules/explanations.h"
#include "tools/check/rules/formatting.h"

namespace switchyard::check {
namespace {

// The size in bytes of the query's answer, or zero if the driver has no answer. This repeats the
// query without an output buffer.
size_t SizeOfAnswer(const CheckedCall& call) {
  if (trace::IsInCallback()) return 0;
  const trace::Function& function = call->function();
  uint64_t arguments[trace::kMostArguments];
  for (size_t index = 0; index < function.parameter_count; ++index)
    arguments[index] = call.Get<uint64_t>(index);
  size_t size = 0;
  arguments[function.Find("param_value_size")] = 0;
  arguments[function.Find("param_value")] = 0;
  arguments[function.Find("param_value_size_ret")] = trace::BitsOf(&size);
  trace::Call again = call->WithArguments(arguments);
  again.Run();
  return again.succeeded() ? size : 0;
}

void ExplainQuerySize(const CheckedCall& call, Explanations& found) {
  if (!call->Has("param_value_size_ret") || call.Get<void*>("param_value") == nullptr) return;
  const auto capacity = call.Get<size_t>("param_value_size");
  const size_t needed = SizeOfAnswer(call);
  if (needed <= capacity) return;
  const size_t query = call->function().Find("param_name");
  found.Add(
      Rule::kQuerySize, CL_INVALID_VALUE,
      Format("the answer to {} takes {} bytes, and param_value_size is {}",
             {Constant(call->function().parameters[query].constant_type, call.Get<uint64_t>(query)),
              needed, capacity}));
}

void ExplainListing(const CheckedCall& call, Explanations& found) {
  const size_t list = call->function().Find(Role::kObjectsOut);
  if (list == trace::kNoParameter || call->function().effect == trace::Effect::kCreates) return;
  const trace::Parameter* parameters = call->function().parameters;
  const bool has_list = call.Get<void*>(list) != nullptr;
  if (has_list && call.Get<cl_uint>(list - 1) == 0) {
    found.Add(
        Rule::kMissingValue, CL_INVALID_VALUE,
        Format("{} is given, and {} is 0", {parameters[list].name, parameters[list - 1].name}));
  } else if (!has_list && call.Get<void*>(list + 1) == nullptr) {
    found.Add(
        Rule::kMissingValue, CL_INVALID_VALUE,
        Format("{} and {} are both NULL", {parameters[list].name, parameters[list + 1].name}));
  }
}

}  // namespace

void ExplainQueries(const CheckedCall& call, Explanations& found) {
  if (call->error() != CL_INVALID_VALUE) return;
  ExplainQuerySize(call, found);
  ExplainListing(call, found);
}

}  // namespace switchyard::check
