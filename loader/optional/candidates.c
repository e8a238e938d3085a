// Lists the libraries that may provide OpenCL on each system. No other file of the optional library
// depends on which POSIX system it is built for.

#include "loader/optional/candidates.h"

#ifdef __LP64__
#define ANDROID_LIB "lib64"
#else
#define ANDROID_LIB "lib"
#endif

const SwitchyardCandidate kSwitchyardCandidates[] = {
#if defined(_WIN32)
    // A bare name matches any DLL of that name that is already loaded. If that DLL is not an OpenCL
    // loader, only a full path can reach another.
    {"OpenCL.dll", kAsNamed, kExports},
    {"OpenCL.dll", kBesideProgram, kExports},
    {"OpenCL.dll", kInSystemFolder, kExports},
#elif defined(__APPLE__)
    // Apple's framework is not an ICD, so an installed ICD loader that came first would hide
    // Apple's GPUs. Every path is absolute, because dyld looks for a relative path in the working
    // folder.
    {"/System/Library/Frameworks/OpenCL.framework/OpenCL", kAsNamed, kExports},
    {"/usr/local/lib/libOpenCL.1.dylib", kAsNamed, kExports},
    {"/opt/homebrew/lib/libOpenCL.1.dylib", kAsNamed, kExports},
#elif defined(__ANDROID__)
    {"libOpenCL.so", kAsNamed, kExports},
    {"libOpenCL-pixel.so", kAsNamed, kPixelProtocol},
    {"libOpenCL-car.so", kAsNamed, kPixelProtocol},
    {"libGLES_mali.so", kAsNamed, kExports},
    {"libmali.so", kAsNamed, kExports},
    {"libPVROCL.so", kAsNamed, kExports},
    // Full paths reach folders that the dynamic linker does not search, and avoid an app's own
    // libOpenCL.so.
    {"/vendor/" ANDROID_LIB "/libOpenCL.so", kAsNamed, kExports},
    {"/system/vendor/" ANDROID_LIB "/libOpenCL.so", kAsNamed, kExports},
    {"/system/" ANDROID_LIB "/libOpenCL.so", kAsNamed, kExports},
    {"/vendor/" ANDROID_LIB "/egl/libGLES_mali.so", kAsNamed, kExports},
    {"/system/vendor/" ANDROID_LIB "/egl/libGLES_mali.so", kAsNamed, kExports},
    {"/system/" ANDROID_LIB "/egl/libGLES_mali.so", kAsNamed, kExports},
    {"/vendor/" ANDROID_LIB "/libPVROCL.so", kAsNamed, kExports},
    {"/system/vendor/" ANDROID_LIB "/libPVROCL.so", kAsNamed, kExports},
    // These are for a program of the system image, whose own linker namespace has no vendor's
    // library.
    {"libOpenCL.so", kInVendorNamespace, kExports},
    {"libOpenCL-pixel.so", kInVendorNamespace, kPixelProtocol},
    {"libOpenCL-car.so", kInVendorNamespace, kPixelProtocol},
#else
    // Linux, FreeBSD and any other POSIX system.
    {"libOpenCL.so.1", kAsNamed, kExports},
#endif
    {0, kAsNamed, kExports},
};

// C99 has no static assertion, but it refuses an array of negative size.
typedef char ReportHasRoomForEveryCandidate
    [sizeof(kSwitchyardCandidates) <= (kMostCandidates + 1) * sizeof(SwitchyardCandidate) ? 1 : -1];
