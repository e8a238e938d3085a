// The child's side of a probe, and the words that the two sides share.
//
// The parent passes pairs of arguments: a role, then a library. The child answers on stdout with
// NUL-terminated fields, three to a record: a kind and two values.

#ifndef SWITCHYARD_TOOLS_CLDOCTOR_PROBE_CHILD_H_
#define SWITCHYARD_TOOLS_CLDOCTOR_PROBE_CHILD_H_

#include <string_view>

#include "tools/support/program.h"

namespace switchyard::doctor {

inline constexpr std::string_view kProbeCommand = "--internal-probe";
inline constexpr std::string_view kLoaderCommand = "--internal-find-loader";

inline constexpr std::string_view kDriverRole = "driver";
inline constexpr std::string_view kFixedDriverRole = "fixed-driver";
inline constexpr std::string_view kLayerRole = "layer";

inline constexpr std::string_view kOutcomeRecord = "outcome";      // Verdict number, detail.
inline constexpr std::string_view kPlatformRecord = "platform";    // Name, version.
inline constexpr std::string_view kDeviceRecord = "device";        // Name, type.
inline constexpr std::string_view kAvailableRecord = "available";  // About the last device.
inline constexpr std::string_view kPathRecord = "path";            // The system loader's.
inline constexpr std::string_view kIdentityRecord = "identity";    // Its name, its version.
inline constexpr std::string_view kEndRecord = "end";

void RunProbeChild(const Arguments& arguments);
void RunLoaderChild();

}  // namespace switchyard::doctor

#endif  // SWITCHYARD_TOOLS_CLDOCTOR_PROBE_CHILD_H_
