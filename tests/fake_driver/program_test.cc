// Programs, the kernels that are found in them, and the checks of a launch.

#include "tests/fake_driver/fixture.h"

namespace switchyard::test {
namespace {

class Programs : public FakeDevice {
 protected:
  static std::string NamesIn(cl_program program) {
    return TextFrom(clGetProgramInfo, program, CL_PROGRAM_KERNEL_NAMES);
  }

  std::string KernelsOf(const char* source, const char* options = nullptr) {
    cl_program program = MakeProgram(source);
    EXPECT_OK(Build(program, options));
    return NamesIn(program);
  }

  cl_program FromBinary(const Bytes& binary, cl_int* error) {
    const size_t size = binary.size();
    const cl_uchar* bytes = binary.data();
    return clCreateProgramWithBinary(context_, 1, &device_, &size, &bytes, nullptr, error);
  }

  cl_int Launch(cl_kernel kernel, std::vector<size_t> global, std::vector<size_t> local = {}) {
    return clEnqueueNDRangeKernel(queue_, kernel, global.size(), nullptr, global.data(),
                                  local.empty() ? nullptr : local.data(), NO_EVENTS);
  }
};

TEST_F(Programs, OnlyDefinitionsOfKernelsCount) {
  EXPECT_EQ(KernelsOf(R"(
      // kernel void in_comment() {} don't
      /* kernel void in_block() {} */
      constant char text[] = "kernel void in_string() { /*";
      typedef struct { int kernel_size; } Options;
      kernel void declared(int a);
      float helper(float x) { if (x) { return '}'; } return x; }
      __kernel __attribute__((vec_type_hint(float4))) void
      first(void) {}
      void kernel second() {})"),
            "first;second");
}

TEST_F(Programs, MacrosMayMakeKernels) {
  EXPECT_EQ(KernelsOf(R"(
      #define KERNEL __kernel
      #define JOIN(a, b) a##b
      #define NAME(a, b) JOIN(a, b)
      #define MAKE(type, ...) \
        KERNEL void NAME(PREFIX, type)(__VA_ARGS__) { puts(#type); }
      #define ALIAS MAKE
      #define loop loop
      MAKE(int, int a,
           int b)
      ALIAS(float)
      KERNEL void loop() {})",
                      "-cl-mad-enable -D PREFIX=add_"),
            "add_int;add_float;loop");
}

TEST_F(Programs, ConditionsFollowTheOptionsAndTheDevice) {
  const char* source = R"(
      #if defined(WIDE) && (SIZE << 1) + 1 > 0x8u
      kernel void wide() {}
      #elif !defined cl_khr_fp64
      #  error no double precision
      #else
      #  if 0
      kernel void never() {}
      #  elif __OPENCL_C_VERSION__ >= CL_VERSION_2_0 ? 0 : 1
      kernel void old() {}
      #  endif
      kernel void narrow() {}
      #endif)";
  EXPECT_EQ(KernelsOf(source, "-DWIDE -D \"SIZE=2 * 2\""), "wide");
  EXPECT_EQ(KernelsOf(source, "-DWIDE -DSIZE=3"), "old;narrow");
  EXPECT_EQ(KernelsOf(source, "-cl-std=CL3.0"), "narrow");
  Use("Small");
  cl_program program = MakeProgram(source);
  EXPECT_EQ(Build(program), CL_BUILD_PROGRAM_FAILURE);
  EXPECT_EQ(LogOf(program), "error: no double precision\n");
}

TEST_F(Programs, ASourceThatIsCutShortAnywhereStillBuilds) {
  const std::string source =
      "#define F(a, ...) a ## #a \\\n __VA_ARGS__\n#if (1 ? 'a' : -0x1) / 0\n#else\n"
      "kernel __attribute__((reqd_work_group_size(1,1,1))) void k(int a[2]) { F(\"\\\"\", /**/) }\n"
      "#endif\n#endif\n#include \"a\"";
  for (size_t size = 1; size <= source.size(); ++size)
    EXPECT_OK(Build(MakeProgram(source.substr(0, size).c_str()))) << size;
}

TEST_F(Programs, AnUnknownKernelIsRefusedUnlessAnIncludeMayDefineIt) {
  cl_program program = MakeProgram("kernel void a() {} kernel void b() {}");
  EXPECT_EQ(ErrorFrom(clCreateKernel, program, "a"), CL_INVALID_PROGRAM_EXECUTABLE);
  EXPECT_OK(Build(program));
  EXPECT_EQ(ErrorFrom(clCreateKernel, program, "c"), CL_INVALID_KERNEL_NAME);
  cl_kernel kernels[2] = {};
  EXPECT_OK(clCreateKernelsInProgram(program, 2, kernels, nullptr));
  EXPECT_EQ(TextFrom(clGetKernelInfo, kernels[1], CL_KERNEL_FUNCTION_NAME), "b");
  EXPECT_EQ(Build(program), CL_INVALID_OPERATION);
  for (cl_kernel kernel : kernels) EXPECT_OK(clReleaseKernel(kernel));
  int calls = 0;
  const auto count = [](cl_program, void* counter) { ++*static_cast<int*>(counter); };
  EXPECT_OK(clBuildProgram(program, 0, nullptr, nullptr, count, &calls));
  EXPECT_EQ(calls, 1);

  cl_kernel unseen = MakeKernel("#include \"kernels.cl\"\n#ifndef FROM_THERE\n#error\n#endif");
  EXPECT_OK(clSetKernelArg(unseen, 5, sizeof(calls), &calls));
  EXPECT_OK(Launch(unseen, {1}));
}

TEST_F(Programs, ABinaryHasTheKernelsOfItsSource) {
  cl_program program = MakeProgram("kernel void NAME() {}");
  EXPECT_OK(Build(program, "-DNAME=cached"));
  Bytes binary(ValueFrom<size_t>(clGetProgramInfo, program, CL_PROGRAM_BINARY_SIZES));
  cl_uchar* room = binary.data();
  EXPECT_OK(clGetProgramInfo(program, CL_PROGRAM_BINARIES, sizeof(room), &room, nullptr));
  cl_program copy = Keep(FromBinary(binary, nullptr), clReleaseProgram);
  EXPECT_OK(Build(copy));
  EXPECT_EQ(NamesIn(copy), "cached");
  cl_int error = CL_SUCCESS;
  EXPECT_EQ(FromBinary({1, 2, 3}, &error), nullptr);
  EXPECT_EQ(error, CL_INVALID_BINARY);
}

TEST_F(Programs, CompileAndLinkWithHeaders) {
  cl_program header = MakeProgram("#define NAME named");
  const char* header_name = "name.h";
  const cl_program parts[] = {MakeProgram("#include <name.h>\nkernel void NAME() {}"),
                              MakeProgram("kernel void plain() {}")};
  for (cl_program part : parts)
    EXPECT_OK(clCompileProgram(part, 0, nullptr, "", 1, &header, &header_name, nullptr, nullptr));
  cl_program linked = clLinkProgram(context_, 0, nullptr, "", 2, parts, nullptr, nullptr, nullptr);
  EXPECT_EQ(NamesIn(Keep(linked, clReleaseProgram)), "named;plain");
  EXPECT_EQ(ErrorFrom(clCreateKernel, linked, "other"), CL_INVALID_KERNEL_NAME);
}

TEST_F(Programs, ADeviceWithNoCompilerTakesAnyBinaryAndHasItsBuiltInKernels) {
  Use("Mixed", 3);
  EXPECT_EQ(Build(MakeProgram("kernel void k() {}")), CL_COMPILER_NOT_AVAILABLE);
  cl_program bitstream = Keep(FromBinary({1, 2, 3}, nullptr), clReleaseProgram);
  EXPECT_OK(Build(bitstream));
  EXPECT_OK(ErrorFrom(clCreateKernel, bitstream, "anything"));
  EXPECT_EQ(ErrorFrom(clCreateProgramWithBuiltInKernels, context_, 1, &device_, "sort"),
            CL_INVALID_VALUE);
  EXPECT_EQ(NamesIn(clCreateProgramWithBuiltInKernels(context_, 1, &device_, "fft", nullptr)),
            "fft");
}

TEST_F(Programs, ArgumentsAreDescribedAndChecked) {
  cl_kernel kernel = MakeKernel(R"(
      kernel void k(__global const unsigned int* restrict values, local float scratch[],
                    const float3 scale, write_only image2d_t image, Options options) {})");
  ASSERT_EQ(ValueFrom<cl_uint>(clGetKernelInfo, kernel, CL_KERNEL_NUM_ARGS), 5U);
  std::vector<std::string> declarations(5);
  for (cl_uint index = 0; index < 5; ++index) {
    declarations[index] = TextFrom(clGetKernelArgInfo, kernel, index, CL_KERNEL_ARG_TYPE_NAME) +
                          " " + TextFrom(clGetKernelArgInfo, kernel, index, CL_KERNEL_ARG_NAME);
  }
  EXPECT_THAT(declarations, ElementsAre("uint* values", "float* scratch", "float3 scale",
                                        "image2d_t image", "Options options"));
  EXPECT_EQ(ValueFrom<cl_bitfield>(clGetKernelArgInfo, kernel, 0, CL_KERNEL_ARG_TYPE_QUALIFIER),
            cl_bitfield{CL_KERNEL_ARG_TYPE_CONST | CL_KERNEL_ARG_TYPE_RESTRICT});

  cl_mem buffer = MakeBuffer({0});
  const cl_float3 scale = {};
  EXPECT_EQ(clSetKernelArg(kernel, 5, 4, &scale), CL_INVALID_ARG_INDEX);
  EXPECT_EQ(clSetKernelArg(kernel, 0, sizeof(cl_mem), &queue_), CL_INVALID_MEM_OBJECT);
  EXPECT_EQ(clSetKernelArg(kernel, 1, 4, &scale), CL_INVALID_ARG_VALUE);
  EXPECT_EQ(clSetKernelArg(kernel, 2, 12, &scale), CL_INVALID_ARG_SIZE);
  EXPECT_EQ(clSetKernelArg(kernel, 3, sizeof(cl_mem), &buffer), CL_INVALID_MEM_OBJECT);
  EXPECT_OK(clSetKernelArg(kernel, 0, sizeof(cl_mem), &buffer));
  EXPECT_OK(clSetKernelArg(kernel, 2, sizeof(scale), &scale));
  EXPECT_OK(clSetKernelArg(kernel, 4, 7, &scale));
  EXPECT_EQ(Launch(kernel, {1}), CL_INVALID_KERNEL_ARGS);
  EXPECT_OK(clSetKernelArg(kernel, 1, 40, nullptr));
  cl_kernel clone = Keep(clCloneKernel(kernel, nullptr), clReleaseKernel);
  EXPECT_EQ(ValueFrom<cl_ulong>(clGetKernelWorkGroupInfo, clone, nullptr, CL_KERNEL_LOCAL_MEM_SIZE),
            40U);
}

TEST_F(Programs, ALaunchMustFitTheDevice) {
  Use("Small");
  cl_kernel kernel = MakeKernel("kernel void k(local int* scratch) {}");
  EXPECT_OK(clSetKernelArg(kernel, 0, 100, nullptr));
  EXPECT_OK(Launch(kernel, {16, 16}, {8, 8}));
  EXPECT_EQ(Launch(kernel, {16, 16}, {16, 8}), CL_INVALID_WORK_GROUP_SIZE);
  EXPECT_EQ(Launch(kernel, {16}, {5}), CL_INVALID_WORK_GROUP_SIZE);
  EXPECT_EQ(Launch(kernel, {8, 8, 8}, {1, 1, 8}), CL_INVALID_WORK_ITEM_SIZE);
  EXPECT_EQ(Launch(kernel, {1, 1, 1, 1}), CL_INVALID_WORK_DIMENSION);
  EXPECT_EQ(Launch(kernel, {0}), CL_INVALID_GLOBAL_WORK_SIZE);
  EXPECT_OK(clSetKernelArg(kernel, 0, 101, nullptr));
  EXPECT_EQ(Launch(kernel, {16}), CL_OUT_OF_RESOURCES);

  cl_kernel fixed =
      MakeKernel("__attribute__((reqd_work_group_size(2 * N, 1, 1))) kernel void k() {}", "-DN=4");
  EXPECT_THAT(
      ListFrom<size_t>(clGetKernelWorkGroupInfo, fixed, device_, CL_KERNEL_COMPILE_WORK_GROUP_SIZE),
      ElementsAre(8, 1, 1));
  EXPECT_OK(Launch(fixed, {16}, {8}));
  EXPECT_EQ(Launch(fixed, {16}, {4}), CL_INVALID_WORK_GROUP_SIZE);
}

}  // namespace
}  // namespace switchyard::test
