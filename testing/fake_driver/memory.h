// What buffers and images have in common.

#ifndef SWITCHYARD_TESTING_FAKE_DRIVER_MEMORY_H_
#define SWITCHYARD_TESTING_FAKE_DRIVER_MEMORY_H_

#include "loader/abi/fail.h"
#include "testing/fake_driver/contexts.h"
#include "testing/fake_driver/transfer.h"

namespace switchyard::fake {

struct ImageLayout {
  cl_image_format format;
  size_t pixel_size;
  // In pixels. The layers of an array are the last dimension that it uses. An unused one is 1.
  std::array<size_t, 3> extent;
  size_t row_pitch;
  size_t slice_pitch;  // Zero unless the image has three dimensions or is an array.
};

struct Memory : ContextObject {
  cl_mem_object_type type;
  cl_mem_flags flags;
  char* bytes;
  size_t size;
  void* host_pointer;
  Storage storage;  // Empty if there is a parent.
  Ref<Memory> parent;
  size_t offset;  // In the parent.
  Vector<void*> mappings;
  bool has_property_list;
  ImageLayout image;
};

}  // namespace switchyard::fake

struct _cl_mem : switchyard::fake::Memory {};

namespace switchyard::fake {

// Checks the arguments that every way of creating a memory object has.
cl_int CheckMemoryFlags(cl_mem_flags flags, const void* host_pointer);

// Makes `memory` a view of `parent`, whose flags it may only narrow.
cl_int AttachToParent(Memory& memory, cl_mem parent, size_t offset);

inline bool Contains(cl_mem buffer, size_t offset, size_t size) {
  return offset <= buffer->size && size <= buffer->size - offset;
}

// The driver supports no properties of memory objects, so the list of properties must be empty.
template <typename Create>
cl_mem CreateWithProperties(const cl_mem_properties* properties, cl_int* errcode_ret,
                            Create create) {
  if (properties != nullptr && *properties != 0)
    return Fail<cl_mem>(CL_INVALID_PROPERTY, errcode_ret);
  cl_mem memory = create();
  if (memory != nullptr) memory->has_property_list = properties != nullptr;
  return memory;
}

}  // namespace switchyard::fake

#endif  // SWITCHYARD_TESTING_FAKE_DRIVER_MEMORY_H_
