// Keeps a list of mappings for each memory object, so that a rule can find a kernel that uses
// memory while the host has it mapped.

#include "tools/check/state/mappings.h"

#include <new>
#include <utility>

namespace switchyard::check {
namespace {

// The parent buffer of a sub-buffer. Null for any other memory object.
Object* ParentOf(const Object& memory) {
  Object* owner = memory.owner;
  const bool is_part =
      memory.state.memory.is_buffer && owner != nullptr && owner->kind == ObjectKind::kMemory;
  return is_part ? owner : nullptr;
}

void Add(const CheckedCall& call, Object& object) {
  MemoryState& memory = object.state.memory;
  void* storage =
      memory.mapping_count < kMostMappings ? Reallocate(nullptr, sizeof(Mapping)) : nullptr;
  if (storage == nullptr) return;
  const bool is_for_writing =
      (call.Get<cl_map_flags>("map_flags") & (CL_MAP_WRITE | CL_MAP_WRITE_INVALIDATE_REGION)) != 0;
  memory.mappings = new (storage) Mapping{memory.mappings,          call->result<void*>(),
                                          is_for_writing,           call.Get<size_t>("offset"),
                                          call.Get<size_t>("size"), call.call_site()};
  ++memory.mapping_count;
  if (Object* parent = ParentOf(object))
    parent->state.memory.last_mapped_part = WeakReference::To(&object);
}

void Remove(MemoryState& memory, const void* pointer) {
  Mapping** link = &memory.mappings;
  while (*link != nullptr && (*link)->pointer != pointer) link = &(*link)->next;
  if (*link == nullptr) return;
  Release(std::exchange(*link, (*link)->next));
  --memory.mapping_count;
}

}  // namespace

void TrackMappings(const CheckedCall& call) {
  const bool maps =
      call->slot() == SLOT_OF(clEnqueueMapBuffer) || call->slot() == SLOT_OF(clEnqueueMapImage);
  const bool unmaps = call->slot() == SLOT_OF(clEnqueueUnmapMemObject);
  Object* object = maps || unmaps ? call.ObjectAt(1) : nullptr;
  if (object == nullptr) return;
  if (maps) return Add(call, *object);
  Remove(object->state.memory, call.Get<void*>("mapped_ptr"));
}

const Mapping* FindMapping(const Object& memory) {
  const MemoryState& state = memory.state.memory;
  const Mapping* found = nullptr;
  const auto consider = [&](const Object* object, auto overlaps) {
    if (object == nullptr) return;
    for (const Mapping* mapping = object->state.memory.mappings; mapping; mapping = mapping->next) {
      if ((found == nullptr || mapping->is_for_writing) && overlaps(*mapping)) found = mapping;
    }
  };
  const auto always = [](const Mapping& /*mapping*/) { return true; };
  consider(&memory, always);
  consider(state.last_mapped_part.Get(), always);
  consider(ParentOf(memory), [&](const Mapping& mapping) {
    return mapping.offset < state.origin + state.size &&
           state.origin < mapping.offset + mapping.size;
  });
  return found;
}

}  // namespace switchyard::check
