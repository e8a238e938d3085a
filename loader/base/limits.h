// Where the loader refuses input, well above any real machine. docs/configuration.md lists these.

#ifndef SWITCHYARD_LOADER_BASE_LIMITS_H_
#define SWITCHYARD_LOADER_BASE_LIMITS_H_

#include <cstddef>

namespace switchyard {

inline constexpr size_t kMaxManifestBytes = size_t{64} * 1024;
inline constexpr size_t kMaxSettingsBytes = size_t{64} * 1024;
inline constexpr size_t kMaxCandidates = 1024;
inline constexpr size_t kMaxPlatforms = 1024;
// Only sorting and OCL_ICD_DEVICES look at devices, so only they have this limit.
inline constexpr size_t kMaxDevicesInPlatform = 256;
inline constexpr size_t kMaxDeviceTermsBytes = size_t{128} * 1024;
// For the names of all drivers' libraries together. One that is past it is not guarded or cached.
inline constexpr size_t kMaxLibraryNameBytes = size_t{256} * 1024;

inline constexpr size_t kMaxLayers = 64;
inline constexpr size_t kMaxSuffixBytes = 63;

// For the loader's own files: their number, of each kind, and the size of one.
inline constexpr size_t kMaxStateFiles = 64;
inline constexpr size_t kMaxStateFileBytes = size_t{64} * 1024;

// For any one answer from a driver, a layer or the operating system.
inline constexpr size_t kMaxAnswerBytes = size_t{1024} * 1024;

}  // namespace switchyard

#endif  // SWITCHYARD_LOADER_BASE_LIMITS_H_
