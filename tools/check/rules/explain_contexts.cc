// Explains why a context or a command queue could not be created, and finds a device that does not
// belong to the call's context.

#include "tools/check/rules/explanations.h"
#include "tools/check/rules/formatting.h"
#include "tools/check/rules/handles.h"
#include "tools/trace/names/constants.h"

namespace switchyard::check {
namespace {

Text NameOfKey(uint64_t key) {
  const char* name = trace::EnumerantName(key);
  return name != nullptr ? Text(name) : Hex(key);
}

// Calls visit(key, value) for each readable pair of a property list. Returns false if the list does
// not reach its terminating 0 within readable memory and the length limit.
template <typename Property, typename Visit>
bool ForEachProperty(const Property* list, Visit visit) {
  for (size_t count = 0; list != nullptr; count += 2, list += 2) {
    if (count >= trace::kLongestList || !os::IsReadable(list, sizeof(*list))) return false;
    if (list[0] == 0) break;
    if (!os::IsReadable(list + 1, sizeof(*list))) return false;
    visit(list[0], list[1]);
  }
  return true;
}

// Every key in the OpenCL API registry is a small number, so a large key is probably memory past
// the end of the list.
template <typename Property>
void ExplainKeys(const CheckedCall& call, const Property* list, cl_int error, Explanations& found) {
  constexpr uint64_t kLeastKey = 0x1000;
  constexpr uint64_t kGreatestKey = 0xFFFFF;
  Text keys;
  const bool has_end = ForEachProperty(list, [&](Property key, Property /*value*/) {
    keys.AppendFormat("{}{}", {keys.empty() ? "" : ", ", NameOfKey(key)});
    if (static_cast<uint64_t>(key) >= kLeastKey && static_cast<uint64_t>(key) <= kGreatestKey)
      return;
    found.Add(
        Rule::kProperties, error,
        Format("properties has the key {}, which is not a property. The list must hold pairs of a "
               "key and a value, and then a 0",
               {Hex(key)}));
  });
  if (!has_end) {
    found.Add(Rule::kProperties, error,
              Format("properties, {}, is not a list that ends with 0", {Hex(trace::BitsOf(list))}));
  } else if (call->error() == error && !keys.empty()) {
    found.Add(Rule::kProperties, error,
              Format("the driver does not take these properties: {}", {keys}));
  }
}

void ExplainDevicesOfNewContext(const CheckedCall& call, cl_platform_id platform,
                                Explanations& found) {
  const size_t list = call->function().Find("devices");
  if (list == trace::kNoParameter) return;
  if (call->CountHandles(list) == 0)
    found.Add(Rule::kMissingValue, CL_INVALID_VALUE,
              Text("a context needs a device, and the list has none"));
  for (size_t item = 0; item < call->CountHandles(list); ++item) {
    auto* device = static_cast<cl_device_id>(call->HandleAt(list, item));
    auto* own = Ask<cl_platform_id>(below.clGetDeviceInfo, device, CL_DEVICE_PLATFORM);
    if (platform == nullptr) platform = own;
    if (own == nullptr) continue;
    if (own != platform) {
      found.Add(
          Rule::kWrongDevice, CL_INVALID_DEVICE,
          Format("devices[{}], {}, belongs to the platform {}, and the context to {}",
                 {item, NameOf(device), AskText(below.clGetPlatformInfo, own, CL_PLATFORM_NAME),
                  AskText(below.clGetPlatformInfo, platform, CL_PLATFORM_NAME)}));
    } else if (Ask<cl_bool>(below.clGetDeviceInfo, device, CL_DEVICE_AVAILABLE) == CL_FALSE) {
      found.Add(Rule::kWrongDevice, CL_DEVICE_NOT_AVAILABLE,
                Format("{} is not available", {NameOf(device)}));
    }
  }
}

void ExplainNewContext(const CheckedCall& call, Explanations& found) {
  const auto* properties = call.Get<const cl_context_properties*>("properties");
  cl_platform_id platform = nullptr;
  ForEachProperty(properties, [&](cl_context_properties key, cl_context_properties value) {
    if (key != CL_CONTEXT_PLATFORM) return;
    Object* unused = nullptr;
    auto* handle = reinterpret_cast<cl_platform_id>(value);
    Finding finding =
        CheckHandle(handle, {ObjectKind::kPlatform, CL_INVALID_PLATFORM, "properties"}, unused);
    if (!finding) platform = handle;
    if (finding) found.Add(std::move(finding));
  });
  ExplainDevicesOfNewContext(call, platform, found);
  ExplainKeys(call, properties, CL_INVALID_PROPERTY, found);
}

void ExplainNewQueue(const CheckedCall& call, Explanations& found) {
  auto bits = call.Get<cl_command_queue_properties>("properties");
  if (call->slot() == SLOT_OF(clCreateCommandQueueWithProperties)) {
    const auto* list = call.Get<const cl_queue_properties*>("properties");
    bits = 0;
    ForEachProperty(list, [&](cl_queue_properties key, cl_queue_properties value) {
      if (key == CL_QUEUE_PROPERTIES) bits = value;
    });
    if (bits == 0) ExplainKeys(call, list, CL_INVALID_VALUE, found);
  }
  auto* device = call.Get<cl_device_id>("device");
  const cl_device_info query = (bits & CL_QUEUE_ON_DEVICE) != 0
                                   ? CL_DEVICE_QUEUE_ON_DEVICE_PROPERTIES
                                   : CL_DEVICE_QUEUE_ON_HOST_PROPERTIES;
  const auto supported = Ask<cl_command_queue_properties>(below.clGetDeviceInfo, device, query);
  const cl_command_queue_properties where = CL_QUEUE_ON_DEVICE | CL_QUEUE_ON_DEVICE_DEFAULT;
  const cl_command_queue_properties lacking = bits & ~supported & (supported != 0 ? ~where : where);
  if (lacking == 0 || trace::IsInCallback()) return;
  found.Add(Rule::kProperties, CL_INVALID_QUEUE_PROPERTIES,
            Format("{} does not support {}",
                   {NameOf(device), Constant("cl_command_queue_properties", lacking)}));
}

// Finds a device that does not belong to the call's context. Sub-devices are not checked, since a
// sub-device may be used in place of its parent.
void ExplainDevicesOutsideContext(const CheckedCall& call, Explanations& found) {
  const trace::Function& function = call->function();
  const Object* first = call.ObjectAt(0);
  if (first == nullptr || first->context == nullptr) return;
  for (size_t index = 1; index < function.parameter_count; ++index) {
    const trace::Parameter& parameter = function.parameters[index];
    if (parameter.kind != ObjectKind::kDevice || parameter.role == Role::kObjectsOut) continue;
    const Vector<cl_device_id> own = DevicesOfContext(call);
    for (size_t item = 0; !own.empty() && item < call->CountHandles(index); ++item) {
      auto* device = static_cast<cl_device_id>(call->HandleAt(index, item));
      const Object* known = FindLive(device);
      if (known == nullptr || known->is_counted || std::ranges::find(own, device) != own.end())
        continue;
      found
          .Add(Rule::kWrongDevice, CL_INVALID_DEVICE,
               Format("{} is not a device of this context", {NameOf(device)}))
          .notes.Add(first->context->created_at, "the context was created here");
    }
  }
}

}  // namespace

void ExplainContextsAndQueues(const CheckedCall& call, Explanations& found) {
  if (call->function().parameter_count == 0) return;
  ExplainDevicesOutsideContext(call, found);
  if (call->function().created_kind == ObjectKind::kContext) ExplainNewContext(call, found);
  if (call->function().created_kind == ObjectKind::kQueue) ExplainNewQueue(call, found);
  if (call->Has("pfn_notify") && call.Get<void*>("pfn_notify") == nullptr &&
      call.Get<void*>("user_data") != nullptr)
    found.Add(Rule::kMissingValue, CL_INVALID_VALUE,
              Text("user_data is given, and pfn_notify is NULL"));
}

}  // namespace switchyard::check
