// Describes the system that cldoctor runs on: its version, whether it is a container or WSL, and
// whether its temporary folder can be written.

#ifndef SWITCHYARD_TOOLS_CLDOCTOR_SYSTEM_SYSTEM_INFO_H_
#define SWITCHYARD_TOOLS_CLDOCTOR_SYSTEM_SYSTEM_INFO_H_

#include "tools/cldoctor/system/text.h"

namespace switchyard::doctor {

struct SystemVersion {
  std::string system;  // Such as "Debian GNU/Linux 12 (bookworm)".
  std::string kernel;  // Such as "Linux 6.1.0-18-amd64".
};

SystemVersion ReadSystemVersion();

bool IsInContainer();

// Whether this is the Windows Subsystem for Linux, where the GPU is behind /dev/dxg.
bool IsUnderWsl();

// The folder for temporary files, if this process cannot write there. Otherwise empty.
std::string UnwritableTemporaryFolder();

// A writable folder that could hold temporary files instead. Empty if there is none.
std::string AlternativeTemporaryFolder();

}  // namespace switchyard::doctor

#endif  // SWITCHYARD_TOOLS_CLDOCTOR_SYSTEM_SYSTEM_INFO_H_
