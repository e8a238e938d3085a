// A query's name determines the type of its answer, since no two clGet*Info functions share a name.
// Returns null unless the answer is a handle or a list of handles.

#include <algorithm>
#include <cstring>

#include "testing/bridge/capabilities.h"
#include "testing/bridge/table_parts.h"
#include "testing/bridge/wrapper.h"

namespace switchyard::bridge {
namespace {

// Null unless the answer is a handle or a list of them.
const HandleType* TypeOfHandlesIn(cl_uint name) {
  switch (name) {
    case CL_DEVICE_PLATFORM:
      return &kTypeOf<cl_platform_id>;
    case CL_CONTEXT_DEVICES:
    case CL_DEVICE_PARENT_DEVICE:
    case CL_PROGRAM_DEVICES:
    case CL_QUEUE_DEVICE:
      return &kTypeOf<cl_device_id>;
    case CL_EVENT_CONTEXT:
    case CL_KERNEL_CONTEXT:
    case CL_MEM_CONTEXT:
    case CL_PROGRAM_CONTEXT:
    case CL_QUEUE_CONTEXT:
    case CL_SAMPLER_CONTEXT:
      return &kTypeOf<cl_context>;
    case CL_EVENT_COMMAND_QUEUE:
    case CL_QUEUE_DEVICE_DEFAULT:
      return &kTypeOf<cl_command_queue>;
    case CL_IMAGE_BUFFER:
    case CL_MEM_ASSOCIATED_MEMOBJECT:
      return &kTypeOf<cl_mem>;
    case CL_KERNEL_PROGRAM:
      return &kTypeOf<cl_program>;
    default:
      return nullptr;
  }
}

bool IsReferenceCount(cl_uint name) {
  static constexpr cl_uint kNames[] = {CL_CONTEXT_REFERENCE_COUNT, CL_DEVICE_REFERENCE_COUNT,
                                       CL_EVENT_REFERENCE_COUNT,   CL_KERNEL_REFERENCE_COUNT,
                                       CL_MEM_REFERENCE_COUNT,     CL_PROGRAM_REFERENCE_COUNT,
                                       CL_QUEUE_REFERENCE_COUNT,   CL_SAMPLER_REFERENCE_COUNT};
  return std::ranges::count(kNames, name) != 0;
}

// The program's buffer need not be aligned.
template <typename Value>
Value Read(const char* place) {
  Value value;
  std::memcpy(static_cast<void*>(&value), place, sizeof(Value));
  return value;
}

template <typename Value>
void Write(char* place, Value value) {
  std::memcpy(place, static_cast<const void*>(&value), sizeof(Value));
}

// Returns false if no wrapper can be found or made for the handle.
bool WrapHandleAt(char* place, const HandleType& type, Wrapper& subject) {
  void* host = Read<void*>(place);
  if (host == nullptr) return true;
  Wrapper* wrapper = WrapAnswer(subject, type, host);
  Write<void*>(place, wrapper);
  return wrapper != nullptr;
}

cl_int TranslateAnswer(Wrapper& subject, cl_uint name, char* answer, size_t size) {
  constexpr size_t kWord = sizeof(void*);
  bool is_whole = true;
  if (const HandleType* type = TypeOfHandlesIn(name)) {
    for (size_t offset = 0; offset + kWord <= size; offset += kWord) {
      is_whole &= WrapHandleAt(answer + offset, *type, subject);
    }
  } else if (name == CL_CONTEXT_PROPERTIES) {
    for (size_t offset = 0; offset + 2 * kWord <= size; offset += 2 * kWord) {
      if (Read<cl_context_properties>(answer + offset) != CL_CONTEXT_PLATFORM) continue;
      is_whole &= WrapHandleAt(answer + offset + kWord, kTypeOf<cl_platform_id>, subject);
    }
  } else if (IsReferenceCount(name) && size >= sizeof(cl_uint)) {
    Write(answer, ReferenceCount(subject, Read<cl_uint>(answer)));
  }
  return is_whole ? CL_SUCCESS : CL_OUT_OF_HOST_MEMORY;
}

template <typename Handle>
using InfoFunction = cl_int CL_API_CALL(Handle, cl_uint, size_t, void*, size_t*);

template <typename Handle, InfoFunction<Handle>* kAskHost>
cl_int CL_API_CALL GetInfo(Handle handle, cl_uint name, size_t size, void* value,
                           size_t* size_ret) {
  Wrapper* subject = FindWrapper(handle);
  if (subject == nullptr) return kTypeOf<Handle>.invalid_handle_error;
  size_t answer_size = 0;
  const cl_int status =
      kAskHost(static_cast<Handle>(subject->host), name, size, value, &answer_size);
  if (status != CL_SUCCESS) return status;
  if (size_ret != nullptr) *size_ret = answer_size;
  if (value == nullptr) return CL_SUCCESS;
  return TranslateAnswer(*subject, name, static_cast<char*>(value), std::min(size, answer_size));
}

template <auto kSlot, typename Handle>
cl_int CL_API_CALL AskWine(Handle host, cl_uint name, size_t size, void* value, size_t* size_ret) {
  return (Wine().*kSlot)(host, name, size, value, size_ret);
}

template <auto kSlot, typename Handle>
void AddQuery(DispatchTable& table) {
  table.*kSlot = GetInfo<Handle, AskWine<kSlot, Handle>>;
}

}  // namespace

void AddQueries(DispatchTable& table) {
  table.clGetPlatformInfo = GetInfo<cl_platform_id, GetHostPlatformInfo>;
  table.clGetDeviceInfo = GetInfo<cl_device_id, GetHostDeviceInfo>;
  AddQuery<&DispatchTable::clGetCommandQueueInfo, cl_command_queue>(table);
  AddQuery<&DispatchTable::clGetContextInfo, cl_context>(table);
  AddQuery<&DispatchTable::clGetEventInfo, cl_event>(table);
  AddQuery<&DispatchTable::clGetImageInfo, cl_mem>(table);
  AddQuery<&DispatchTable::clGetKernelInfo, cl_kernel>(table);
  AddQuery<&DispatchTable::clGetMemObjectInfo, cl_mem>(table);
  AddQuery<&DispatchTable::clGetProgramInfo, cl_program>(table);
  AddQuery<&DispatchTable::clGetSamplerInfo, cl_sampler>(table);
}

}  // namespace switchyard::bridge
