// Defines CheckedCall, which adds two things to an intercepted OpenCL call: the call site in the
// program, and the layer's Object for each handle among the arguments.

#ifndef SWITCHYARD_TOOLS_CHECK_STATE_CHECKED_CALL_H_
#define SWITCHYARD_TOOLS_CHECK_STATE_CHECKED_CALL_H_

#include "tools/check/state/objects.h"
#include "tools/trace/intercept/call.h"
#include "tools/trace/intercept/tables.h"

namespace switchyard::check {

using trace::Ask;
using trace::AskList;
using trace::AskText;
using trace::below;
using trace::Locked;
using trace::Role;

class CheckedCall {
 public:
  explicit CheckedCall(trace::Call& call) : call_(call) {
    std::fill_n(objects_, call.function().parameter_count, nullptr);
  }

  // Gives access to the underlying trace::Call, as in call->slot(), which is the index of the
  // function in the dispatch table.
  trace::Call* operator->() const { return &call_; }
  trace::Call& operator*() const { return call_; }

  // An argument, by its index, name or role. Zero if the function has no such parameter.
  template <typename Value>
  Value Get(auto parameter) const {
    return call_.Get<Value>(parameter);
  }

  // Null if the function has no such parameter, or the layer does not know its object.
  Object* ObjectAt(size_t index) const {
    return index != trace::kNoParameter ? objects_[index] : nullptr;
  }
  Object* ObjectFor(std::string_view name) const { return ObjectAt(call_.function().Find(name)); }
  void SetObject(size_t index, Object* object) { objects_[index] = object; }

  // The first argument's object, if it is of this kind.
  Object* First(ObjectKind kind) const {
    const trace::Function& function = call_.function();
    return function.parameter_count != 0 && function.parameters[0].kind == kind ? objects_[0]
                                                                                : nullptr;
  }

  // The whole stack of the call. The first use captures it, and must not hold objects_lock.
  const Stack* call_site() const {
    if (call_site_ == nullptr) call_site_ = WholeStackAt(call_.return_address());
    return call_site_;
  }

  // The whole stack if call_site() has already captured it, and otherwise only the direct caller.
  const Stack* cheap_call_site() const {
    return call_site_ != nullptr ? call_site_ : CallerAt(call_.return_address());
  }

  // The name of the kernel that the call uses, or null.
  const char* KernelName() const {
    for (size_t index = 0; index < std::min<size_t>(2, call_.function().parameter_count); ++index) {
      const Object* object = objects_[index];
      if (object != nullptr && object->kind == ObjectKind::kKernel)
        return object->state.kernel.name;
    }
    return nullptr;
  }

  bool IsLaunch() const {
    return call_.slot() == SLOT_OF(clEnqueueNDRangeKernel) ||
           call_.slot() == SLOT_OF(clEnqueueTask);
  }

 private:
  trace::Call& call_;
  mutable const Stack* call_site_ = nullptr;
  Object* objects_[trace::kMostArguments];
};

// Calls visit(event) for each OpenCL event that the call waits for and that the layer knows. The
// caller must hold objects_lock.
template <typename Visit>
void ForEachAwaitedEvent(const CheckedCall& call, Visit visit) {
  const trace::Function& function = call->function();
  for (size_t index = 0; index < function.parameter_count; ++index) {
    const trace::Parameter& parameter = function.parameters[index];
    if (parameter.role != Role::kObjectList || parameter.kind != ObjectKind::kEvent) continue;
    for (size_t item = 0; item < call->CountHandles(index); ++item) {
      Object* event = FindAny(call->HandleAt(index, item));
      if (event != nullptr && event->kind == ObjectKind::kEvent) visit(*event);
    }
  }
}

}  // namespace switchyard::check

#endif  // SWITCHYARD_TOOLS_CHECK_STATE_CHECKED_CALL_H_
