// Buffers, images and shared virtual memory.

#include <array>

#include "tests/fake_driver/fixture.h"

namespace switchyard::test {
namespace {

using Buffers = FakeDevice;
using Svm = FakeDevice;
using Triple = std::array<size_t, 3>;

constexpr size_t kCorner[] = {0, 0, 0};

TEST_F(Buffers, KeepTheBytesThatAreWrittenCopiedAndFilled) {
  cl_mem source = MakeBuffer(Counting(8));
  cl_mem target = Keep(clCreateBuffer(context_, 0, 12, nullptr, nullptr), clReleaseMemObject);
  EXPECT_OK(clEnqueueWriteBuffer(queue_, source, CL_FALSE, 1, 1, "\x09", NO_EVENTS));
  EXPECT_OK(clEnqueueCopyBuffer(queue_, source, target, 1, 0, 3, NO_EVENTS));
  EXPECT_OK(clEnqueueFillBuffer(queue_, target, "\5\6", 2, 4, 6, NO_EVENTS));
  EXPECT_THAT(Read(target), ElementsAre(9, 2, 3, 0, 5, 6, 5, 6, 5, 6, 0, 0));
}

TEST_F(Buffers, RefuseRangesThatAreOutsideOrOverlap) {
  cl_mem buffer = MakeBuffer(Counting(8));
  char room[16];
  EXPECT_EQ(clEnqueueReadBuffer(queue_, buffer, CL_TRUE, 1, 8, room, NO_EVENTS), CL_INVALID_VALUE);
  EXPECT_EQ(clEnqueueWriteBuffer(queue_, buffer, CL_TRUE, SIZE_MAX, 2, room, NO_EVENTS),
            CL_INVALID_VALUE);
  EXPECT_EQ(clEnqueueCopyBuffer(queue_, buffer, buffer, 0, 3, 4, NO_EVENTS), CL_MEM_COPY_OVERLAP);
  EXPECT_OK(clEnqueueCopyBuffer(queue_, buffer, buffer, 0, 4, 4, NO_EVENTS));
  EXPECT_EQ(clEnqueueFillBuffer(queue_, buffer, room, 3, 0, 6, NO_EVENTS), CL_INVALID_VALUE);
  EXPECT_EQ(clEnqueueFillBuffer(queue_, buffer, room, 4, 2, 4, NO_EVENTS), CL_INVALID_VALUE);
  cl_mem hidden = MakeBuffer({1}, CL_MEM_HOST_WRITE_ONLY);
  EXPECT_EQ(clEnqueueReadBuffer(queue_, hidden, CL_TRUE, 0, 1, room, NO_EVENTS),
            CL_INVALID_OPERATION);
  Use("Fake platform");
  EXPECT_EQ(clEnqueueReadBuffer(queue_, buffer, CL_TRUE, 0, 1, room, NO_EVENTS),
            CL_INVALID_CONTEXT);
  Use("Small");
  EXPECT_EQ(clEnqueueReadBuffer(queue_, buffer, CL_TRUE, 0, 1, room, NO_EVENTS),
            CL_INVALID_MEM_OBJECT);
}

TEST_F(Buffers, ShareTheDevicesMemory) {
  Use("Small");
  EXPECT_EQ(ErrorFrom(clCreateBuffer, context_, 0, 1025, nullptr), CL_INVALID_BUFFER_SIZE);
  EXPECT_EQ(ErrorFrom(clCreateBuffer, context_, 0, 0, nullptr), CL_INVALID_BUFFER_SIZE);
  EXPECT_EQ(ErrorFrom(clCreateBuffer, context_, CL_MEM_USE_HOST_PTR, 1, nullptr),
            CL_INVALID_HOST_PTR);
  for (int count = 0; count < 3; ++count) MakeBuffer(Bytes(1024));
  cl_mem last = clCreateBuffer(context_, 0, 1024, nullptr, nullptr);
  EXPECT_EQ(ErrorFrom(clCreateBuffer, context_, 0, 1, nullptr), CL_MEM_OBJECT_ALLOCATION_FAILURE);
  EXPECT_OK(clReleaseMemObject(last));
  EXPECT_NE(MakeBuffer(Bytes(1024)), nullptr);
}

TEST_F(Buffers, MapTheHostsOwnBytes) {
  Bytes host = Counting(4);
  cl_mem buffer = Keep(clCreateBuffer(context_, CL_MEM_USE_HOST_PTR, 4, host.data(), nullptr),
                       clReleaseMemObject);
  void* mapped =
      clEnqueueMapBuffer(queue_, buffer, CL_TRUE, CL_MAP_WRITE, 2, 2, NO_EVENTS, nullptr);
  ASSERT_EQ(mapped, &host[2]);
  EXPECT_EQ(ValueFrom<cl_uint>(clGetMemObjectInfo, buffer, CL_MEM_MAP_COUNT), 1U);
  host[2] = 9;
  EXPECT_OK(clEnqueueUnmapMemObject(queue_, buffer, mapped, NO_EVENTS));
  EXPECT_EQ(clEnqueueUnmapMemObject(queue_, buffer, mapped, NO_EVENTS), CL_INVALID_VALUE);
  EXPECT_THAT(Read(buffer), ElementsAre(0, 1, 9, 3));
}

TEST_F(Buffers, ASubBufferIsAViewThatKeepsItsParent) {
  Bytes bytes = Counting(256);
  cl_mem parent =
      clCreateBuffer(context_, CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR, 256, bytes.data(), nullptr);
  const auto error_of = [&](cl_mem_flags flags, cl_buffer_region region) {
    return ErrorFrom(clCreateSubBuffer, parent, flags, CL_BUFFER_CREATE_TYPE_REGION, &region);
  };
  EXPECT_EQ(error_of(0, {4, 4}), CL_MISALIGNED_SUB_BUFFER_OFFSET);
  EXPECT_EQ(error_of(0, {128, 129}), CL_INVALID_VALUE);
  EXPECT_EQ(error_of(CL_MEM_WRITE_ONLY, {0, 4}), CL_INVALID_VALUE);
  const cl_buffer_region region = {128, 2};
  cl_mem part = clCreateSubBuffer(parent, 0, CL_BUFFER_CREATE_TYPE_REGION, &region, nullptr);
  EXPECT_OK(clEnqueueWriteBuffer(queue_, parent, CL_TRUE, 129, 1, "\1", NO_EVENTS));

  static std::string order;
  const auto note = [](cl_mem, void* letter) { order += static_cast<char*>(letter); };
  char letters[][2] = {"a", "b"};
  for (char* letter : letters) EXPECT_OK(clSetMemObjectDestructorCallback(parent, note, letter));
  EXPECT_OK(clReleaseMemObject(parent));
  EXPECT_THAT(Read(part), ElementsAre(128, 1));
  EXPECT_EQ(ValueFrom<cl_mem>(clGetMemObjectInfo, part, CL_MEM_ASSOCIATED_MEMOBJECT), parent);
  EXPECT_EQ(order, "");
  EXPECT_OK(clReleaseMemObject(part));
  EXPECT_EQ(order, "ba");
}

TEST_F(Buffers, RectanglesFollowTheirPitches) {
  cl_mem buffer = MakeBuffer(Counting(32));
  const Triple origin = {1, 1, 0};
  const Triple region = {2, 1, 2};
  Bytes host(4);
  const auto read = [&](const Triple& from) {
    return clEnqueueReadBufferRect(queue_, buffer, CL_TRUE, from.data(), kCorner, region.data(), 4,
                                   16, 0, 0, host.data(), NO_EVENTS);
  };
  EXPECT_OK(read(origin));
  EXPECT_THAT(host, ElementsAre(5, 6, 21, 22));
  EXPECT_EQ(read({3, 3, 0}), CL_INVALID_VALUE);
  EXPECT_EQ(read({0, SIZE_MAX / 2 + 1, 0}), CL_INVALID_VALUE);

  cl_mem small = MakeBuffer(Bytes(8));
  EXPECT_OK(clEnqueueWriteBufferRect(queue_, small, CL_TRUE, kCorner, kCorner, region.data(), 4, 4,
                                     0, 0, host.data(), NO_EVENTS));
  const auto copy_to = [&](const Triple& to) {
    return clEnqueueCopyBufferRect(queue_, small, small, kCorner, to.data(), region.data(), 4, 4, 4,
                                   4, NO_EVENTS);
  };
  EXPECT_EQ(copy_to({1, 0, 0}), CL_MEM_COPY_OVERLAP);
  EXPECT_OK(copy_to({2, 0, 0}));
  EXPECT_THAT(Read(small), ElementsAre(5, 6, 5, 6, 21, 22, 21, 22));
}

TEST_F(Buffers, ThereIsNoLimitOnTheirNumber) {
  std::vector<cl_mem> buffers(50'000);
  for (cl_mem& buffer : buffers) buffer = clCreateBuffer(context_, 0, 1, nullptr, nullptr);
  for (cl_mem buffer : buffers) ASSERT_EQ(clReleaseMemObject(buffer), CL_SUCCESS);
}

class Images : public FakeDevice {
 protected:
  cl_mem MakeImage(cl_image_format format, cl_image_desc shape, Bytes bytes = {}) {
    return Keep(clCreateImage(context_, bytes.empty() ? 0 : CL_MEM_COPY_HOST_PTR, &format, &shape,
                              bytes.empty() ? nullptr : bytes.data(), nullptr),
                clReleaseMemObject);
  }

  Bytes ReadPixels(cl_mem image, Triple origin, Triple region) {
    Bytes bytes(region[0] * region[1] * region[2] *
                ValueFrom<size_t>(clGetImageInfo, image, CL_IMAGE_ELEMENT_SIZE));
    EXPECT_OK(clEnqueueReadImage(queue_, image, CL_TRUE, origin.data(), region.data(), 0, 0,
                                 bytes.data(), NO_EVENTS));
    return bytes;
  }

  static constexpr cl_image_format kGray = {CL_R, CL_UNSIGNED_INT8};
};

TEST_F(Images, KeepTheirPixels) {
  cl_mem volume = MakeImage(kGray, {CL_MEM_OBJECT_IMAGE3D, 2, 2, 2, 0, 4, 12}, Counting(24));
  EXPECT_THAT(ReadPixels(volume, {1, 0, 0}, {1, 2, 2}), ElementsAre(1, 5, 13, 17));
  cl_mem rows = MakeImage(kGray, {CL_MEM_OBJECT_IMAGE1D_ARRAY, 2, 0, 0, 2, 0, 4}, Counting(8));
  EXPECT_THAT(ReadPixels(rows, {0, 0, 0}, {2, 2, 1}), ElementsAre(0, 1, 4, 5));
  EXPECT_EQ(ValueFrom<size_t>(clGetImageInfo, rows, CL_IMAGE_ARRAY_SIZE), 2U);
  EXPECT_EQ(ValueFrom<size_t>(clGetImageInfo, rows, CL_IMAGE_HEIGHT), 0U);

  cl_mem flat = MakeImage(kGray, {CL_MEM_OBJECT_IMAGE2D, 2, 2});
  const Triple back = {0, 0, 1};
  const Triple slice = {2, 2, 1};
  const Triple pixel = {1, 1, 1};
  EXPECT_OK(
      clEnqueueCopyImage(queue_, volume, flat, back.data(), kCorner, slice.data(), NO_EVENTS));
  EXPECT_OK(
      clEnqueueWriteImage(queue_, flat, CL_TRUE, kCorner, pixel.data(), 0, 0, "\7", NO_EVENTS));
  cl_mem buffer = MakeBuffer(Bytes(5));
  EXPECT_OK(clEnqueueCopyImageToBuffer(queue_, flat, buffer, kCorner, slice.data(), 1, NO_EVENTS));
  EXPECT_THAT(Read(buffer), ElementsAre(0, 7, 13, 16, 17));
  EXPECT_OK(clEnqueueCopyBufferToImage(queue_, buffer, flat, 0, kCorner, slice.data(), NO_EVENTS));
  size_t pitch = 0;
  const auto* mapped =
      static_cast<cl_uchar*>(clEnqueueMapImage(queue_, flat, CL_TRUE, CL_MAP_READ, kCorner,
                                               slice.data(), &pitch, nullptr, NO_EVENTS, nullptr));
  EXPECT_EQ(mapped[pitch + 1], 16);
  EXPECT_EQ(clEnqueueCopyImage(queue_, flat, volume, back.data(), kCorner, pixel.data(), NO_EVENTS),
            CL_INVALID_VALUE);

  cl_image_desc view = {CL_MEM_OBJECT_IMAGE1D_BUFFER, 5};
  view.buffer = buffer;
  EXPECT_THAT(ReadPixels(MakeImage(kGray, view), {3, 0, 0}, {2, 1, 1}), ElementsAre(16, 17));
}

TEST_F(Images, AFillConvertsItsColor) {
  const auto filled = [&](cl_image_format format, const auto& color) {
    cl_mem image = MakeImage(format, {CL_MEM_OBJECT_IMAGE1D, 2});
    const Triple all = {2, 1, 1};
    EXPECT_OK(clEnqueueFillImage(queue_, image, color.data(), kCorner, all.data(), NO_EVENTS));
    return ReadPixels(image, {1, 0, 0}, {1, 1, 1});
  };
  const std::array<float, 4> color = {1, 0.5, -1, 2};
  EXPECT_THAT(filled({CL_BGRA, CL_UNORM_INT8}, color), ElementsAre(0, 128, 255, 255));
  EXPECT_THAT(filled({CL_RGBA, CL_SNORM_INT8}, color), ElementsAre(127, 64, 0x81, 127));
  EXPECT_THAT(filled({CL_RG, CL_HALF_FLOAT}, color), ElementsAre(0, 0x3C, 0, 0x38));
  EXPECT_THAT(filled({CL_RG, CL_SIGNED_INT8}, std::array{-300, 5, 0, 0}), ElementsAre(0x80, 5));
}

TEST_F(Images, FollowTheDevicesLimits) {
  const auto error_of = [&](cl_image_format format, size_t width) {
    return ErrorFrom(clCreateImage2D, context_, 0, &format, width, 1, 0, nullptr);
  };
  EXPECT_EQ(error_of(kGray, 16385), CL_INVALID_IMAGE_SIZE);
  EXPECT_EQ(error_of({CL_RGB, CL_UNORM_SHORT_565}, 1), CL_IMAGE_FORMAT_NOT_SUPPORTED);
  const cl_sampler_properties linear[] = {CL_SAMPLER_FILTER_MODE, CL_FILTER_LINEAR, 0};
  cl_sampler sampler =
      Keep(clCreateSamplerWithProperties(context_, linear, nullptr), clReleaseSampler);
  EXPECT_EQ(ValueFrom<cl_int>(clGetSamplerInfo, sampler, CL_SAMPLER_FILTER_MODE), CL_FILTER_LINEAR);
  Use("Small");
  EXPECT_EQ(error_of(kGray, 1), CL_INVALID_OPERATION);
  EXPECT_EQ(ErrorFrom(clCreateSampler, context_, CL_TRUE, CL_ADDRESS_NONE, CL_FILTER_LINEAR),
            CL_INVALID_OPERATION);
  cl_uint count = 1;
  EXPECT_OK(clGetSupportedImageFormats(context_, 0, CL_MEM_OBJECT_IMAGE2D, 0, nullptr, &count));
  EXPECT_EQ(count, 0U);
}

TEST_F(Svm, WorksOnlyWhereTheDescriptionHasIt) {
  char host[4] = {};
  EXPECT_EQ(clSVMAlloc(context_, 0, 4, 0), nullptr);
  EXPECT_EQ(clEnqueueSVMMemcpy(queue_, CL_TRUE, host, "abc", 4, NO_EVENTS), CL_INVALID_OPERATION);
  Use("Mixed", 2);
  EXPECT_EQ(clSVMAlloc(context_, CL_MEM_SVM_FINE_GRAIN_BUFFER | CL_MEM_SVM_ATOMICS, 4, 0), nullptr);
  void* shared = clSVMAlloc(context_, CL_MEM_SVM_FINE_GRAIN_BUFFER, 4, 4096);
  ASSERT_NE(shared, nullptr);
  EXPECT_EQ(reinterpret_cast<uintptr_t>(shared) % 4096, 0U);
  EXPECT_OK(clEnqueueSVMMemFill(queue_, shared, "x", 1, 3, NO_EVENTS));
  EXPECT_OK(clEnqueueSVMMemcpy(queue_, CL_TRUE, host, shared, 4, NO_EVENTS));
  EXPECT_STREQ(host, "xxx");
  EXPECT_OK(clSetKernelArgSVMPointer(MakeKernel("kernel void k(global int* a) {}"), 0, shared));

  cl_mem view =
      Keep(clCreateBuffer(context_, CL_MEM_USE_HOST_PTR, 4, shared, nullptr), clReleaseMemObject);
  EXPECT_TRUE(ValueFrom<cl_bool>(clGetMemObjectInfo, view, CL_MEM_USES_SVM_POINTER));
  EXPECT_OK(clEnqueueSVMFree(queue_, 1, &shared, nullptr, nullptr, NO_EVENTS));
  EXPECT_FALSE(ValueFrom<cl_bool>(clGetMemObjectInfo, view, CL_MEM_USES_SVM_POINTER));
}

}  // namespace
}  // namespace switchyard::test
