// Kernel objects. A kernel keeps no argument's value, since it never runs.

#ifndef SWITCHYARD_TESTING_FAKE_DRIVER_KERNELS_H_
#define SWITCHYARD_TESTING_FAKE_DRIVER_KERNELS_H_

#include "testing/fake_driver/programs.h"

namespace switchyard::fake {

struct Kernel : ContextObject {
  struct Argument {
    bool is_set;
    size_t local_size;
  };

  ~Kernel() {
    if (program) --program->kernel_objects;
  }

  // The number of bytes that the kernel's __local arguments take.
  cl_ulong LocalMemorySize() const;

  // The kernel's reqd_work_group_size on `device`, or zeros if it has none.
  std::array<size_t, 3> RequiredGroupSize(cl_device_id device) const;

  Ref<_cl_program> program;
  Text name;
  // Empty if the program's code is incomplete and does not show this kernel.
  const Signature* signature;
  // If false, the program's code is incomplete, and every argument is accepted.
  bool checks_arguments;
  Vector<Argument> arguments;
};

}  // namespace switchyard::fake

struct _cl_kernel : switchyard::fake::Kernel {};

#endif  // SWITCHYARD_TESTING_FAKE_DRIVER_KERNELS_H_
