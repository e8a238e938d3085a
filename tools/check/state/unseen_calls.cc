// Infers what the program may do without the layer's knowledge from the names of the extension
// functions that it has looked up.

#include "tools/check/state/unseen_calls.h"

#include <atomic>

#include "tools/trace/intercept/exports.h"

namespace switchyard::check {
namespace {

using trace::ObjectKind;

constinit std::atomic<bool> creates[trace::kObjectKindCount] = {};
constinit std::atomic<bool> sets_arguments = false;

// The name is enough to tell, since vendors name their functions in the style of the core
// functions.
ObjectKind KindCreatedBy(std::string_view name) {
  const auto has = [&](std::string_view part) { return name.find(part) != std::string_view::npos; };
  if (has("Enqueue")) return ObjectKind::kEvent;
  if (has("PlatformIDs")) return ObjectKind::kPlatform;
  if (has("DeviceIDs") || has("SubDevices")) return ObjectKind::kDevice;
  if ((!has("Create") && !has("Import")) || has("CommandBuffer")) return ObjectKind::kNone;
  if (has("Queue")) return ObjectKind::kQueue;
  if (has("Program")) return ObjectKind::kProgram;
  if (has("Kernel")) return ObjectKind::kKernel;
  if (has("Sampler")) return ObjectKind::kSampler;
  return has("Event") ? ObjectKind::kEvent : ObjectKind::kMemory;
}

}  // namespace

void NoteExtensionFunction(std::string_view name) {
  creates[static_cast<size_t>(KindCreatedBy(name))] = true;
  if (name.starts_with("clSetKernelArg")) sets_arguments = true;
}

bool MayCreateUnseen(ObjectKind kind) {
  return creates[static_cast<size_t>(kind)] || trace::HasRefusedALoader();
}

bool MayEnqueueUnseen() { return MayCreateUnseen(ObjectKind::kEvent); }

bool MaySetArgumentsUnseen() { return sets_arguments || trace::HasRefusedALoader(); }

}  // namespace switchyard::check
