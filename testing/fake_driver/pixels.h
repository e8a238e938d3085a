// The image formats that the driver supports.

#ifndef SWITCHYARD_TESTING_FAKE_DRIVER_PIXELS_H_
#define SWITCHYARD_TESTING_FAKE_DRIVER_PIXELS_H_

#include <cstddef>
#include <span>

#include "loader/abi/opencl.h"

namespace switchyard::fake {

inline constexpr size_t kLargestPixel = 16;

// The list includes every format that the full profile of OpenCL 3.0 requires.
std::span<const cl_image_format> SupportedFormats();

// Zero if the driver does not support the format.
size_t PixelSize(const cl_image_format& format);

// Whether OpenCL defines the format's channel order and type at all.
bool IsImageFormat(const cl_image_format& format);

// Converts the four channels that clEnqueueFillImage takes to one pixel.
void EncodePixel(const cl_image_format& format, const void* color, char (&pixel)[kLargestPixel]);

}  // namespace switchyard::fake

#endif  // SWITCHYARD_TESTING_FAKE_DRIVER_PIXELS_H_
