// The loader under test, which PROBE_LIBRARY names, and the steps that the probe can take with it.

#ifndef SWITCHYARD_TESTS_PROBE_LOADER_H_
#define SWITCHYARD_TESTS_PROBE_LOADER_H_

#include <span>

#include "tests/mocks/echo.h"
#include "tests/mocks/system.h"

namespace switchyard::probe {

[[noreturn]] void Stop(const char* why, const char* subject);

// Opens the loader on first use. The probe fails if the system opens any file other than
// PROBE_LIBRARY.
void* Loader();
void UseLoader(void* opened);
void UnloadLoader();

#define CL(name) ::switchyard::mock::Find<name##_t>(::switchyard::probe::Loader(), #name)

// Valid until the next call.
std::span<cl_platform_id> Platforms();

// Returns the driver's own handle. If `platform` stands in for a driver that is not loaded yet,
// this loads the driver.
void* MockObjectOf(cl_platform_id platform);

template <typename Handle>
Handle As(cl_platform_id platform) {
  return static_cast<Handle>(MockObjectOf(platform));
}

struct Step {
  const char* name;
  void (*run)(const char* argument);
};

std::span<const Step> CallSteps();
std::span<const Step> DeviceSteps();
std::span<const Step> HandleSteps();
std::span<const Step> HazardSteps();
std::span<const Step> HostSteps();
std::span<const Step> LifeSteps();

}  // namespace switchyard::probe

#endif  // SWITCHYARD_TESTS_PROBE_LOADER_H_
