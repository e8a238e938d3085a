// Contexts, and what the objects in a context have in common.

#ifndef SWITCHYARD_TESTING_FAKE_DRIVER_CONTEXTS_H_
#define SWITCHYARD_TESTING_FAKE_DRIVER_CONTEXTS_H_

#include <algorithm>

#include "loader/base/vector.h"
#include "testing/fake_driver/object.h"
#include "testing/fake_driver/storage.h"

namespace switchyard::fake {

struct Context : Object {
  bool Has(cl_device_id device) const { return std::ranges::count(devices, device) != 0; }

  Vector<cl_device_id> devices;
  Vector<cl_context_properties> properties;
  Vector<Storage> svm_allocations;
};

}  // namespace switchyard::fake

struct _cl_context : switchyard::fake::Context {};

namespace switchyard::fake {

struct ContextObject : Object {
  Ref<_cl_context> context;
};

// Empty if memory ran out.
template <typename Type>
Ref<Type> CreateIn(cl_context context) {
  Ref<Type> object = Create<Type>(*context);
  if (object) object->context = Ref(context);
  return object;
}

// CL_SUCCESS if `handle` is valid and belongs to `context`.
template <typename Handle>
cl_int CheckIn(const Ref<_cl_context>& context, Handle handle) {
  if (!IsValid(handle)) return InvalidHandleError(KindOf(handle));
  return handle->context.get() == context.get() ? CL_SUCCESS : CL_INVALID_CONTEXT;
}

// Copies a list of keys and values with its final zero, and gives each pair to
// `accept(key, value)`. A key that is refused or repeated gives `error`. A null list stays empty.
template <typename Property, typename Accept>
cl_int ReadProperties(const Property* list, Vector<Property>& copy, cl_int error, Accept accept) {
  if (list == nullptr) return CL_SUCCESS;
  size_t size = 0;
  for (; list[size] != 0; size += 2) {
    for (size_t earlier = 0; earlier < size; earlier += 2) {
      if (list[earlier] == list[size]) return error;
    }
    if (!accept(list[size], list[size + 1])) return error;
  }
  if (!copy.Resize(size + 1)) return CL_OUT_OF_HOST_MEMORY;
  std::copy_n(list, size, copy.begin());
  return CL_SUCCESS;
}

}  // namespace switchyard::fake

#endif  // SWITCHYARD_TESTING_FAKE_DRIVER_CONTEXTS_H_
