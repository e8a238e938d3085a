// Checks the handles of a call against the layer's table of objects. An unknown handle is accepted
// if it looks like a driver's object, since an extension function may have created it.

#include "tools/check/rules/handles.h"

#include "loader/os/inspection.h"
#include "tools/check/rules/formatting.h"
#include "tools/check/state/tracking.h"
#include "tools/check/state/unseen_calls.h"
#include "tools/trace/intercept/exports.h"

namespace switchyard::check {
namespace {

using trace::BitsOf;

// Such as "this buffer", or "the event in event_wait_list[1]".
Text Label(const HandleUse& use, std::string_view noun) {
  if (use.name.empty()) return Format("this {}", {noun});
  if (use.item == SIZE_MAX) return Format("the {} in {}", {noun, use.name});
  return Format("the {} in {}[{}]", {noun, use.name, use.item});
}

Finding WithFailedCreation(Finding finding, ObjectKind kind) {
  const FailedCreation failure = LastFailedCreation(kind);
  finding.FollowsFrom(failure.call_site, Format("the failure of {} here",
                                                {trace::DescribeFunction(failure.slot).name}));
  return finding;
}

Finding Invalid(const void* handle, const HandleUse& use) {
  Finding finding = {Rule::kInvalidHandle, use.error,
                     Format("{}, {}, is ", {Label(use, NounOf(use.kind)), Hex(BitsOf(handle))})};
  const Object* pointee =
      os::IsReadable(handle, sizeof(void*)) && BitsOf(handle) % alignof(void*) == 0
          ? FindLive(*static_cast<void* const*>(handle))
          : nullptr;
  if (pointee != nullptr && pointee->kind == use.kind) {
    finding.message.Append("the address of a handle, and not the handle itself");
    return finding;
  }
  finding.message.Append(
      "not a handle that OpenCL has given the program. It may be uninitialised, or "
      "have been released long ago");
  return WithFailedCreation(std::move(finding), use.kind);
}

// Whether the handle may belong to an object that was created without the layer's knowledge. The
// driver may have given such an object the address of a released one.
bool MayBeUnseenObject(const void* handle, ObjectKind kind) {
  return MayCreateUnseen(kind) && LooksLikeObject(handle);
}

// Whether the handle may come from a driver that the layer has not seen at all, so that
// LooksLikeObject does not know its dispatch table.
bool MayBeFromUnseenDriver(const void* handle, ObjectKind kind) {
  return MayCreateUnseen(kind) &&
         (kind == ObjectKind::kPlatform || kind == ObjectKind::kDevice ||
          trace::HasRefusedALoader()) &&
         os::IsReadable(handle, sizeof(void*));
}

// For a null platform, the loader chooses a platform. For a null device in a query about a kernel,
// the driver uses the kernel's only device.
bool MayBeNull(const CheckedCall& call, ObjectKind kind) {
  return kind == ObjectKind::kPlatform ||
         (kind == ObjectKind::kDevice &&
          call->function().parameters[0].kind == ObjectKind::kKernel);
}

HandleUse UseOf(const CheckedCall& call, size_t index) {
  const trace::Function& function = call->function();
  const trace::Parameter& parameter = function.parameters[index];
  const auto is_alike = [&](const trace::Parameter& other) { return other.kind == parameter.kind; };
  const bool is_alone =
      parameter.role == Role::kObject &&
      std::count_if(function.parameters, function.parameters + function.parameter_count,
                    is_alike) == 1;
  return {.kind = parameter.kind,
          .error = parameter.name == "event_wait_list" ? CL_INVALID_EVENT_WAIT_LIST
                                                       : parameter.invalid_error,
          .name = is_alone ? "" : parameter.name,
          .releases = function.effect == trace::Effect::kReleases};
}

// Checks that a list of handles can be read. The driver would read a short list anyway, so this
// tests only a list that is suspiciously long or has a very low address.
Finding CheckListIsReadable(const CheckedCall& call, size_t index) {
  constexpr uintptr_t kLowestAddress = 0x10000;
  const auto* list = call.Get<const void*>(index);
  const uint64_t count = call->CountHandles(index);
  if (count == 0 || (count <= trace::kLongestList && BitsOf(list) >= kLowestAddress)) return {};
  if (count <= SIZE_MAX / sizeof(void*) && os::IsReadable(list, count * sizeof(void*))) return {};
  const HandleUse use = UseOf(call, index);
  return {Rule::kInvalidHandle, use.error,
          Format("{}, {}, does not point to {} handles", {use.name, Hex(BitsOf(list)), count})};
}

Finding CheckList(const CheckedCall& call, size_t index) {
  if (Finding finding = CheckListIsReadable(call, index)) return finding;
  HandleUse use = UseOf(call, index);
  if (call->CountHandles(index) != 0 && FindLive(call.Get<const void*>(index)) != nullptr) {
    return {Rule::kInvalidHandle, use.error,
            Format("{} is a handle, and must be the address of one", {use.name})};
  }
  for (use.item = 0; use.item < call->CountHandles(index); ++use.item) {
    Object* unused = nullptr;
    if (Finding finding = CheckHandle(call->HandleAt(index, use.item), use, unused)) return finding;
  }
  return {};
}

}  // namespace

void AddHistory(const Object& object, Notes& notes) {
  notes.Add(object.created_at, "it was created here");
  if (object.references == 0) notes.Add(object.released_at, "and released here");
}

Finding CheckHandle(const void* handle, const HandleUse& use, Object*& object) {
  object = FindLive(handle);
  if (object != nullptr && object->kind == use.kind) return {};
  object = nullptr;
  if (handle == nullptr) {
    return WithFailedCreation(
        {Rule::kNullHandle, use.error, Format("{} is NULL", {Label(use, NounOf(use.kind))})},
        use.kind);
  }
  {
    const Locked locked(objects_lock);
    Object* known = FindAny(handle);
    if (known != nullptr && known->is_destroyed && MayBeUnseenObject(handle, use.kind)) {
      Forget(handle);
      return {};
    }
    if (known != nullptr && known->kind == use.kind && MayUse(*known) &&
        (known->references != 0 || !use.releases)) {
      object = known;
      return {};
    }
    if (known != nullptr) {
      Finding finding = {.error = use.error};
      if (known->kind == use.kind) {
        finding.rule = Rule::kReleasedObject;
        finding.message =
            Format("{} was released{}", {Label(use, known->noun), use.releases ? " already" : ""});
      } else {
        // The driver may have reused a released object's address for an object of another kind.
        finding.rule = Rule::kWrongObjectType;
        finding.message =
            Format("{} is {}. It is the wrong variable, or was released and its address reused",
                   {Label(use, NounOf(use.kind)), WithArticle(known->noun)});
      }
      AddHistory(*known, finding.notes);
      return finding;
    }
  }
  if (LooksLikeObject(handle) || MayBeFromUnseenDriver(handle, use.kind)) return {};
  return Invalid(handle, use);
}

Finding CheckHandles(CheckedCall& call) {
  const trace::Function& function = call->function();
  Finding first;
  for (size_t index = 0; index < function.parameter_count; ++index) {
    const trace::Parameter& parameter = function.parameters[index];
    if (parameter.role == Role::kObjectList && !first) first = CheckList(call, index);
    if (parameter.role != Role::kObject) continue;
    const auto* handle = call.Get<const void*>(index);
    if (handle == nullptr && MayBeNull(call, parameter.kind)) continue;
    Object* object = nullptr;
    Finding finding = CheckHandle(handle, UseOf(call, index), object);
    call.SetObject(index, object);
    if (!first) first = std::move(finding);
  }
  return first;
}

bool HaveDifferentContexts(const Object* one, const Object* other) {
  return one != nullptr && other != nullptr && one->context != nullptr &&
         other->context != nullptr && one->context != other->context;
}

Finding MixedContexts(const Object& object, std::string_view name, const Object& other,
                      std::string_view other_name) {
  Finding finding = {Rule::kMixedContexts, CL_INVALID_CONTEXT,
                     Format("{} and {} belong to different contexts", {name, other_name})};
  for (const Object* each : {&object, &other}) {
    finding.notes.Add(each->created_at,
                      Format("{} was created here", {each == &object ? name : other_name}));
    if (each->context != each)
      finding.notes.Add(each->context->created_at, "in the context that was created here");
  }
  return finding;
}

Finding CheckContexts(const CheckedCall& call, bool& is_of_other_driver) {
  const trace::Function& function = call->function();
  const Object* first = nullptr;
  HandleUse first_use = {};
  const auto name = [](const HandleUse& use, const Object& object) {
    return use.name.empty() ? Format("the {}", {object.noun}) : Label(use, object.noun);
  };
  for (size_t index = 0; index < function.parameter_count; ++index) {
    const Role role = function.parameters[index].role;
    if (role != Role::kObject && role != Role::kObjectList) continue;
    for (size_t item = 0; item < call->CountHandles(index); ++item) {
      const Object* object =
          role == Role::kObject ? call.ObjectAt(index) : FindLive(call->HandleAt(index, item));
      if (object == nullptr || object->context == nullptr) continue;
      if (first != nullptr && !HaveDifferentContexts(first, object)) continue;
      HandleUse use = UseOf(call, index);
      if (role == Role::kObjectList) use.item = item;
      if (first == nullptr) {
        first = object;
        first_use = use;
        continue;
      }
      is_of_other_driver = object->context->dispatch_table != first->context->dispatch_table;
      return MixedContexts(*object, name(use, *object), *first, name(first_use, *first));
    }
  }
  return {};
}

}  // namespace switchyard::check
