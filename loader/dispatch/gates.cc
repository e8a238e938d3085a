// This file computes the gates from the loaded drivers and layers. A gate is a word for each OpenCL
// function that selects the path of a call; route.h lists its values. A slot is an entry of the
// dispatch table.

#include "loader/dispatch/gates.h"

#include "loader/base/compiler.h"
#include "loader/dispatch/route.h"
#include "loader/driver/driver_set.h"

namespace switchyard {
namespace {

// Returns the entry point's gate for a function that nothing hooks. A slot that is newer than
// OpenCL 3.0 may lie past the end of a driver's table, so the entry point must not inspect it. Such
// a call goes to the bottom table (the table beneath the layers), which checks the platform's
// version first.
constexpr Gate EntryGate(unsigned slot, Gate bottom) {
  return slot >= kSlotsInEveryTable && bottom != kGateOpen ? kGateShut : bottom;
}

constexpr Gates InitialGates(bool are_for_entry) {
  Gates gates = {};
  for (unsigned slot = 0; slot < kSlotCount; ++slot) {
    gates.of[slot] = are_for_entry ? EntryGate(slot, kGateInspect) : kGateInspect;
  }
  return gates;
}

constinit bool is_published = false;
constinit bool is_hooked[kSlotCount] = {};

// Other threads may read a gate while this writes it. The race is safe, because both the old and
// the new value are correct for every handle that those threads have.
SWITCHYARD_RACES_SAFELY void Set(volatile Gate& gate, Gate value) { gate = value; }

// Sets is_shared[slot] for each function that every started driver is known to have.
void FindSharedFunctions(bool (&is_shared)[kSlotCount]) {
  if (Drivers().HasIcd2() || Drivers().IsAnyStarting()) return;
  // The table of an older driver may be short, so only the slots of the oldest platform's OpenCL
  // version are read.
  cl_version oldest = 0;
  for (const Platform& platform : Drivers().platforms()) {
    if (platform.id() != nullptr && (oldest == 0 || platform.version < oldest)) {
      oldest = platform.version;
    }
  }
  const unsigned promised = SlotsPromisedBy(oldest);
  std::fill_n(is_shared, promised, true);
  for (const Platform& platform : Drivers().platforms()) {
    if (platform.id() == nullptr) continue;
    const Slot* slots = SlotsOf(*AsObject(platform.id()).table);
    for (unsigned slot = 0; slot < promised; ++slot) {
      if (slots[slot] == nullptr) is_shared[slot] = false;
    }
  }
}

}  // namespace

constinit Gates entry_gates = InitialGates(/*are_for_entry=*/true);
constinit Gates bottom_gates = InitialGates(/*are_for_entry=*/false);

void PublishGates(const DispatchTable& outermost, const DispatchTable& plain) {
  for (unsigned slot = 0; slot < kSlotCount; ++slot) {
    is_hooked[slot] = SlotsOf(outermost)[slot] != SlotsOf(plain)[slot];
  }
  is_published = true;
  UpdateGates();
}

void UpdateGates() {
  if (!is_published) return;
  bool is_shared[kSlotCount] = {};
  FindSharedFunctions(is_shared);
  for (unsigned slot = 0; slot < kSlotCount; ++slot) {
    const Gate bottom = is_shared[slot] ? kGateOpen : kGateInspect;
    Set(bottom_gates.of[slot], bottom);
    Set(entry_gates.of[slot], is_hooked[slot] ? kGateShut : EntryGate(slot, bottom));
  }
}

}  // namespace switchyard
