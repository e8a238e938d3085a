#include "tests/probe/loader.h"

#include <cstdlib>
#include <cstring>

#include "tests/windows/stand_ins/host.h"

namespace switchyard::probe {
namespace {

void* loader = nullptr;
// Set only if there may be stand-ins (handles for drivers that are not loaded yet). Otherwise a
// trace would hold calls that no step made.
clGetPlatformInfo_t* get_platform_info = nullptr;

}  // namespace

void Stop(const char* why, const char* subject) {
  mock::Say("probe: %s: %s", why, subject);
  std::_Exit(3);
}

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
