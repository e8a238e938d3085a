// Captures call stacks and keeps one copy of each. A new stack is sent to cldoctor as modules and
// offsets, which cldoctor turns into source lines.

#include "tools/check/state/stacks.h"

#include <new>

#include "loader/os/inspection.h"
#include "loader/os/threads.h"
#include "tools/check/events/check_events.h"
#include "tools/check/state/options.h"
#include "tools/trace/intercept/lock.h"
#include "tools/trace/intercept/recorder.h"

namespace switchyard::check {
namespace {

using trace::Hasher;
using trace::Locked;
using trace::TableEntry;

// A recursive program can have any number of stacks. Once this many are stored, a new stack keeps
// only its first frame.
constexpr size_t kMostStacks = 100'000;

constinit trace::Lock lock;
constinit trace::HashTable stacks;
constinit trace::HashTable names;

// Returns the stack's id, and sends the stack to cldoctor if cldoctor is running the program.
// Finding a module takes the dynamic linker's lock, so the caller must not hold `lock`.
uint64_t RegisterStack(const uintptr_t* frames, size_t count) {
  os::ModuleOffset locations[kMostFrames];
  StackEvent trace_event = {.frame_count = static_cast<uint8_t>(count)};
  Hasher id;
  for (size_t index = 0; index < count; ++index) {
    // The return address may belong to the source line after the call. The byte before that address
    // is part of the call itself.
    locations[index] = os::FindModule(frames[index] - 1);
    trace_event.frames[index] = {Head(locations[index].module, kLongestPath),
                                 locations[index].offset};
    id.Add(locations[index].module).Add(locations[index].offset);
  }
  trace_event.id = id.value();
  if (options.reports_to_cldoctor)
    trace::WriteTraceEvent(os::SystemThreadId(), os::Nanoseconds(), trace_event);
  return trace_event.id;
}

const Stack* FindOrAdd(const uintptr_t* frames, size_t count) {
  Hasher key;
  for (size_t index = 0; index < count; ++index) key.Add(frames[index]);
  if (const TableEntry* known = stacks.FindWithoutLock(key.value()))
    return static_cast<const Stack*>(known);

  const os::ErrnoAndCancelGuard guard;
  bool is_full = false;
  {
    const Locked locked(lock);
    if (const TableEntry* known = stacks.Find(key.value())) return static_cast<const Stack*>(known);
    is_full = stacks.size() >= kMostStacks;
  }
  if (is_full && count > 1) return FindOrAdd(frames, 1);
  void* memory = Reallocate(nullptr, sizeof(Stack));
  if (memory == nullptr) return nullptr;
  auto* stack = new (memory) Stack;
  stack->key = key.value();
  stack->id = RegisterStack(frames, count);
  stack->return_address = frames[0];
  // Another thread may have added the same stack meanwhile, which does no harm.
  const Locked locked(lock);
  stacks.Insert(stack);
  return stack;
}

}  // namespace

const Stack* CallerAt(uintptr_t return_address) { return FindOrAdd(&return_address, 1); }

const Stack* WholeStackAt(uintptr_t return_address) {
  constexpr size_t kMostOwnFrames = 10;
  uintptr_t frames[kMostOwnFrames + kMostFrames];
  const size_t count = os::CaptureStack(frames, std::size(frames));
  const size_t first = std::find(frames, frames + count, return_address) - frames;
  if (first == count) return CallerAt(return_address);
  return FindOrAdd(frames + first, std::min(count - first, kMostFrames));
}

Text DescribeCallSite(const Stack* stack) {
  if (stack == nullptr) return Text("?");
  const os::ModuleOffset location = os::FindModule(stack->return_address - 1);
  FixedText<16> offset;
  offset.AppendHex(location.offset);
  return Format("{}+0x{}", {location.module, offset.view()});
}

const char* Intern(std::string_view text) {
  const uint64_t key = Hasher().Add(text).value();
  const Locked locked(lock);
  TableEntry* entry = names.Find(key);
  if (entry == nullptr) {
    void* memory = Reallocate(nullptr, sizeof(TableEntry) + text.size() + 1);
    if (memory == nullptr) return "";
    entry = new (memory) TableEntry;
    entry->key = key;
    *std::copy(text.begin(), text.end(), reinterpret_cast<char*>(entry + 1)) = '\0';
    names.Insert(entry);
  }
  return reinterpret_cast<const char*>(entry + 1);
}

}  // namespace switchyard::check
