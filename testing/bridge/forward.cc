#include "testing/bridge/forward.h"

#include <algorithm>

namespace switchyard::bridge {

void Translation::NoteError(cl_int error) {
  if (error_ == CL_SUCCESS) error_ = error;
}

void* Translation::UnwrapParent(const HandleType& type, const void* handle) {
  Wrapper* wrapper = FindWrapper(type, handle);
  if (wrapper == nullptr) {
    NoteError(type.invalid_handle_error);
    return nullptr;
  }
  if (parents_.Append(wrapper) == nullptr) NoteError(CL_OUT_OF_HOST_MEMORY);
  return wrapper->host;
}

// A null or empty list is passed on unchanged, so that the host driver validates it.
template <typename Handle>
const Handle* Translation::UnwrapList(const Handle* list, cl_int error, Vector<Handle>& host_list) {
  if (list == nullptr || list_length_ == 0) return list;
  for (cl_uint index = 0; index < list_length_ && error_ == CL_SUCCESS; ++index) {
    const Wrapper* wrapper = FindWrapper(list[index]);
    if (wrapper == nullptr) {
      NoteError(error);
    } else if (host_list.Append(static_cast<Handle>(wrapper->host)) == nullptr) {
      NoteError(CL_OUT_OF_HOST_MEMORY);
    }
  }
  return host_list.begin();
}

const cl_device_id* Translation::ToHost(const cl_device_id* devices) {
  const cl_device_id* host_devices = UnwrapList(devices, CL_INVALID_DEVICE, host_devices_);
  for (size_t index = 0; index < host_devices_.size(); ++index) ToHost(devices[index]);
  return host_devices;
}

const cl_mem* Translation::ToHost(const cl_mem* memory_objects) {
  return UnwrapList(memory_objects, CL_INVALID_MEM_OBJECT, host_memory_objects_);
}

const cl_event* Translation::ToHost(const cl_event* events) {
  return UnwrapList(events, CL_INVALID_EVENT_WAIT_LIST, host_events_);
}

const cl_image_desc* Translation::ToHost(const cl_image_desc* description) {
  if (description == nullptr) return nullptr;
  host_description_ = *description;
  if (description->buffer != nullptr && FindWrapper(description->buffer) == nullptr) {
    NoteError(CL_INVALID_IMAGE_DESCRIPTOR);
  }
  host_description_.buffer = ToHost(description->buffer);
  return &host_description_;
}

cl_event* Translation::ToHost(cl_event* event) {
  program_event_ = event;
  return event != nullptr ? &host_event_ : nullptr;
}

cl_uint* Translation::ToHost(cl_uint* count) {
  if (output_.list == nullptr) return count;
  return output_.count = count != nullptr ? count : &output_.own_count;
}

void* Translation::Wrap(const HandleType& type, void* host) {
  std::span<Wrapper* const> parents(parents_.begin(), parents_.size());
  // A command's event keeps its queue alive, but not the command's buffers or kernel.
  if (&type == &kTypeOf<cl_event>) parents = parents.first(std::min<size_t>(parents.size(), 1));
  const bool is_root_device = !parents.empty() && parents[0]->type == &kTypeOf<cl_platform_id>;
  Wrapper* wrapper =
      is_root_device ? WrapPermanent(type, host) : WrapNewObject(type, host, parents);
  if (wrapper == nullptr) NoteError(CL_OUT_OF_HOST_MEMORY);
  return wrapper;
}

void Translation::WrapOutputList() {
  const std::span<void*> list(output_.list, std::min(output_.capacity, *output_.count));
  for (void*& handle : list) handle = Wrap(*output_.type, handle);
  if (error_ == CL_SUCCESS) return;
  for (void*& handle : list) ReleaseHandle(*output_.type, std::exchange(handle, nullptr));
}

void Translation::WrapOutputs() {
  if (host_event_ != nullptr) *program_event_ = WrapResult(host_event_);
  if (output_.list != nullptr) WrapOutputList();
}

}  // namespace switchyard::bridge
