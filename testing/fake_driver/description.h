// The platforms, devices and failures of one fake driver. description.bzl writes them as C++.

#ifndef SWITCHYARD_TESTING_FAKE_DRIVER_DESCRIPTION_H_
#define SWITCHYARD_TESTING_FAKE_DRIVER_DESCRIPTION_H_

#include <cstddef>
#include <cstdint>
#include <span>

#include "loader/abi/dispatch_table.h"

namespace switchyard::fake {

// The answer to one query of clGetPlatformInfo or clGetDeviceInfo.
struct Info {
  cl_uint name;
  const void* value;
  size_t size;
};

// Like every handle, a platform and a device begin with the two fields that cl_khr_icd prescribes.
struct Platform {
  const DispatchTable* table;
  void* dispatch_data;
  const char* name;
  cl_version version;
  std::span<const Info> info;
  std::span<_cl_device_id* const> devices;
};

struct Device {
  const DispatchTable* table;
  void* dispatch_data;
  const char* name;
  cl_version version;
  cl_device_type type;
  cl_platform_id platform;
  std::span<const Info> info;
  // A device older than OpenCL 3.0 has no query for this value, but its kernels have one.
  size_t work_group_size_multiple;
  cl_ulong bytes_in_use;
};

// Makes some calls of one function fail. Calls are numbered from 1, over the whole driver.
struct Failure {
  enum class Stage : uint8_t {
    kCall,     // The call returns the error and does nothing.
    kBuild,    // The build runs, fails and leaves `log`.
    kCommand,  // The call succeeds, and its command ends with the error as its status.
  };

  const char* function;
  uint64_t first_call = 1;
  uint64_t last_call = UINT64_MAX;
  cl_int error;
  Stage stage = Stage::kCall;
  const char* log = "";
  const char* source_contains = "";
};

struct Description {
  std::span<_cl_platform_id* const> platforms;
  std::span<const Failure> failures;
  // Whether commands stay queued until the program flushes or waits.
  bool defers_commands;
};

// The description must not change after the first call into the driver.
extern Description description;

// The driver's functions. Generated from the registry.
extern const DispatchTable kFakeTable;

}  // namespace switchyard::fake

struct _cl_platform_id : switchyard::fake::Platform {};
struct _cl_device_id : switchyard::fake::Device {};

#endif  // SWITCHYARD_TESTING_FAKE_DRIVER_DESCRIPTION_H_
