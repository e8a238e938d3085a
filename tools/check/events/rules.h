// Lists the rules that the check layer applies to a program. Each finding names one rule.
// docs/checking.md describes the rules, and their names must not change, since users rely on them.

#ifndef SWITCHYARD_TOOLS_CHECK_EVENTS_RULES_H_
#define SWITCHYARD_TOOLS_CHECK_EVENTS_RULES_H_

#include <cstddef>
#include <cstdint>
#include <iterator>
#include <string_view>

namespace switchyard::check {

enum class Rule : uint8_t {
  kNullHandle,
  kReleasedObject,
  kInvalidHandle,
  kWrongObjectType,
  kMixedContexts,
  kWrongDevice,
  kBuildFailure,
  kBuildOptions,
  kProgramNotBuilt,
  kProgramInUse,
  kKernelName,
  kArgumentIndex,
  kArgumentSize,
  kArgumentValue,
  kUnsetArgument,
  kWorkDimensions,
  kGlobalSize,
  kWorkGroupSize,
  kLocalMemory,
  kBufferSize,
  kMemoryFlags,
  kHostPointer,
  kOutOfRange,
  kMisaligned,
  kOverlappingCopy,
  kHostAccess,
  kNotMapped,
  kImageFormat,
  kImageSize,
  kPitch,
  kWaitList,
  kUserEvent,
  kNoProfiling,
  kFailedCommand,
  kProperties,
  kUnsupported,
  kQuerySize,
  kMissingValue,
  kFailedCall,
  kMappedBuffer,
  kHostMemoryChanged,
  kOutOfBounds,
  kCrash,
  kHang,
  kLeak,
  kNone,
};

inline constexpr std::string_view kRuleNames[] = {
    "null-handle",
    "released-object",
    "invalid-handle",
    "wrong-object-type",
    "mixed-contexts",
    "wrong-device",
    "build-failure",
    "build-options",
    "program-not-built",
    "program-in-use",
    "kernel-name",
    "argument-index",
    "argument-size",
    "argument-value",
    "unset-argument",
    "work-dimensions",
    "global-size",
    "work-group-size",
    "local-memory",
    "buffer-size",
    "memory-flags",
    "host-pointer",
    "out-of-range",
    "misaligned",
    "overlapping-copy",
    "host-access",
    "not-mapped",
    "image-format",
    "image-size",
    "pitch",
    "wait-list",
    "user-event",
    "no-profiling",
    "failed-command",
    "properties",
    "unsupported",
    "query-size",
    "missing-value",
    "failed-call",
    "mapped-buffer",
    "host-memory-changed",
    "out-of-bounds",
    "crash",
    "hang",
    "leak",
};

inline constexpr size_t kRuleCount = static_cast<size_t>(Rule::kNone);
static_assert(std::size(kRuleNames) == kRuleCount);

inline std::string_view NameOf(Rule rule) {
  return rule < Rule::kNone ? kRuleNames[static_cast<size_t>(rule)] : "";
}

// kNone if there is no such rule.
inline Rule FindRule(std::string_view name) {
  size_t index = 0;
  while (index < kRuleCount && kRuleNames[index] != name) ++index;
  return static_cast<Rule>(index);
}

inline bool IsWarning(Rule rule) { return rule == Rule::kLeak; }

}  // namespace switchyard::check

#endif  // SWITCHYARD_TOOLS_CHECK_EVENTS_RULES_H_
