#include "testing/fake_driver/pixels.h"

#include <CL/cl_half.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <cstring>

namespace switchyard::fake {
namespace {

struct Order {
  cl_channel_order name;
  size_t channels;
  int sources[4];  // For each channel, its index in an RGBA colour.
};

enum class Encoding : uint8_t { kNormalized, kInteger, kFloat };

struct Type {
  cl_channel_type name;
  unsigned size;
  Encoding encoding;
  bool is_signed;
};

constexpr Order kOrders[] = {
    {CL_R, 1, {0}}, {CL_RG, 2, {0, 1}}, {CL_RGBA, 4, {0, 1, 2, 3}}, {CL_BGRA, 4, {2, 1, 0, 3}}};

constexpr Type kTypes[] = {{CL_UNORM_INT8, 1, Encoding::kNormalized, false},
                           {CL_UNORM_INT16, 2, Encoding::kNormalized, false},
                           {CL_SNORM_INT8, 1, Encoding::kNormalized, true},
                           {CL_SNORM_INT16, 2, Encoding::kNormalized, true},
                           {CL_UNSIGNED_INT8, 1, Encoding::kInteger, false},
                           {CL_UNSIGNED_INT16, 2, Encoding::kInteger, false},
                           {CL_UNSIGNED_INT32, 4, Encoding::kInteger, false},
                           {CL_SIGNED_INT8, 1, Encoding::kInteger, true},
                           {CL_SIGNED_INT16, 2, Encoding::kInteger, true},
                           {CL_SIGNED_INT32, 4, Encoding::kInteger, true},
                           {CL_HALF_FLOAT, 2, Encoding::kFloat, true},
                           {CL_FLOAT, 4, Encoding::kFloat, true}};

// OpenCL defines CL_BGRA only for channels of one byte.
constexpr bool Combine(const Order& order, const Type& type) {
  return order.name != CL_BGRA || type.size == 1;
}

struct FormatList {
  std::array<cl_image_format, std::size(kOrders) * std::size(kTypes)> items;
  size_t size;
};

constexpr FormatList kFormats = [] {
  FormatList list = {};
  for (const Order& order : kOrders) {
    for (const Type& type : kTypes) {
      if (Combine(order, type)) list.items[list.size++] = {order.name, type.name};
    }
  }
  return list;
}();

const Order* OrderOf(const cl_image_format& format) {
  return std::ranges::find(kOrders, format.image_channel_order, &Order::name);
}

const Type* TypeOf(const cl_image_format& format) {
  return std::ranges::find(kTypes, format.image_channel_data_type, &Type::name);
}

// `bits` are those of a float, or of an integer if the channel holds integers.
uint32_t EncodeChannel(const Type& type, uint32_t bits) {
  const auto real = std::bit_cast<float>(bits);
  if (type.encoding == Encoding::kFloat)
    return type.size == 2 ? cl_half_from_float(real, CL_HALF_RTE) : bits;
  const int64_t most = (int64_t{1} << (8 * type.size - (type.is_signed ? 1 : 0))) - 1;
  const int64_t least = type.is_signed ? -most - 1 : 0;
  int64_t number = type.is_signed ? static_cast<int32_t>(bits) : int64_t{bits};
  if (type.encoding == Encoding::kNormalized) {
    const float unit = std::isnan(real) ? 0 : std::clamp(real, -1.0F, 1.0F);
    number = static_cast<int32_t>(unit * static_cast<float>(most) + (unit < 0 ? -0.5F : 0.5F));
  }
  return static_cast<uint32_t>(std::clamp(number, least, most));
}

}  // namespace

std::span<const cl_image_format> SupportedFormats() {
  return {kFormats.items.data(), kFormats.size};
}

size_t PixelSize(const cl_image_format& format) {
  const Order* order = OrderOf(format);
  const Type* type = TypeOf(format);
  if (order == std::end(kOrders) || type == std::end(kTypes) || !Combine(*order, *type)) return 0;
  return order->channels * type->size;
}

bool IsImageFormat(const cl_image_format& format) {
  return format.image_channel_order >= CL_R && format.image_channel_order <= CL_ABGR &&
         format.image_channel_data_type >= CL_SNORM_INT8 &&
         format.image_channel_data_type <= CL_UNORM_INT_101010_2;
}

void EncodePixel(const cl_image_format& format, const void* color, char (&pixel)[kLargestPixel]) {
  static_assert(std::endian::native == std::endian::little);
  uint32_t rgba[4];
  std::memcpy(rgba, color, sizeof(rgba));
  const Order& order = *OrderOf(format);
  const Type& type = *TypeOf(format);
  for (size_t channel = 0; channel < order.channels; ++channel) {
    const uint32_t bits = EncodeChannel(type, rgba[order.sources[channel]]);
    std::memcpy(pixel + channel * type.size, &bits, type.size);
  }
}

}  // namespace switchyard::fake
