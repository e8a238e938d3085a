// What the trace makes of a function, judged by the types and names of its parameters.

#ifndef SWITCHYARD_LOADER_CODEGEN_TRACE_PLAN_H_
#define SWITCHYARD_LOADER_CODEGEN_TRACE_PLAN_H_

#include <string>
#include <vector>

#include "loader/codegen/model.h"

namespace switchyard::codegen {

// The strings are C++ for a wrapper, in which `call` and `command` are the layer's Call and
// Enqueuing, and the parameters have their own names.
struct TracedParameter {
  std::string meaning = "kNone";  // As in tools/trace/names/functions.h.
  std::string forwarded;          // What the next layer gets.
};

struct TracePlan {
  std::vector<TracedParameter> parameters;
  bool enqueues_command = false;
  std::vector<std::string> always;      // Statements for after the call,
  std::vector<std::string> on_success;  // and those that may read through its pointers.
  std::string has_waited;               // Whether it waited for the device. Empty if it never does.
};

TracePlan PlanTrace(const Registry& registry, const Function& function);

}  // namespace switchyard::codegen

#endif  // SWITCHYARD_LOADER_CODEGEN_TRACE_PLAN_H_
