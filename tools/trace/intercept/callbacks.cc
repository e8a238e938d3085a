#include "tools/trace/intercept/callbacks.h"

#include <atomic>
#include <new>

#include "loader/base/heap.h"
#include "loader/os/library.h"
#include "loader/os/threads.h"
#include "tools/trace/intercept/builds.h"
#include "tools/trace/intercept/hooks.h"

namespace switchyard::trace {
namespace {

// The callbacks that are running. recorder.cc says why there is no thread-local storage.
struct RunningCallback {
  std::atomic<uint32_t> thread = 0;
  const WrappedCallback* relay = nullptr;
};

constexpr size_t kMostRunning = 64;
constinit RunningCallback running[kMostRunning];
constinit std::atomic<uint32_t> running_count = 0;

// While any callback has found no room above, every thread counts as being in one.
constinit std::atomic<uint32_t> unlisted_count = 0;

constinit std::atomic<bool> is_pinned = false;

RunningCallback* Enter(const WrappedCallback& relay) {
  ++running_count;
  const uint32_t thread = os::SystemThreadId();
  for (RunningCallback& place : running) {
    uint32_t nobody = 0;
    if (!place.thread.compare_exchange_strong(nobody, thread)) continue;
    place.relay = &relay;
    return &place;
  }
  ++unlisted_count;
  return nullptr;
}

void Leave(RunningCallback* place) {
  if (place != nullptr) {
    place->thread = 0;
  } else {
    --unlisted_count;
  }
  --running_count;
}

template <typename Handle, typename... Rest>
void RunCallback(void* user_data, Handle object, Rest... rest) {
  WrappedCallback& relay = *static_cast<WrappedCallback*>(user_data);
  relay.object = object;
  RunningCallback* place = Enter(relay);
  if (relay.build != nullptr) NoteBuildEnded(*relay.build, static_cast<cl_program>(relay.object));
  OnCallbackStart(relay);
  FromBits<void(CL_CALLBACK*)(Handle, Rest..., void*)>(relay.function)(object, rest...,
                                                                       relay.user_data);
  OnCallbackEnd(relay);
  Leave(place);
  Release(&relay);
}

template <typename Handle>
void CL_CALLBACK OnObject(Handle object, void* relay) {
  RunCallback(relay, object);
}

void CL_CALLBACK OnEvent(cl_event event, cl_int status, void* relay) {
  RunCallback(relay, event, status);
}

void CL_CALLBACK OnSvmFree(cl_command_queue queue, cl_uint count, void* pointers[], void* relay) {
  RunCallback(relay, queue, count, pointers);
}

uint64_t OwnCallbackFor(const WrappedCallback& relay) {
  if (relay.kind == CallbackKind::kEvent) return BitsOf(&OnEvent);
  if (relay.kind == CallbackKind::kSvmFree) return BitsOf(&OnSvmFree);
  if (relay.slot == SLOT_OF(clSetMemObjectDestructorCallback)) return BitsOf(&OnObject<cl_mem>);
  if (relay.slot == SLOT_OF(clSetContextDestructorCallback)) return BitsOf(&OnObject<cl_context>);
  return BitsOf(&OnObject<cl_program>);
}

}  // namespace

CallbackKind CallbackKindOf(uint32_t slot) {
  switch (slot) {
    case SLOT_OF(clSetEventCallback):
      return CallbackKind::kEvent;
    case SLOT_OF(clSetMemObjectDestructorCallback):
    case SLOT_OF(clSetContextDestructorCallback):
    case SLOT_OF(clSetProgramReleaseCallback):
      return CallbackKind::kDestructor;
    case SLOT_OF(clBuildProgram):
    case SLOT_OF(clCompileProgram):
    case SLOT_OF(clLinkProgram):
      return CallbackKind::kBuild;
    case SLOT_OF(clEnqueueSVMFree):
      return CallbackKind::kSvmFree;
    default:
      return CallbackKind::kNone;
  }
}

WrappedCallback* WrapCallback(Call& call) {
  const size_t index = call.function().Find(Role::kCallback);
  if (call.Get<uint64_t>(index) == 0) return nullptr;
  const CallbackKind kind = CallbackKindOf(call.slot());
  if (kind == CallbackKind::kNone) return nullptr;
  const os::ErrnoAndCancelGuard guard;
  // The driver may call back after the loader has closed the layer.
  if (!is_pinned.exchange(true)) os::PinSelf();
  void* memory = Reallocate(nullptr, sizeof(WrappedCallback));
  if (memory == nullptr) return nullptr;
  auto* relay = new (memory) WrappedCallback{kind, call.slot(), call.Get<uint64_t>(index),
                                             call.Get<void*>(index + 1), call.Get<void*>(0)};
  call.Replace(index, OwnCallbackFor(*relay));
  call.Replace(index + 1, relay);
  return relay;
}

void UnwrapCallback(const Call& call, WrappedCallback* relay) {
  if (relay == nullptr || CallbackKindOf(call.slot()) == CallbackKind::kBuild) return;
  OnCallbackEnd(*relay);
  Release(relay);
}

const WrappedCallback* CurrentCallback() {
  if (running_count == 0) return nullptr;
  const uint32_t thread = os::SystemThreadId();
  for (const RunningCallback& place : running) {
    if (place.thread == thread) return place.relay;
  }
  return nullptr;
}

bool IsInCallback() { return CurrentCallback() != nullptr || unlisted_count != 0; }

}  // namespace switchyard::trace
