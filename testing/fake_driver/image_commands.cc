// The commands that read, write, copy, fill and map images.

#include "testing/fake_driver/call.h"
#include "testing/fake_driver/images.h"
#include "testing/fake_driver/memory_commands.h"
#include "testing/fake_driver/pixels.h"

namespace switchyard::fake {
namespace {

// Checks the image, and finds `region` in it.
cl_int Locate(cl_command_queue queue, cl_mem image, const size_t* origin, const size_t* region,
              Box& box, Place& place) {
  if (cl_int error = CheckImage(queue, image)) return error;
  if (origin == nullptr || region == nullptr) return CL_INVALID_VALUE;
  const ImageLayout& layout = image->image;
  for (const int axis : {0, 1, 2}) {
    const size_t extent = layout.extent[axis];
    if (region[axis] == 0 || origin[axis] > extent || region[axis] > extent - origin[axis])
      return CL_INVALID_VALUE;
  }
  box = {region[0] * layout.pixel_size, region[1], region[2]};
  place = PlaceOf(*image);
  place.start +=
      origin[0] * layout.pixel_size + origin[1] * place.row_pitch + origin[2] * place.slice_pitch;
  return CL_SUCCESS;
}

template <typename Pointer>
cl_int CL_API_CALL ReadOrWrite(cl_command_queue queue, cl_mem image, cl_bool blocks,
                               const size_t* origin, const size_t* region, size_t row_pitch,
                               size_t slice_pitch, Pointer host, cl_uint count,
                               const cl_event* wait_list, cl_event* event) {
  Transfer read = {.to = {BytesAt(host), row_pitch, slice_pitch}};
  if (cl_int error = Locate(queue, image, origin, region, read.box, read.from)) return error;
  if (host == nullptr || !LocateOnHost(image->type, read.box, read.to)) return CL_INVALID_VALUE;
  return EnqueueHostTransfer(queue,
                             kIsRead<Pointer> ? CL_COMMAND_READ_IMAGE : CL_COMMAND_WRITE_IMAGE,
                             image, blocks, read, {count, wait_list, event});
}

cl_int CL_API_CALL Copy(cl_command_queue queue, cl_mem source, cl_mem target,
                        const size_t* source_origin, const size_t* target_origin,
                        const size_t* region, cl_uint count, const cl_event* wait_list,
                        cl_event* event) {
  Transfer copy;
  if (cl_int error = Locate(queue, source, source_origin, region, copy.box, copy.from))
    return error;
  if (cl_int error = Locate(queue, target, target_origin, region, copy.box, copy.to)) return error;
  if (std::memcmp(&source->image.format, &target->image.format, sizeof(cl_image_format)) != 0)
    return CL_IMAGE_FORMAT_MISMATCH;
  if (copy.Overlaps()) return CL_MEM_COPY_OVERLAP;
  return Enqueue(queue, {CL_COMMAND_COPY_IMAGE, copy, {source, target}}, {count, wait_list, event});
}

cl_int CopyWithBuffer(cl_command_queue queue, cl_command_type type, cl_mem image,
                      const size_t* origin, const size_t* region, cl_mem buffer, size_t offset,
                      const Events& events) {
  Transfer copy;
  if (cl_int error = CheckBuffer(queue, buffer)) return error;
  if (cl_int error = Locate(queue, image, origin, region, copy.box, copy.from)) return error;
  if (!Contains(buffer, offset, copy.Size())) return CL_INVALID_VALUE;
  copy.to = {buffer->bytes + offset, copy.box[0], copy.box[0] * copy.box[1]};
  if (type == CL_COMMAND_COPY_BUFFER_TO_IMAGE) std::swap(copy.to, copy.from);
  return Enqueue(queue, {type, copy, {image, buffer}}, events);
}

cl_int CL_API_CALL CopyToBuffer(cl_command_queue queue, cl_mem image, cl_mem buffer,
                                const size_t* origin, const size_t* region, size_t offset,
                                cl_uint count, const cl_event* wait_list, cl_event* event) {
  return CopyWithBuffer(queue, CL_COMMAND_COPY_IMAGE_TO_BUFFER, image, origin, region, buffer,
                        offset, {count, wait_list, event});
}

cl_int CL_API_CALL CopyFromBuffer(cl_command_queue queue, cl_mem buffer, cl_mem image,
                                  size_t offset, const size_t* origin, const size_t* region,
                                  cl_uint count, const cl_event* wait_list, cl_event* event) {
  return CopyWithBuffer(queue, CL_COMMAND_COPY_BUFFER_TO_IMAGE, image, origin, region, buffer,
                        offset, {count, wait_list, event});
}

cl_int CL_API_CALL Fill(cl_command_queue queue, cl_mem image, const void* color,
                        const size_t* origin, const size_t* region, cl_uint count,
                        const cl_event* wait_list, cl_event* event) {
  Transfer fill;
  if (cl_int error = Locate(queue, image, origin, region, fill.box, fill.to)) return error;
  if (color == nullptr) return CL_INVALID_VALUE;
  char pixel[kLargestPixel];
  EncodePixel(image->image.format, color, pixel);
  fill.SetPattern(pixel, image->image.pixel_size);
  return Enqueue(queue, {CL_COMMAND_FILL_IMAGE, fill, {image}}, {count, wait_list, event});
}

void* CL_API_CALL Map(cl_command_queue queue, cl_mem image, cl_bool blocks, cl_map_flags flags,
                      const size_t* origin, const size_t* region, size_t* row_pitch,
                      size_t* slice_pitch, cl_uint count, const cl_event* wait_list,
                      cl_event* event, cl_int* errcode_ret) {
  Box box;
  Place place;
  if (cl_int error = Locate(queue, image, origin, region, box, place))
    return Fail<void*>(error, errcode_ret);
  if (row_pitch == nullptr || (slice_pitch == nullptr && place.slice_pitch != 0))
    return Fail<void*>(CL_INVALID_VALUE, errcode_ret);
  *row_pitch = place.row_pitch;
  if (slice_pitch != nullptr) *slice_pitch = place.slice_pitch;
  return EnqueueMap(queue, image, blocks, flags, place.start, {count, wait_list, event},
                    errcode_ret);
}

}  // namespace

void AddImageCommands(DispatchTable& table) {
  table.clEnqueueReadImage = ReadOrWrite;
  table.clEnqueueWriteImage = ReadOrWrite;
  table.clEnqueueCopyImage = Copy;
  table.clEnqueueCopyImageToBuffer = CopyToBuffer;
  table.clEnqueueCopyBufferToImage = CopyFromBuffer;
  table.clEnqueueFillImage = Fill;
  table.clEnqueueMapImage = Map;
}

}  // namespace switchyard::fake
