// The loader refuses input that exceeds these limits, which are well above the needs of any real
// machine. docs/configuration.md lists them.

#ifndef SWITCHYARD_LOADER_BASE_LIMITS_H_
#define SWITCHYARD_LOADER_BASE_LIMITS_H_

#include <cstddef>

namespace switchyard {

inline constexpr size_t kMaxManifestBytes = size_t{64} * 1024;
inline constexpr size_t kMaxSettingsBytes = size_t{64} * 1024;
inline constexpr size_t kMaxCandidates = 1024;
inline constexpr size_t kMaxPlatforms = 1024;
// This limit applies only where the loader itself lists devices, as it does for sorting platforms
// and for OCL_ICD_DEVICES.
inline constexpr size_t kMaxDevicesInPlatform = 256;
inline constexpr size_t kMaxDeviceTermsBytes = size_t{128} * 1024;
// The total size of all drivers' library names. A driver whose name does not fit gets neither the
// guard's crash recovery nor an entry in the platform cache.
inline constexpr size_t kMaxLibraryNameBytes = size_t{256} * 1024;

inline constexpr size_t kMaxLayers = 64;
inline constexpr size_t kMaxSuffixBytes = 63;

// The number of files of each kind in the loader's state folder, and the size of each file.
inline constexpr size_t kMaxStateFiles = 64;
inline constexpr size_t kMaxStateFileBytes = size_t{64} * 1024;

// The size of any one result from a driver, a layer or the operating system.
inline constexpr size_t kMaxAnswerBytes = size_t{1024} * 1024;

}  // namespace switchyard

#endif  // SWITCHYARD_LOADER_BASE_LIMITS_H_
