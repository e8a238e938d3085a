// Adds up leaked objects by call site and type as the process exits. It also tracks allocations of
// shared virtual memory, which have no handles.

#include "tools/check/state/leaks.h"

#include <new>

#include "loader/os/threads.h"
#include "tools/check/state/findings.h"
#include "tools/check/state/options.h"
#include "tools/trace/intercept/recorder.h"

namespace switchyard::check {
namespace {

struct Leak {
  const Stack* call_site;
  uint32_t slot;
  const char* noun;
  size_t bytes;
  uint32_t process;  // The creator. A forked child does not report the objects that it inherited.
};

// The key is the address of the allocation.
struct SvmAllocation : trace::TableEntry {
  Leak leak = {};
};

// The leaks of one type from one call site. The key is a hash of the call site and the noun.
struct LeakTotal : trace::TableEntry {
  Leak first = {};
  int64_t count = 0;
  int64_t bytes = 0;
};

// objects_lock guards these.
constinit trace::HashTable svm_allocations;
constinit bool has_reported = false;

uint32_t ThisProcess() { return trace::RecordingProcess(os::SystemThreadId()); }

Leak LeakOf(const Object& object) {
  const size_t bytes = object.kind == ObjectKind::kMemory ? object.state.memory.size : 0;
  return {object.created_at, object.creating_slot, object.noun, bytes, object.process};
}

void WriteLeakEvent(const Leak& leak, int64_t count, int64_t bytes) {
  LeakEvent trace_event = {IdOf(leak.call_site), leak.slot, leak.noun, count, bytes};
  trace::WriteTraceEvent(os::SystemThreadId(), os::Nanoseconds(), trace_event);
}

void Correct(const Leak& leak, int change) {
  if (has_reported && options.reports_to_cldoctor && leak.process == ThisProcess())
    WriteLeakEvent(leak, change, change * static_cast<int64_t>(leak.bytes));
}

void AddTo(trace::HashTable& totals, const Leak& leak) {
  if (leak.process != ThisProcess()) return;
  const uint64_t key = trace::Hasher().Add(IdOf(leak.call_site)).Add(leak.noun).value();
  auto* total = static_cast<LeakTotal*>(totals.Find(key));
  if (total == nullptr) {
    void* memory = Reallocate(nullptr, sizeof(LeakTotal));
    if (memory == nullptr) return;
    total = new (memory) LeakTotal;
    total->key = key;
    total->first = leak;
    totals.Insert(total);
  }
  ++total->count;
  total->bytes += static_cast<int64_t>(leak.bytes);
}

void Print(const LeakTotal& total) {
  const bool is_one = total.count == 1;
  Text message = Format("{} {}{}", {total.count, total.first.noun, is_one ? "" : "s"});
  if (total.bytes != 0) message.AppendFormat(" ({} bytes)", {total.bytes});
  message.AppendFormat(" created here {} never released", {is_one ? "was" : "were"});
  Report({total.first.slot, total.first.call_site}, {Rule::kLeak, CL_SUCCESS, std::move(message)});
}

}  // namespace

void NoteSvmAllocated(const void* pointer, size_t size, const Stack* call_site) {
  NoteSvmFreed(pointer);
  void* memory = Reallocate(nullptr, sizeof(SvmAllocation));
  if (memory == nullptr) return;
  auto* allocation = new (memory) SvmAllocation;
  allocation->key = trace::BitsOf(pointer);
  allocation->leak = {call_site, SLOT_OF(clSVMAlloc), "SVM allocation", size, ThisProcess()};
  const Locked locked(objects_lock);
  svm_allocations.Insert(allocation);
  Correct(allocation->leak, 1);
}

void NoteSvmFreed(const void* pointer) {
  const Locked locked(objects_lock);
  auto* allocation = static_cast<SvmAllocation*>(svm_allocations.Find(trace::BitsOf(pointer)));
  if (allocation == nullptr) return;
  svm_allocations.Remove(allocation);
  Correct(allocation->leak, -1);
  Release(allocation);
}

void ReportLeaks() {
  if (options.Ignores(Rule::kLeak)) return;
  // The table is never freed, since the process is exiting.
  static constinit trace::HashTable totals;
  {
    const Locked locked(objects_lock);
    const auto add_object = [](Object& object, void* /*context*/) {
      if (object.is_counted && object.references != 0) AddTo(totals, LeakOf(object));
    };
    ForEachObject(add_object, nullptr);
    svm_allocations.ForEach(
        [](trace::TableEntry* entry) { AddTo(totals, static_cast<SvmAllocation*>(entry)->leak); });
    has_reported = true;
  }
  totals.ForEach([](trace::TableEntry* entry) {
    const auto& total = *static_cast<LeakTotal*>(entry);
    if (options.reports_to_cldoctor) return WriteLeakEvent(total.first, total.count, total.bytes);
    Print(total);
  });
}

void CorrectLeaks(const Object& object, int change) { Correct(LeakOf(object), change); }

}  // namespace switchyard::check
