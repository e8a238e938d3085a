// Defines the system-wide paths of drivers, layers and settings on each POSIX system. A packager
// may choose other paths by defining SWITCHYARD_VENDORS_DIR, SWITCHYARD_LAYERS_DIR or
// SWITCHYARD_SETTINGS_FILE as a string. An empty string keeps the system's usual path.

#ifndef SWITCHYARD_LOADER_OS_POSIX_SYSTEM_PLACES_H_
#define SWITCHYARD_LOADER_OS_POSIX_SYSTEM_PLACES_H_

#include <string_view>

#if defined(__ANDROID__)
// The Khronos loader uses this folder too.
#define SWITCHYARD_USUAL_FOLDER "/system/vendor/Khronos/OpenCL"
#elif defined(__FreeBSD__)
// FreeBSD's ports install their files here.
#define SWITCHYARD_USUAL_FOLDER "/usr/local/etc/OpenCL"
#else
#define SWITCHYARD_USUAL_FOLDER "/etc/OpenCL"
#endif

#ifndef SWITCHYARD_VENDORS_DIR
#define SWITCHYARD_VENDORS_DIR ""
#endif
#ifndef SWITCHYARD_LAYERS_DIR
#define SWITCHYARD_LAYERS_DIR ""
#endif
#ifndef SWITCHYARD_SETTINGS_FILE
#define SWITCHYARD_SETTINGS_FILE ""
#endif

namespace switchyard::os {

constexpr std::string_view ChosenOrUsual(std::string_view chosen, std::string_view usual) {
  return chosen.empty() ? usual : chosen;
}

inline constexpr std::string_view kVendorsFolder =
    ChosenOrUsual(SWITCHYARD_VENDORS_DIR, SWITCHYARD_USUAL_FOLDER "/vendors");
inline constexpr std::string_view kLayersFolder =
    ChosenOrUsual(SWITCHYARD_LAYERS_DIR, SWITCHYARD_USUAL_FOLDER "/layers");
inline constexpr std::string_view kSettingsFile =
    ChosenOrUsual(SWITCHYARD_SETTINGS_FILE, SWITCHYARD_USUAL_FOLDER "/switchyard.conf");

}  // namespace switchyard::os

#endif  // SWITCHYARD_LOADER_OS_POSIX_SYSTEM_PLACES_H_
