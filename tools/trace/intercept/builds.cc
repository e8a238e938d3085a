// Tracks each build that has a callback or fails inside one, until the layer can safely query the
// driver for the build's status and log.

#include "tools/trace/intercept/builds.h"

#include <atomic>
#include <new>
#include <utility>

#include "loader/os/threads.h"
#include "tools/trace/intercept/hash_table.h"
#include "tools/trace/intercept/hooks.h"
#include "tools/trace/intercept/lock.h"

namespace switchyard::trace {

// A build that is not examined yet. The entry's key is the cl_program, once the program is known.
struct PendingBuild : TableEntry {
  FailedBuild build = {};
  PendingBuild* next_ended = nullptr;
  bool has_ended = false;
  bool has_postponed_release = false;
  // A reference count. The call, the callback and the list of ended builds each hold one.
  int users = 0;
};

constinit std::atomic<PendingBuild*> ended_builds = nullptr;

namespace {

constinit Lock lock;
constinit HashTable unexamined;

// The caller of SetProgram, MarkEnded or DropReference must hold `lock`.

void SetProgram(PendingBuild& pending, cl_program program) {
  if (program == nullptr || pending.build.program != nullptr || pending.has_ended) return;
  pending.build.program = program;
  pending.key = BitsOf(program);
  unexamined.Insert(&pending);
}

void MarkEnded(PendingBuild& pending) {
  if (std::exchange(pending.has_ended, true)) return;
  ++pending.users;
  pending.next_ended = ended_builds.exchange(&pending);
}

void DropReference(PendingBuild& pending) {
  if (--pending.users == 0) Release(&pending);
}

FailedBuild BuildOf(const Call& call, cl_program program, const void* context) {
  FailedBuild build = {program, call.slot(), context, {}, call.error()};
  if (const auto* options = call.Get<const char*>("options"))
    build.options.Append(Head(options, kLongestString));
  return build;
}

PendingBuild* MakePending(const Call& call, const void* context, int users) {
  void* memory = Reallocate(nullptr, sizeof(PendingBuild));
  if (memory == nullptr) return nullptr;
  auto* pending = new (memory) PendingBuild;
  pending->build = BuildOf(call, nullptr, context);
  pending->users = users;
  return pending;
}

cl_program ProgramOf(const Call& call) {
  return call.slot() == SLOT_OF(clLinkProgram) ? call.result<cl_program>()
                                               : call.Get<cl_program>(0);
}

// Removes one build from `ended_builds`, or returns null. It copies the build's data to `build`
// under the lock, because the call that started the build may still be updating that data.
PendingBuild* TakeEnded(FailedBuild& build) {
  const Locked locked(lock);
  PendingBuild* pending = ended_builds;
  if (pending == nullptr) return nullptr;
  ended_builds = pending->next_ended;
  build = pending->build;
  return pending;
}

void Examine(PendingBuild& pending, const FailedBuild& build) {
  bool has_failed = build.returned != CL_SUCCESS;
  ForEachBuildLog(build.program, [&](auto... /*unused*/) { has_failed = true; });
  if (has_failed) OnBuildFailed(build);
  bool has_postponed_release = false;
  {
    const Locked locked(lock);
    unexamined.Remove(&pending);
    unexamined.FreeIfEmpty();
    has_postponed_release = pending.has_postponed_release;
    DropReference(pending);
  }
  if (has_postponed_release) below.clReleaseProgram(build.program);
}

}  // namespace

bool MeansFailedBuild(cl_int status) {
  return status == CL_BUILD_PROGRAM_FAILURE || status == CL_COMPILE_PROGRAM_FAILURE ||
         status == CL_LINK_PROGRAM_FAILURE;
}

BuildWatch::BuildWatch(const Call& call, WrappedCallback* callback, const void* context)
    : call_(call), context_(context) {
  if (callback == nullptr || callback->kind != CallbackKind::kBuild) return;
  const os::ErrnoAndCancelGuard guard;
  callback->build = pending_ = MakePending(call, context, /*users=*/2);
}

void BuildWatch::Finish() {
  const bool has_failed = MeansFailedBuild(call_.error());
  if (pending_ == nullptr && (!has_failed || CallbackKindOf(call_.slot()) != CallbackKind::kBuild))
    return;
  const os::ErrnoAndCancelGuard guard;
  if (pending_ == nullptr && !IsInCallback())
    return OnBuildFailed(BuildOf(call_, ProgramOf(call_), context_));
  if (pending_ == nullptr) pending_ = MakePending(call_, context_, /*users=*/1);
  if (pending_ == nullptr) return;
  const Locked locked(lock);
  if (has_failed) {
    pending_->build.returned = call_.error();
    SetProgram(*pending_, ProgramOf(call_));
    MarkEnded(*pending_);
  }
  DropReference(*pending_);
}

void NoteBuildEnded(PendingBuild& build, cl_program program) {
  const Locked locked(lock);
  SetProgram(build, program);
  MarkEnded(build);
  DropReference(build);
}

void ExamineEndedBuilds() {
  if (IsInCallback()) return;
  const os::ErrnoAndCancelGuard guard;
  FailedBuild build = {};
  while (PendingBuild* pending = TakeEnded(build)) Examine(*pending, build);
}

bool PostponeRelease(cl_program program) {
  const Locked locked(lock);
  auto* pending = static_cast<PendingBuild*>(unexamined.Find(BitsOf(program)));
  return pending != nullptr && !std::exchange(pending->has_postponed_release, true);
}

}  // namespace switchyard::trace
