// Implements the rule host-memory-changed by hashing the source of each non-blocking write. It
// skips memory that the device itself may change, since such a change is not the program's mistake.

#include "tools/check/rules/host_memory.h"

#include "tools/check/rules/explanations.h"
#include "tools/check/state/commands.h"
#include "tools/check/state/options.h"
#include "tools/check/state/unseen_calls.h"

namespace switchyard::check {
namespace {

// docs/checking.md lists these limits.
constexpr size_t kMostWrites = 256;
constexpr uint64_t kMostHashedBytes = uint64_t{16} << 20;

constexpr size_t kMostDestinations = 64;
constexpr size_t kBlockBytes = 4096;

// Rows of bytes in host memory. A plain buffer has one.
struct Region {
  uintptr_t start = 0;
  size_t row_bytes = 0;
  size_t rows = 1;
  size_t row_pitch = 0;
  size_t slices = 1;
  size_t slice_pitch = 0;

  uintptr_t end() const {
    return start + (slices - 1) * slice_pitch + (rows - 1) * row_pitch + row_bytes;
  }
  bool Overlaps(uintptr_t other_start, uintptr_t other_end) const {
    return start < other_end && other_start < end();
  }
};

struct PendingWrite {
  Region region;
  uint64_t hash = 0;
  uint32_t slot = 0;
  const Stack* call_site = nullptr;
};

// Host memory that the device itself may change, until the command with the number `command` has
// finished on `queue`. If there is no queue, the device may change the memory at any time.
struct Destination {
  uintptr_t start = 0;
  uintptr_t end = 0;
  WeakReference queue = {};
  uint64_t command = 0;
};

// This lock is held while memory is hashed, so that no other thread's wait can return meanwhile.
constinit trace::Lock writes_lock;
constinit FixedVector<PendingWrite, kMostWrites> pending_writes;
constinit std::atomic<bool> has_pending_writes = false;

// objects_lock guards these.
constinit FixedVector<Destination, kMostDestinations> destinations;

// With shared virtual memory or a native kernel, a device may change any memory.
constinit std::atomic<bool> may_change_anything = false;

// Empty if the call has no host memory, or its arguments make no sense.
Region RegionOf(const CheckedCall& call) {
  Region region = {call.Get<uintptr_t>("ptr"), call.Get<size_t>("size")};
  if (!call->Has("region")) return region;
  const auto* sizes = ReadArgument<size_t>(call, "region", 3);
  if (sizes == nullptr || std::count(sizes, sizes + 3, 0U) != 0) return {};
  auto* image = call.Get<cl_mem>("image");
  region.row_bytes =
      sizes[0] *
      (image != nullptr ? Ask<size_t>(below.clGetImageInfo, image, CL_IMAGE_ELEMENT_SIZE) : 1);
  region.rows = sizes[1];
  region.slices = sizes[2];
  // A function has only one pair of these parameters, and the others read as zero.
  for (const char* name : {"host_row_pitch", "input_row_pitch", "row_pitch"})
    region.row_pitch += call.Get<size_t>(name);
  for (const char* name : {"host_slice_pitch", "input_slice_pitch", "slice_pitch"})
    region.slice_pitch += call.Get<size_t>(name);
  // The images of a one-dimensional array lie a slice apart.
  if (image != nullptr && region.slice_pitch != 0 &&
      Ask<cl_mem_object_type>(below.clGetMemObjectInfo, image, CL_MEM_TYPE) ==
          CL_MEM_OBJECT_IMAGE1D_ARRAY) {
    region.row_pitch = region.slice_pitch;
  }
  if (region.row_pitch == 0) region.row_pitch = region.row_bytes;
  if (region.slice_pitch == 0) region.slice_pitch = region.rows * region.row_pitch;
  if (const auto* origin = ReadArgument<size_t>(call, "host_origin", 3))
    region.start += origin[2] * region.slice_pitch + origin[1] * region.row_pitch + origin[0];
  return region;
}

// For a large region, this hashes only evenly spaced blocks. False if a block cannot be read.
bool HashRegion(const Region& region, uint64_t& hash) {
  const uint64_t blocks_in_row = (region.row_bytes + kBlockBytes - 1) / kBlockBytes;
  const uint64_t blocks = blocks_in_row * region.rows * region.slices;
  const uint64_t bytes = uint64_t{region.row_bytes} * region.rows * region.slices;
  trace::Hasher hasher;
  for (uint64_t block = 0; block < blocks; block += 1 + (bytes - 1) / kMostHashedBytes) {
    const uint64_t row = block / blocks_in_row;
    const size_t offset = block % blocks_in_row * kBlockBytes;
    const auto* start =
        trace::FromBits<const char*>(region.start + row / region.rows * region.slice_pitch +
                                     row % region.rows * region.row_pitch + offset);
    const size_t size = std::min(kBlockBytes, region.row_bytes - offset);
    if (!os::IsReadable(start, size)) return false;
    hasher.Add({start, size});
  }
  hash = hasher.value();
  return true;
}

// Takes each pending write whose memory overlaps these addresses, reports it if the memory has
// changed, and stops watching it.
void CheckPendingWrites(const CheckedCall& call, uintptr_t start, uintptr_t end) {
  struct Change {
    PendingWrite write;
    bool is_freed;
  };
  Vector<Change> changes;
  {
    const Locked locked(writes_lock);
    size_t kept = 0;
    for (const PendingWrite& write : pending_writes) {
      if (!write.region.Overlaps(start, end)) {
        pending_writes[kept++] = write;
      } else if (uint64_t hash = 0; !MayEnqueueUnseen()) {
        const bool is_freed = !HashRegion(write.region, hash);
        if (is_freed || hash != write.hash) changes.Append({write, is_freed});
      }
    }
    has_pending_writes = pending_writes.Resize(kept) && kept != 0;
  }
  for (const auto& [write, is_freed] : changes) {
    Finding finding = {Rule::kHostMemoryChanged, CL_SUCCESS,
                       Format("the host memory {} while this non-blocking write could still read "
                              "it. Wait for the write first, or make it blocking",
                              {is_freed ? "was freed" : "changed"})};
    finding.notes.Add(call.call_site(),
                      Format("the memory {} before this call of {}",
                             {is_freed ? "was freed" : "changed", call->function().name}));
    Report({write.slot, write.call_site}, finding);
  }
}

// Whether the program learns nothing from the call about which commands have finished.
bool RevealsNoCompletion(const CheckedCall& call) {
  const trace::Function& function = call->function();
  if (call->Waits()) return false;
  if (function.effect == trace::Effect::kCreates || function.effect == trace::Effect::kRetains)
    return true;
  const auto is_about = [&](ObjectKind kind) {
    return function.parameter_count != 0 && function.parameters[0].kind == kind;
  };
  if (StartsWith(function.name, "clGet"))
    return !is_about(ObjectKind::kEvent) && call.Get<cl_uint>("param_name") != CL_MEM_MAP_COUNT;
  return call.IsLaunch() || call->Has("ptr") || is_about(ObjectKind::kKernel) ||
         is_about(ObjectKind::kProgram) || StartsWith(function.name, "clEnqueueCopy") ||
         StartsWith(function.name, "clEnqueueFill") ||
         StartsWith(function.name, "clEnqueueMarker") ||
         StartsWith(function.name, "clEnqueueBarrier") || call->slot() == SLOT_OF(clFlush) ||
         call->slot() == SLOT_OF(clReleaseEvent);
}

bool HasFinished(const Destination& destination) {
  const Object* queue = destination.queue.Get();
  return queue != nullptr && queue->state.queue.known_finished >= destination.command;
}

// If `queue` is null, the memory stays a destination until the process exits.
void AddDestination(uintptr_t start, uintptr_t end, Object* queue) {
  const Locked locked(objects_lock);
  const Destination added = {start, end, WeakReference::To(queue),
                             queue ? queue->state.queue.enqueued : 0};
  for (Destination& old : destinations) {
    if (old.start <= start && end <= old.end && old.queue.object == nullptr) return;
    if (!HasFinished(old)) continue;
    old = added;
    return;
  }
  if (destinations.Append(added) != nullptr) return;
  Destination& last = destinations.back();
  last = {std::min(last.start, start), std::max(last.end, end)};
}

bool IsDestination(const Region& region) {
  const Locked locked(objects_lock);
  return std::ranges::any_of(destinations, [&](const Destination& destination) {
    return region.Overlaps(destination.start, destination.end) && !HasFinished(destination);
  });
}

// An image's extent is not known here, so it counts as reaching the end of memory.
uintptr_t EndOf(const CheckedCall& call, uintptr_t start) {
  return call->Has("size") ? start + call.Get<size_t>("size") : UINTPTR_MAX;
}

void WatchWrite(const CheckedCall& call) {
  PendingWrite write = {RegionOf(call), 0, call->slot(), call.call_site()};
  // The program may fill the memory later, and only then set the user event.
  if (write.region.row_bytes == 0 || IsAnyUserEventUnset() || may_change_anything ||
      MayEnqueueUnseen() || IsDestination(write.region) || !HashRegion(write.region, write.hash)) {
    return;
  }
  const Locked locked(writes_lock);
  pending_writes.Append(write);
  has_pending_writes = true;
}

}  // namespace

void CheckHostMemoryBefore(const CheckedCall& call) {
  const bool shares_memory = call->function().name.find("SVM") != std::string_view::npos ||
                             call->slot() == SLOT_OF(clEnqueueNativeKernel);
  if (shares_memory) may_change_anything = true;
  if (!has_pending_writes) return;
  if (shares_memory || !RevealsNoCompletion(call) || call.Get<void*>("host_ptr") != nullptr)
    return CheckPendingWrites(call, 0, UINTPTR_MAX);
  if (!call->Has("ptr")) return;
  // Check the pending writes that overlap this call's host memory. If the call is a read, the
  // device may be about to change that memory. If it is the next write of a loop, it is the more
  // useful call to name in the note.
  const Region region = RegionOf(call);
  CheckPendingWrites(call, region.row_bytes != 0 ? region.start : 0,
                     region.row_bytes != 0 ? region.end() : UINTPTR_MAX);
}

void WatchHostMemoryAfter(const CheckedCall& call) {
  const trace::Function& function = call->function();
  if (!call->succeeded() || options.Ignores(Rule::kHostMemoryChanged)) return;
  if (function.created_kind == ObjectKind::kMemory &&
      (call.Get<cl_mem_flags>("flags") & CL_MEM_USE_HOST_PTR) != 0) {
    const auto start = call.Get<uintptr_t>("host_ptr");
    return AddDestination(start, EndOf(call, start), nullptr);
  }
  if (function.Find(Role::kBlocking) == trace::kNoParameter || call->Waits()) return;
  Object* queue = call.First(ObjectKind::kQueue);
  if (call->Has("blocking_write")) return WatchWrite(call);
  if (call->Has("map_flags"))
    return AddDestination(call->result<uintptr_t>(), EndOf(call, call->result<uintptr_t>()), queue);
  const Region region = RegionOf(call);
  AddDestination(region.start, region.row_bytes != 0 ? region.end() : UINTPTR_MAX, queue);
}

}  // namespace switchyard::check
