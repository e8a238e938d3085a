// Provides stubs for the helper process on POSIX systems other than Linux. POSIX cannot run the
// loader's library as a program, so there is no helper process. The guard calls LoaderHasHelper
// first, and stays off.

#include <cstdlib>

#include "loader/os/helper_process.h"
#include "loader/os/library.h"

namespace switchyard::os {

bool LoaderHasHelper(HelperEntry* /*entry*/) { return false; }
HelperCommand LoaderHelperCommand() { return {}; }
bool IsLoaded(const char* /*name*/) { return false; }

HelperProcess::~HelperProcess() = default;
bool HelperProcess::Start(const HelperCommand& /*command*/, std::string_view /*content*/,
                          size_t /*room*/) {
  return false;
}
bool HelperProcess::Wait(Text& /*printed*/) { return true; }
Ending HelperProcess::Finish() { return {}; }

bool MayBeHelperAtFirstCall() { return false; }
void* BecomeHelper() { return nullptr; }
void RunAsProgram(int (*main)()) { ExitHelper(main()); }
void ExitHelper(int status) { std::_Exit(status); }

}  // namespace switchyard::os
