// Explains why an image could not be created, or why a region of an image could not be used.

#include "tools/check/rules/explanations.h"
#include "tools/check/rules/formatting.h"

namespace switchyard::check {
namespace {

// One dimension of an image, and the query for the device's limit on it.
struct Dimension {
  const char* name = nullptr;
  size_t size = 1;
  cl_device_info limit = 0;
};

struct Shape {
  Dimension dimensions[3];
};

Shape ShapeOf(const cl_image_desc& image) {
  const Dimension width = {"image_width", image.image_width, CL_DEVICE_IMAGE2D_MAX_WIDTH};
  const Dimension height = {"image_height", image.image_height, CL_DEVICE_IMAGE2D_MAX_HEIGHT};
  const Dimension layers = {"image_array_size", image.image_array_size,
                            CL_DEVICE_IMAGE_MAX_ARRAY_SIZE};
  switch (image.image_type) {
    case CL_MEM_OBJECT_IMAGE1D:
      return {{width}};
    case CL_MEM_OBJECT_IMAGE1D_BUFFER:
      return {{{width.name, width.size, CL_DEVICE_IMAGE_MAX_BUFFER_SIZE}}};
    case CL_MEM_OBJECT_IMAGE1D_ARRAY:
      return {{width, layers}};
    case CL_MEM_OBJECT_IMAGE2D:
      return {{width, height}};
    case CL_MEM_OBJECT_IMAGE2D_ARRAY:
      return {{width, height, layers}};
    case CL_MEM_OBJECT_IMAGE3D:
      return {{{width.name, width.size, CL_DEVICE_IMAGE3D_MAX_WIDTH},
               {height.name, height.size, CL_DEVICE_IMAGE3D_MAX_HEIGHT},
               {"image_depth", image.image_depth, CL_DEVICE_IMAGE3D_MAX_DEPTH}}};
    default:
      return {};
  }
}

// The functions of OpenCL 1.0 take the description as separate arguments.
cl_image_desc DescriptionIn(const CheckedCall& call) {
  if (const auto* given = ReadArgument<cl_image_desc>(call, "image_desc")) return *given;
  cl_image_desc image = {};
  if (!call->Has("image_width")) return image;
  image.image_type = call->Has("image_depth") ? CL_MEM_OBJECT_IMAGE3D : CL_MEM_OBJECT_IMAGE2D;
  image.image_width = call.Get<size_t>("image_width");
  image.image_height = call.Get<size_t>("image_height");
  image.image_depth = call.Get<size_t>("image_depth");
  image.image_row_pitch = call.Get<size_t>("image_row_pitch");
  return image;
}

cl_image_desc DescriptionOf(cl_mem handle) {
  const auto ask = [&](cl_image_info query) {
    return Ask<size_t>(below.clGetImageInfo, handle, query);
  };
  cl_image_desc image = {};
  image.image_type = Ask<cl_mem_object_type>(below.clGetMemObjectInfo, handle, CL_MEM_TYPE);
  image.image_width = ask(CL_IMAGE_WIDTH);
  image.image_height = ask(CL_IMAGE_HEIGHT);
  image.image_depth = ask(CL_IMAGE_DEPTH);
  image.image_array_size = ask(CL_IMAGE_ARRAY_SIZE);
  return image;
}

Vector<cl_image_format> SupportedFormats(const CheckedCall& call, cl_mem_object_type type) {
  const cl_mem_flags access =
      call.Get<cl_mem_flags>("flags") & (CL_MEM_READ_ONLY | CL_MEM_WRITE_ONLY);
  const auto ask = [&](cl_uint capacity, cl_image_format* output, cl_uint* count) {
    return below.clGetSupportedImageFormats(call.Get<cl_context>("context"),
                                            access != 0 ? access : CL_MEM_READ_WRITE, type,
                                            capacity, output, count) == CL_SUCCESS;
  };
  Vector<cl_image_format> formats;
  cl_uint count = 0;
  if (trace::IsInCallback() || !ask(0, nullptr, &count) || !formats.Resize(count) ||
      !ask(count, formats.begin(), nullptr))
    return {};
  return formats;
}

// Drivers differ in their error for an unsupported format, so this looks at the list of supported
// formats and not at the error.
void ExplainFormat(const CheckedCall& call, cl_mem_object_type type, Explanations& found) {
  const auto* format = ReadArgument<cl_image_format>(call, "image_format");
  if (format == nullptr) {
    found.Add(Rule::kMissingValue, CL_INVALID_IMAGE_FORMAT_DESCRIPTOR,
              Text("image_format is NULL"));
    return;
  }
  const Vector<cl_image_format> supported = SupportedFormats(call, type);
  if (supported.empty()) return;
  Text orders;
  for (const cl_image_format& other : supported) {
    if (other.image_channel_data_type != format->image_channel_data_type) continue;
    if (other.image_channel_order == format->image_channel_order) return;
    orders.AppendFormat("{}{}", {orders.empty() ? "" : ", ",
                                 Constant("cl_channel_order", other.image_channel_order)});
  }
  const Text channel_type = Constant("cl_channel_type", format->image_channel_data_type);
  Text message = Format("the device has no format {} with {}",
                        {Constant("cl_channel_order", format->image_channel_order), channel_type});
  if (!orders.empty()) message.AppendFormat(". With {} it has {}", {channel_type, orders});
  found.Add(Rule::kImageFormat, CL_IMAGE_FORMAT_NOT_SUPPORTED, std::move(message));
}

void ExplainNewImage(const CheckedCall& call, Explanations& found) {
  if (!DevicesOfContext(call).empty() &&
      GreatestLimit<cl_bool>(call, CL_DEVICE_IMAGE_SUPPORT) == CL_FALSE) {
    found.Add(Rule::kUnsupported, CL_INVALID_OPERATION,
              Text("the context's devices do not support images"));
    return;
  }
  const cl_image_desc image = DescriptionIn(call);
  const Shape shape = ShapeOf(image);
  if (shape.dimensions[0].name == nullptr) {
    found.Add(Rule::kImageSize, CL_INVALID_IMAGE_DESCRIPTOR,
              call.Get<void*>("image_desc") == nullptr
                  ? Text("image_desc is NULL")
                  : Format("image_type is {}, which is not a type of image",
                           {Constant("cl_mem_object_type", image.image_type)}));
    return;
  }
  for (const Dimension& dimension : shape.dimensions) {
    if (dimension.name == nullptr) break;
    const auto limit = GreatestLimit<size_t>(call, dimension.limit);
    if (dimension.size == 0) {
      found.Add(Rule::kImageSize, CL_INVALID_IMAGE_SIZE, Format("{} is 0", {dimension.name}));
    } else if (limit != 0 && dimension.size > limit) {
      found.Add(Rule::kImageSize, CL_INVALID_IMAGE_SIZE,
                Format("{} is {}, and the limit is {} ({})",
                       {dimension.name, dimension.size, limit,
                        Constant("cl_device_info", dimension.limit)}));
    }
  }
  if (image.image_row_pitch != 0 && call.Get<void*>("host_ptr") == nullptr &&
      image.buffer == nullptr) {
    found.Add(Rule::kPitch, CL_INVALID_IMAGE_DESCRIPTOR,
              Format("image_row_pitch is {}, and must be 0 as host_ptr is NULL",
                     {image.image_row_pitch}));
  }
  ExplainFormat(call, image.image_type, found);
}

void ExplainRegion(const CheckedCall& call, const char* image_name, const char* origin_name,
                   Explanations& found) {
  const Object* known = call.ObjectFor(image_name);
  const auto* origin = ReadArgument<size_t>(call, origin_name, 3);
  const auto* region = ReadArgument<size_t>(call, "region", 3);
  if (known == nullptr || known->state.memory.is_buffer || origin == nullptr || region == nullptr)
    return;
  const Shape shape = ShapeOf(DescriptionOf(known->As<cl_mem>()));
  if (shape.dimensions[0].name == nullptr) return;
  const size_t sizes[] = {shape.dimensions[0].size, shape.dimensions[1].size,
                          shape.dimensions[2].size};
  for (size_t axis = 0; axis < 3; ++axis) {
    if (Sum(origin[axis], region[axis]) <= sizes[axis]) continue;
    found
        .Add(Rule::kOutOfRange, CL_INVALID_VALUE,
             Format("{}[{}] is {} and region[{}] is {}, which goes past the edge of an image of {} "
                    "pixels",
                    {origin_name, axis, origin[axis], axis, region[axis], Sizes(sizes, 3)}))
        .notes.Add(known->created_at, "it was created here");
  }
}

void ExplainImagePair(const CheckedCall& call, Explanations& found) {
  if (call->error() != CL_IMAGE_FORMAT_MISMATCH || call->slot() != SLOT_OF(clEnqueueCopyImage))
    return;
  const auto describe = [&](const char* name) {
    const auto format =
        Ask<cl_image_format>(below.clGetImageInfo, call.Get<cl_mem>(name), CL_IMAGE_FORMAT);
    return Format("{} is {} with {}",
                  {name, Constant("cl_channel_order", format.image_channel_order),
                   Constant("cl_channel_type", format.image_channel_data_type)});
  };
  found.Add(Rule::kImageFormat, CL_IMAGE_FORMAT_MISMATCH,
            Format("the formats must be the same: {}, and {}",
                   {describe("src_image"), describe("dst_image")}));
}

}  // namespace

void ExplainImages(const CheckedCall& call, Explanations& found) {
  if (call->Has("image_format")) ExplainNewImage(call, found);
  ExplainRegion(call, "image", "origin", found);
  ExplainRegion(call, "src_image", "src_origin", found);
  ExplainRegion(call, "dst_image", "dst_origin", found);
  ExplainImagePair(call, found);
}

}  // namespace switchyard::check
