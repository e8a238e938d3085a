// probe STEP[=ARGUMENT]...: an application that does what its arguments say and prints what it saw.

#include <cstdlib>
#include <cstring>

#include "tests/probe/loader.h"
#include "tests/windows/stand_ins/host.h"

namespace switchyard::probe {
namespace {

void* loader = nullptr;
// Only while there may be stand-ins, so that a trace holds no call but a step's own.
clGetPlatformInfo_t* get_platform_info = nullptr;

[[noreturn]] void Stop(const char* why, const char* subject) {
  mock::Say("probe: %s: %s", why, subject);
  std::_Exit(3);
}

void Take(char* step) {
  // A copy of the probe stands for an interpreter, whose first argument is a script.
  if (std::strstr(step, ".py") != nullptr) return;
  char* argument = step + std::strcspn(step, "=");
  if (*argument != '\0') *argument++ = '\0';
  for (const std::span<const Step> steps :
       {CallSteps(), DeviceSteps(), HandleSteps(), HazardSteps(), HostSteps(), LifeSteps()}) {
    for (const Step& known : steps) {
      if (std::strcmp(known.name, step) == 0) return known.run(argument);
    }
  }
  Stop("no such step", step);
}

}  // namespace

void* Loader() {
  if (loader != nullptr) return loader;
  const char* path = mock::GetVariable("PROBE_LIBRARY");
  loader = mock::Open(path);
  if (loader == nullptr) Stop("cannot load", path);
  const char* found = mock::FileOf(mock::Address(loader, "clGetPlatformIDs"));
  if (std::strcmp(found, path) != 0) Stop("got another library", found);
  stand_in::PrepareHost(loader);
  if (mock::GetVariable("OCL_ICD_START") != nullptr) get_platform_info = CL(clGetPlatformInfo);
  return loader;
}

void UseLoader(void* opened) {
  if (opened == nullptr) Stop("cannot load", "the loader");
  loader = opened;
}

void UnloadLoader() {
  mock::Close(Loader());
  loader = nullptr;
}

void* MockObjectOf(cl_platform_id platform) {
  void* object = platform;
  if (get_platform_info != nullptr) {
    get_platform_info(platform, mock::kOwnHandleQuery, sizeof(object), static_cast<void*>(&object),
                      nullptr);
  }
  return object;
}

std::span<cl_platform_id> Platforms() {
  constexpr cl_uint kMost = 2048;
  static cl_platform_id platforms[kMost];
  cl_uint count = 0;
  CL(clGetPlatformIDs)(kMost, platforms, &count);
  return {platforms, count};
}

}  // namespace switchyard::probe

int main(int argc, char** argv) {
  for (int index = 1; index < argc; ++index) switchyard::probe::Take(argv[index]);
  return 0;
}
