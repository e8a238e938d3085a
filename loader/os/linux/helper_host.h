// Declares the checks on this process that decide whether and how it may start a helper process.

#ifndef SWITCHYARD_LOADER_OS_LINUX_HELPER_HOST_H_
#define SWITCHYARD_LOADER_OS_LINUX_HELPER_HOST_H_

namespace switchyard::os {

bool HasSeccompFilter();
bool HandlesSigchld();

}  // namespace switchyard::os

#endif  // SWITCHYARD_LOADER_OS_LINUX_HELPER_HOST_H_
