// Programs. Nothing is compiled: a program's binary is its preprocessed source.

#ifndef SWITCHYARD_TESTING_FAKE_DRIVER_PROGRAMS_H_
#define SWITCHYARD_TESTING_FAKE_DRIVER_PROGRAMS_H_

#include "testing/fake_driver/contexts.h"
#include "testing/fake_driver/source/preprocessor.h"
#include "testing/fake_driver/source/signatures.h"

namespace switchyard::fake {

// The state of a program's build for one device.
struct Build {
  bool IsExecutable() const {
    return status == CL_BUILD_SUCCESS && type == CL_PROGRAM_BINARY_TYPE_EXECUTABLE;
  }

  // Null if the code defines no such kernel.
  const Signature* FindKernel(std::string_view name) const;

  // Marks the build as successful, with the binary type `new_type`. False if memory ran out.
  bool Succeed(cl_program_binary_type new_type);

  cl_device_id device = nullptr;
  cl_build_status status = CL_BUILD_NONE;
  cl_program_binary_type type = CL_PROGRAM_BINARY_TYPE_NONE;
  Text options;
  Text log;
  Code code;
  Vector<Signature> kernels;
};

struct Program : ContextObject {
  enum class Origin : uint8_t { kSource, kIl, kBinary, kBuiltIn, kLink };

  // Each gives null if there is none.
  Build* BuildFor(cl_device_id device);
  const Build* FirstExecutable() const;

  Origin origin;
  Text source;  // Or the intermediate language.
  Vector<Build> builds;
  size_t kernel_objects;
};

}  // namespace switchyard::fake

struct _cl_program : switchyard::fake::Program {};

namespace switchyard::fake {

// A program for those devices, or for all of the context's if `devices` is empty.
cl_int NewProgram(cl_context context, Program::Origin origin, std::span<const cl_device_id> devices,
                  Ref<_cl_program>& program);

}  // namespace switchyard::fake

#endif  // SWITCHYARD_TESTING_FAKE_DRIVER_PROGRAMS_H_
