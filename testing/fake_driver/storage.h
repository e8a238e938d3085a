// A device's memory, which is really the host's.

#ifndef SWITCHYARD_TESTING_FAKE_DRIVER_STORAGE_H_
#define SWITCHYARD_TESTING_FAKE_DRIVER_STORAGE_H_

#include <cstddef>
#include <utility>

#include "testing/fake_driver/description.h"

namespace switchyard::fake {

// An allocation that counts against one device's CL_DEVICE_GLOBAL_MEM_SIZE for as long as this
// object exists.
class Storage {
 public:
  // The alignment of long16, the largest type in OpenCL C.
  static constexpr size_t kAlignment = 128;

  Storage() = default;
  Storage(Storage&& other) noexcept : state_(std::exchange(other.state_, {})) {}
  Storage& operator=(Storage&& other) noexcept {
    std::swap(state_, other.state_);
    return *this;
  }
  ~Storage();

  // Takes `size` bytes from the first device of the context that has room. They are the bytes at
  // `host_bytes`, or new zeros if that is null. The error is CL_INVALID_BUFFER_SIZE if no device
  // allows an allocation of that size, and otherwise CL_MEM_OBJECT_ALLOCATION_FAILURE.
  cl_int Allocate(cl_context context, size_t size, void* host_bytes, size_t alignment = kAlignment);

  char* bytes() const { return state_.bytes; }
  size_t size() const { return state_.size; }

 private:
  struct State {
    cl_device_id device;
    void* block;
    char* bytes;
    size_t size;
  };

  State state_ = {};
};

}  // namespace switchyard::fake

#endif  // SWITCHYARD_TESTING_FAKE_DRIVER_STORAGE_H_
