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

// A recursive program has any number of stacks. Past this many, a new one has only its first frame.
constexpr size_t kMostStacks = 100'000;

constinit trace::Lock lock;
constinit trace::HashTable stacks;
constinit trace::HashTable names;

// Gives its id. Finding a module takes the dynamic linker's lock, so ours must not be held.
uint64_t Record(const uintptr_t* frames, size_t count) {
  os::ModuleOffset places[kMostFrames];
  StackEvent record = {.frame_count = static_cast<uint8_t>(count)};
  Hasher id;
  for (size_t index = 0; index < count; ++index) {
    // The return address may be on the line after the call, and the byte before it is not.
    places[index] = os::FindModule(frames[index] - 1);
    record.frames[index] = {Head(places[index].module, kLongestPath), places[index].offset};
    id.Add(places[index].module).Add(places[index].offset);
  }
  record.id = id.value();
  if (options.has_doctor) trace::WriteTraceEvent(os::SystemThreadId(), os::Nanoseconds(), record);
  return record.id;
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
  stack->id = Record(frames, count);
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

Text DescribePlace(const Stack* stack) {
  if (stack == nullptr) return Text("?");
  const os::ModuleOffset place = os::FindModule(stack->return_address - 1);
  FixedText<16> offset;
  offset.AppendHex(place.offset);
  return Format("{}+0x{}", {place.module, offset.view()});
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
