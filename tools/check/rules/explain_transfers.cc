// Explains why a read, write, copy, fill or map has failed. explain_images.cc has the rules for
// regions of images.

#include <bit>

#include "tools/check/rules/explanations.h"
#include "tools/check/rules/formatting.h"

namespace switchyard::check {
namespace {

// The names of the parameters that say which bytes of one buffer a call uses.
struct BufferParameters {
  const char* buffer;
  const char* offset;
  const char* origin;
  const char* row_pitch;
  const char* slice_pitch;
};

constexpr BufferParameters kBuffers[] = {
    {"buffer", "offset", "buffer_origin", "buffer_row_pitch", "buffer_slice_pitch"},
    {"src_buffer", "src_offset", "src_origin", "src_row_pitch", "src_slice_pitch"},
    {"dst_buffer", "dst_offset", "dst_origin", "dst_row_pitch", "dst_slice_pitch"}};

struct ByteRange {
  uint64_t start = 0;
  uint64_t size = 0;
};

ByteRange RangeOfRectangle(const CheckedCall& call, const BufferParameters& names) {
  const auto* origin = ReadArgument<size_t>(call, names.origin, 3);
  const auto* region = ReadArgument<size_t>(call, "region", 3);
  if (origin == nullptr || region == nullptr || std::count(region, region + 3, 0U) != 0) return {};
  uint64_t row = call.Get<size_t>(names.row_pitch);
  uint64_t slice = call.Get<size_t>(names.slice_pitch);
  if (row == 0) row = region[0];
  if (slice == 0) slice = Product(region[1], row);
  return {Sum(Sum(Product(origin[2], slice), Product(origin[1], row)), origin[0]),
          Sum(Sum(Product(region[2] - 1, slice), Product(region[1] - 1, row)), region[0])};
}

// The number of bytes that a copy between a buffer and an image transfers.
uint64_t BytesOfPixels(const CheckedCall& call) {
  const auto* region = ReadArgument<size_t>(call, "region", 3);
  auto* image = call.Get<cl_mem>(call->Has("src_image") ? "src_image" : "dst_image");
  if (region == nullptr || image == nullptr) return 0;
  const auto pixel = Ask<size_t>(below.clGetImageInfo, image, CL_IMAGE_ELEMENT_SIZE);
  return Product(Product(Product(region[0], region[1]), region[2]), pixel);
}

ByteRange RangeOf(const CheckedCall& call, const BufferParameters& names) {
  if (const auto* part = ReadArgument<cl_buffer_region>(call, "buffer_create_info"))
    return {part->origin, part->size};
  if (!call->Has(names.offset)) return RangeOfRectangle(call, names);
  return {call.Get<size_t>(names.offset),
          call->Has("size") ? call.Get<size_t>("size") : BytesOfPixels(call)};
}

Finding CheckPitches(const CheckedCall& call, const size_t* region) {
  static constexpr const char* kPitches[][2] = {{"buffer_row_pitch", "buffer_slice_pitch"},
                                                {"host_row_pitch", "host_slice_pitch"},
                                                {"src_row_pitch", "src_slice_pitch"},
                                                {"dst_row_pitch", "dst_slice_pitch"},
                                                {"row_pitch", "slice_pitch"},
                                                {"input_row_pitch", "input_slice_pitch"}};
  auto* image = call.Get<cl_mem>("image");
  for (const auto& [row_name, slice_name] : kPitches) {
    const auto row = call.Get<size_t>(row_name);
    const auto slice = call.Get<size_t>(slice_name);
    if (row == 0 && slice == 0) continue;
    const uint64_t least_row = Product(
        region[0],
        image != nullptr ? Ask<size_t>(below.clGetImageInfo, image, CL_IMAGE_ELEMENT_SIZE) : 1);
    if (row != 0 && row < least_row) {
      return {Rule::kPitch, CL_INVALID_VALUE,
              Format("{} is {}, and a row of the region has {} bytes", {row_name, row, least_row})};
    }
    // In an array of one-dimensional images, region[1] counts slices and not rows.
    const uint64_t least_slice =
        Product(image == nullptr || region[2] > 1 ? region[1] : 1, row != 0 ? row : least_row);
    if (slice != 0 && slice < least_slice) {
      return {Rule::kPitch, CL_INVALID_VALUE,
              Format("{} is {}, and a slice of the region takes {} bytes",
                     {slice_name, slice, least_slice})};
    }
  }
  return {};
}

void ExplainHostAccess(const CheckedCall& call, Explanations& found) {
  const Object* memory = call->Has("ptr") || call->Has("map_flags") ? call.ObjectAt(1) : nullptr;
  if (memory == nullptr || memory->kind != ObjectKind::kMemory) return;
  const auto map_flags = call.Get<cl_map_flags>("map_flags");
  const bool reads = call->Has("blocking_read") || (map_flags & CL_MAP_READ) != 0;
  const bool writes = call->Has("blocking_write") || (map_flags & ~cl_map_flags{CL_MAP_READ}) != 0;
  const cl_mem_flags forbidding_flags =
      memory->state.memory.flags & (CL_MEM_HOST_NO_ACCESS | (reads ? CL_MEM_HOST_WRITE_ONLY : 0) |
                                    (writes ? CL_MEM_HOST_READ_ONLY : 0));
  if (forbidding_flags == 0) return;
  found
      .Add(Rule::kHostAccess, CL_INVALID_OPERATION,
           Format("the {} was created with {}",
                  {memory->noun, Constant("cl_mem_flags", forbidding_flags)}))
      .notes.Add(memory->created_at, "it was created here");
}

void ExplainFill(const CheckedCall& call, Explanations& found) {
  constexpr size_t kLargestPattern = 128;
  const auto pattern = call.Get<size_t>("pattern_size");
  if (pattern == 0 || !std::has_single_bit(pattern) || pattern > kLargestPattern) {
    found.Add(Rule::kMisaligned, CL_INVALID_VALUE,
              Format("pattern_size is {}, and must be a power of two up to {}",
                     {pattern, kLargestPattern}));
    return;
  }
  for (const char* name : {"offset", "size"}) {
    if (call.Get<size_t>(name) % pattern == 0) continue;
    found.Add(Rule::kMisaligned, CL_INVALID_VALUE,
              Format("{} is {}, and must be a multiple of pattern_size, {}",
                     {name, call.Get<size_t>(name), pattern}));
  }
}

void ExplainUnmap(const CheckedCall& call, Explanations& found) {
  const Object* memory = call.ObjectFor("memobj");
  if (memory == nullptr || call->error() != CL_INVALID_VALUE) return;
  const auto pointer = call.Get<uint64_t>("mapped_ptr");
  const Locked locked(objects_lock);
  const Mapping* mapping = memory->state.memory.mappings;
  Finding& finding = found.Add(
      Rule::kNotMapped, CL_INVALID_VALUE,
      mapping == nullptr
          ? Format("this {} is not mapped. It may have been unmapped already", {memory->noun})
          : Format("mapped_ptr, {}, is not a pointer that mapping this {} has returned",
                   {Hex(pointer), memory->noun}));
  if (mapping != nullptr)
    finding.notes.Add(mapping->call_site,
                      Format("it was mapped here, at {}", {Hex(trace::BitsOf(mapping->pointer))}));
}

void ExplainOverlap(const CheckedCall& call, Explanations& found) {
  if (call->error() != CL_MEM_COPY_OVERLAP) return;
  Text message("the source and the destination overlap");
  if (call->slot() == SLOT_OF(clEnqueueCopyBuffer)) {
    message.AppendFormat(
        ": src_offset is {}, dst_offset is {} and size is {}",
        {call.Get<size_t>("src_offset"), call.Get<size_t>("dst_offset"), call.Get<size_t>("size")});
  }
  found.Add(Rule::kOverlappingCopy, CL_MEM_COPY_OVERLAP, std::move(message));
}

}  // namespace

void CheckBufferRanges(const CheckedCall& call, Explanations& found) {
  for (const BufferParameters& names : kBuffers) {
    const Object* buffer = call.ObjectFor(names.buffer);
    if (buffer == nullptr || buffer->state.memory.size == 0) continue;
    const size_t size = buffer->state.memory.size;
    const ByteRange range = RangeOf(call, names);
    if (Sum(range.start, range.size) <= size) continue;
    found
        .Add(Rule::kOutOfRange, CL_INVALID_VALUE,
             Format(
                 "{} bytes from offset {} go past the end of {}, which has {} bytes",
                 {range.size, range.start, &names == kBuffers ? "the buffer" : names.buffer, size}))
        .notes.Add(buffer->created_at, "it was created here");
  }
}

Finding CheckMemoryTypes(const CheckedCall& call) {
  const trace::Function& function = call->function();
  for (size_t index = 0; index < function.parameter_count; ++index) {
    const Object* object = call.ObjectAt(index);
    const std::string_view name = function.parameters[index].name;
    if (object == nullptr || object->kind != ObjectKind::kMemory) continue;
    if (!EndsWith(name, object->state.memory.is_buffer ? "image" : "buffer")) continue;
    Finding finding = {Rule::kWrongObjectType, CL_INVALID_MEM_OBJECT,
                       Format("the argument `{}` is {}", {name, WithArticle(object->noun)})};
    finding.notes.Add(object->created_at, "it was created here");
    return finding;
  }
  return {};
}

Finding CheckRegion(const CheckedCall& call) {
  const auto* region = ReadArgument<size_t>(call, "region", 3);
  if (region == nullptr) return {};
  if (std::count(region, region + 3, 0U) != 0) {
    return {Rule::kOutOfRange, CL_INVALID_VALUE,
            Format("region is {}. A dimension that is not used must be 1, and not 0",
                   {Sizes(region, 3)})};
  }
  return CheckPitches(call, region);
}

void ExplainTransfers(const CheckedCall& call, Explanations& found) {
  CheckBufferRanges(call, found);
  if (!call->function().enqueues_command) return;
  for (const char* name :
       {"ptr", "pattern", "fill_color", "region", "origin", "src_origin", "dst_origin",
        "buffer_origin", "host_origin", "src_ptr", "dst_ptr", "svm_ptr"}) {
    if (call->Has(name) && call.Get<void*>(name) == nullptr)
      found.Add(Rule::kMissingValue, CL_INVALID_VALUE, Format("{} is NULL", {name}));
  }
  if (call->Has("size") && call.Get<size_t>("size") == 0 && call->error() == CL_INVALID_VALUE)
    found.Add(Rule::kMissingValue, CL_INVALID_VALUE, Text("size is 0"));
  if (Finding finding = CheckRegion(call)) found.Add(std::move(finding));
  const auto map_flags = call.Get<cl_map_flags>("map_flags");
  if ((map_flags & CL_MAP_WRITE_INVALIDATE_REGION) != 0 &&
      (map_flags & (CL_MAP_READ | CL_MAP_WRITE)) != 0) {
    found.Add(Rule::kMemoryFlags, CL_INVALID_VALUE,
              Format("map_flags has {}, which exclude each other",
                     {Constant("cl_map_flags", map_flags)}));
  }
  if (call->Has("pattern_size")) ExplainFill(call, found);
  ExplainHostAccess(call, found);
  ExplainUnmap(call, found);
  ExplainOverlap(call, found);
}

}  // namespace switchyard::check
