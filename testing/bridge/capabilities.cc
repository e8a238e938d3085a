#include "testing/bridge/capabilities.h"

#include <algorithm>
#include <string_view>

#include "loader/abi/answer.h"
#include "loader/abi/query_text.h"
#include "loader/base/strings.h"
#include "testing/bridge/wine.h"

namespace switchyard::bridge {
namespace {

constexpr cl_version kNewestVersion = CL_MAKE_VERSION(1, 2, 0);

// Wine provides no extension functions. The extensions in this list need none: they only add to the
// kernel language, to the image formats or to the queries. Wine's own filter lets through any
// extension that Wine does not know, so the bridge reports only these, which are known to be safe.
constexpr std::string_view kWorkingExtensions[] = {
    "cl_amd_device_attribute_query",
    "cl_amd_fp64",
    "cl_amd_media_ops",
    "cl_amd_media_ops2",
    "cl_amd_printf",
    "cl_khr_3d_image_writes",
    "cl_khr_byte_addressable_store",
    "cl_khr_depth_images",
    "cl_khr_device_uuid",
    "cl_khr_expect_assume",
    "cl_khr_extended_bit_ops",
    "cl_khr_fp16",
    "cl_khr_fp64",
    "cl_khr_global_int32_base_atomics",
    "cl_khr_global_int32_extended_atomics",
    "cl_khr_image2d_from_buffer",
    "cl_khr_int64_base_atomics",
    "cl_khr_int64_extended_atomics",
    "cl_khr_integer_dot_product",
    "cl_khr_local_int32_base_atomics",
    "cl_khr_local_int32_extended_atomics",
    "cl_khr_pci_bus_info",
    "cl_khr_spir",
    "cl_nv_compiler_options",
    "cl_nv_device_attribute_query",
    "cl_nv_pragma_unroll",
    "cles_khr_int64",
};

bool Works(std::string_view extension) {
  return std::ranges::count(kWorkingExtensions, extension) != 0;
}

// A capability that needs a function which Wine lacks. The bridge answers its query with `size`
// zero bytes, which read as a number, a set of flags, a string or a list that means "none".
struct MissingCapability {
  cl_device_info name;
  size_t size;
};

constexpr MissingCapability kMissingCapabilities[] = {
    {CL_DEVICE_LINKER_AVAILABLE, sizeof(cl_bool)},
    {CL_DEVICE_SVM_CAPABILITIES, sizeof(cl_device_svm_capabilities)},
    {CL_DEVICE_DEVICE_ENQUEUE_CAPABILITIES, sizeof(cl_device_device_enqueue_capabilities)},
    {CL_DEVICE_QUEUE_ON_DEVICE_PROPERTIES, sizeof(cl_command_queue_properties)},
    {CL_DEVICE_QUEUE_ON_DEVICE_PREFERRED_SIZE, sizeof(cl_uint)},
    {CL_DEVICE_QUEUE_ON_DEVICE_MAX_SIZE, sizeof(cl_uint)},
    {CL_DEVICE_MAX_ON_DEVICE_QUEUES, sizeof(cl_uint)},
    {CL_DEVICE_MAX_ON_DEVICE_EVENTS, sizeof(cl_uint)},
    {CL_DEVICE_PIPE_SUPPORT, sizeof(cl_bool)},
    {CL_DEVICE_MAX_PIPE_ARGS, sizeof(cl_uint)},
    {CL_DEVICE_PIPE_MAX_ACTIVE_RESERVATIONS, sizeof(cl_uint)},
    {CL_DEVICE_PIPE_MAX_PACKET_SIZE, sizeof(cl_uint)},
    {CL_DEVICE_MAX_NUM_SUB_GROUPS, sizeof(cl_uint)},
    {CL_DEVICE_SUB_GROUP_INDEPENDENT_FORWARD_PROGRESS, sizeof(cl_bool)},
    {CL_DEVICE_IL_VERSION, 1},
    {CL_DEVICE_ILS_WITH_VERSION, 0},
    {CL_DEVICE_OPENCL_C_FEATURES, 0},
};

// One query about a platform or device, and the buffer for its answer.
template <typename Handle>
class Query {
 public:
  using HostFunction = cl_int CL_API_CALL(Handle, cl_uint, size_t, void*, size_t*);

  Query(HostFunction* ask_host, Handle handle, size_t size, void* value, size_t* size_ret)
      : ask_host_(ask_host), handle_(handle), size_(size), value_(value), size_ret_(size_ret) {}

  cl_int AnswerAsHost(cl_uint name) const {
    return ask_host_(handle_, name, size_, value_, size_ret_);
  }

  cl_int AnswerBytes(const void* bytes, size_t count) const {
    return Answer(bytes, count, size_, value_, size_ret_);
  }

  cl_int AnswerZeros(size_t count) const {
    constexpr cl_ulong kZeros = 0;
    return AnswerBytes(&kZeros, count);
  }

  // The host's answer consists of `prefix`, the version number and vendor-specific text.
  cl_int AnswerVersion(cl_uint name, std::string_view prefix) const {
    Text text;
    if (const cl_int status = AskForText(name, text); status != CL_SUCCESS) return status;
    std::string_view rest = Tail(text, prefix.size());
    if (!StartsWith(text, prefix) || StartsWith(rest, "1.")) return AnswerText(text);
    rest = Tail(rest, rest.find(' '));
    return AnswerText(Format("{}1.2{}", {prefix, rest}));
  }

