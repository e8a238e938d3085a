// Keeps the cl_events that the layer shares with the program in a hash table, under a lock.

#include "tools/trace/layer/held_events.h"

#include "tools/trace/intercept/call.h"
#include "tools/trace/intercept/lock.h"

namespace switchyard::trace {
namespace {

constinit Lock lock;
constinit HashTable events;

}  // namespace

void AddHeldEvent(HeldEvent& event) {
  const Locked locked(lock);
  events.Insert(&event);
}

void RemoveHeldEvent(HeldEvent& event) {
  const Locked locked(lock);
  events.Remove(&event);
  events.FreeIfEmpty();
}

bool IsHeld(cl_event event) {
  const Locked locked(lock);
  return events.Find(BitsOf(event)) != nullptr;
}

void CountCallbacks(cl_event event, int change) {
  const Locked locked(lock);
  if (auto* held = static_cast<HeldEvent*>(events.Find(BitsOf(event)))) held->callbacks += change;
}

}  // namespace switchyard::trace