  cl_int AnswerNumericVersion(cl_uint name) const {
    cl_version version = 0;
    const cl_int status = ask_host_(handle_, name, sizeof(version), &version, nullptr);
    version = std::min(version, kNewestVersion);
    return status != CL_SUCCESS ? status : AnswerBytes(&version, sizeof(version));
  }

  cl_int AnswerExtensions(cl_uint name) const {
    Text host_list;
    if (const cl_int status = AskForText(name, host_list); status != CL_SUCCESS) return status;
    Text list(kIsPlatform ? "cl_khr_icd" : "");
    std::string_view rest = host_list;
    for (std::string_view extension; TakeItem(rest, ' ', extension);) {
      if (Works(extension)) list.AppendFormat("{}{}", {list.empty() ? "" : " ", extension});
    }
    return AnswerText(list);
  }

  cl_int AnswerExtensionsWithVersions(cl_uint name) const {
    size_t bytes = 0;
    cl_int status = ask_host_(handle_, name, 0, nullptr, &bytes);
    if (status != CL_SUCCESS) return status;
    Vector<cl_name_version> list;
    if (!list.Resize(bytes / sizeof(cl_name_version))) return CL_OUT_OF_HOST_MEMORY;
    status = ask_host_(handle_, name, bytes, list.begin(), nullptr);
    if (status != CL_SUCCESS) return status;
    for (size_t index = list.size(); index-- != 0;) {
      if (!Works(list[index].name)) list.Remove(index);
    }
    if (kIsPlatform && !list.Insert(0, {CL_MAKE_VERSION(1, 0, 0), "cl_khr_icd"})) {
      return CL_OUT_OF_HOST_MEMORY;
    }
    return AnswerBytes(list.begin(), list.size() * sizeof(cl_name_version));
  }

 private:
  static constexpr bool kIsPlatform = std::is_same_v<Handle, cl_platform_id>;

  cl_int AskForText(cl_uint name, Text& text) const {
    return QueryText([&](auto... rest) { return ask_host_(handle_, name, rest...); }, text);
  }

  cl_int AnswerText(const Text& text) const {
    return text.failed() ? CL_OUT_OF_HOST_MEMORY : AnswerBytes(text.c_str(), text.size() + 1);
  }

  HostFunction* ask_host_;
  Handle handle_;
  size_t size_;
  void* value_;
  size_t* size_ret_;
};

}  // namespace

cl_int CL_API_CALL GetHostPlatformInfo(cl_platform_id platform, cl_platform_info name, size_t size,
                                       void* value, size_t* size_ret) {
  constexpr char kSuffix[] = "BRIDGE";
  const Query<cl_platform_id> query(Wine().clGetPlatformInfo, platform, size, value, size_ret);
  switch (name) {
    case CL_PLATFORM_ICD_SUFFIX_KHR:
      return query.AnswerBytes(kSuffix, sizeof(kSuffix));
    case CL_PLATFORM_VERSION:
      return query.AnswerVersion(name, "OpenCL ");
    case CL_PLATFORM_NUMERIC_VERSION:
      return query.AnswerNumericVersion(name);
    case CL_PLATFORM_EXTENSIONS:
      return query.AnswerExtensions(name);
    case CL_PLATFORM_EXTENSIONS_WITH_VERSION:
      return query.AnswerExtensionsWithVersions(name);
    case CL_PLATFORM_HOST_TIMER_RESOLUTION:
      return query.AnswerZeros(sizeof(cl_ulong));
    case CL_PLATFORM_UNLOADABLE_KHR:
      return query.AnswerZeros(sizeof(cl_bool));
    default:
      return query.AnswerAsHost(name);
  }
}

cl_int CL_API_CALL GetHostDeviceInfo(cl_device_id device, cl_device_info name, size_t size,
                                     void* value, size_t* size_ret) {
  // The bridge supports no native kernels. Wine gives the same answer, but crashes if the caller
  // asks only for the answer's size.
  constexpr cl_device_exec_capabilities kExecution = CL_EXEC_KERNEL;
  const Query<cl_device_id> query(Wine().clGetDeviceInfo, device, size, value, size_ret);
  for (const MissingCapability& missing : kMissingCapabilities) {
    if (missing.name == name) return query.AnswerZeros(missing.size);
  }
  switch (name) {
    case CL_DEVICE_EXECUTION_CAPABILITIES:
      return query.AnswerBytes(&kExecution, sizeof(kExecution));
    case CL_DEVICE_VERSION:
      return query.AnswerVersion(name, "OpenCL ");
    case CL_DEVICE_OPENCL_C_VERSION:
      return query.AnswerVersion(name, "OpenCL C ");
    case CL_DEVICE_NUMERIC_VERSION:
      return query.AnswerNumericVersion(name);
    case CL_DEVICE_EXTENSIONS:
      return query.AnswerExtensions(name);
    case CL_DEVICE_EXTENSIONS_WITH_VERSION:
      return query.AnswerExtensionsWithVersions(name);
    default:
      return query.AnswerAsHost(name);
  }
}

}  // namespace switchyard::bridge
