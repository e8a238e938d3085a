#include "testing/fake_driver/programs.h"

#include "loader/base/strings.h"
#include "testing/fake_driver/call.h"
#include "testing/fake_driver/platforms.h"
#include "testing/fake_driver/reply.h"

namespace switchyard::fake {
namespace {

using Origin = Program::Origin;

// A binary consists of this prefix, a digit for the binary's type, a digit for Code::is_incomplete,
// and the tokens.
constexpr std::string_view kBinaryPrefix = "fake OpenCL binary ";

Text BinaryOf(const Build& build) {
  if (build.type == CL_PROGRAM_BINARY_TYPE_NONE) return {};
  return Format("{}{}{}{}",
                {kBinaryPrefix, build.type, build.code.is_incomplete ? 1 : 0, build.code.tokens});
}

cl_int LoadBinary(const unsigned char* bytes, size_t size, Build& build) {
  if (bytes == nullptr || size == 0) return CL_INVALID_VALUE;
  const std::string_view binary(reinterpret_cast<const char*>(bytes), size);
  const std::string_view rest = Tail(binary, kBinaryPrefix.size());
  if (StartsWith(binary, kBinaryPrefix) && rest.find_first_of("124") == 0 && rest.size() >= 2) {
    build.type = rest[0] - '0';
    build.code = {Text(Tail(rest, 2)), rest[1] == '1'};
    return build.code.tokens.failed() ? CL_OUT_OF_HOST_MEMORY : CL_SUCCESS;
  }
  // A device with no compiler, such as an FPGA, gets its binaries from its vendor's tools.
  if (Supports(build.device, CL_DEVICE_COMPILER_AVAILABLE)) return CL_INVALID_BINARY;
  build.type = CL_PROGRAM_BINARY_TYPE_EXECUTABLE;
  build.code.is_incomplete = true;
  return CL_SUCCESS;
}

cl_program Finish(cl_int error, const Ref<_cl_program>& program, cl_int* errcode_ret) {
  if (error == CL_SUCCESS && program->source.failed()) error = CL_OUT_OF_HOST_MEMORY;
  return error == CL_SUCCESS ? program.Share() : Fail<cl_program>(error, errcode_ret);
}

cl_program CL_API_CALL CreateWithSource(cl_context context, cl_uint count, const char** strings,
                                        const size_t* sizes, cl_int* errcode_ret) {
  if (count == 0 || strings == nullptr || std::count(strings, strings + count, nullptr) != 0)
    return Fail<cl_program>(CL_INVALID_VALUE, errcode_ret);
  Ref<_cl_program> program;
  const cl_int error = NewProgram(context, Origin::kSource, {}, program);
  for (cl_uint index = 0; error == CL_SUCCESS && index < count; ++index) {
    const bool has_size = sizes != nullptr && sizes[index] != 0;
    std::string_view text(strings[index], has_size ? sizes[index] : std::strlen(strings[index]));
    // Many programs include the terminating NUL in the length.
    program->source.Append(TakeUntil(text, '\0'));
  }
  return Finish(error, program, errcode_ret);
}

cl_program CL_API_CALL CreateWithIl(cl_context context, const void* il, size_t size,
                                    cl_int* errcode_ret) {
  const auto takes_il = [](cl_device_id device) {
    return *StringOf(device, CL_DEVICE_IL_VERSION) != '\0';
  };
  if (std::ranges::none_of(context->devices, takes_il))
    return Fail<cl_program>(CL_INVALID_OPERATION, errcode_ret);
  if (il == nullptr || size == 0) return Fail<cl_program>(CL_INVALID_VALUE, errcode_ret);
  Ref<_cl_program> program;
  const cl_int error = NewProgram(context, Origin::kIl, {}, program);
  if (error == CL_SUCCESS) program->source.Append({static_cast<const char*>(il), size});
  return Finish(error, program, errcode_ret);
}

cl_program CL_API_CALL CreateWithBinary(cl_context context, cl_uint count,
                                        const cl_device_id* devices, const size_t* sizes,
                                        const unsigned char** binaries, cl_int* statuses,
                                        cl_int* errcode_ret) {
  if (count == 0 || devices == nullptr || sizes == nullptr || binaries == nullptr)
    return Fail<cl_program>(CL_INVALID_VALUE, errcode_ret);
  Ref<_cl_program> program;
  cl_int error = NewProgram(context, Origin::kBinary, {devices, count}, program);
  if (error != CL_SUCCESS) return Fail<cl_program>(error, errcode_ret);
  for (cl_uint index = 0; index < count; ++index) {
    const cl_int status = LoadBinary(binaries[index], sizes[index], program->builds[index]);
    if (statuses != nullptr) statuses[index] = status;
    if (error == CL_SUCCESS) error = status;
  }
  return Finish(error, program, errcode_ret);
}

bool HasBuiltInKernel(cl_device_id device, std::string_view wanted) {
  std::string_view list = StringOf(device, CL_DEVICE_BUILT_IN_KERNELS);
  for (std::string_view name; TakeItem(list, ';', name);) {
    if (name == wanted) return true;
  }
  return false;
}

cl_int AddBuiltInKernels(std::string_view names, Build& build) {
  build.code.is_incomplete = true;
  for (std::string_view name; TakeItem(names, ';', name);) {
    if (!HasBuiltInKernel(build.device, name)) return CL_INVALID_VALUE;
    build.code.tokens.AppendFormat("kernel void {}() { } ", {name});
  }
  return build.Succeed(CL_PROGRAM_BINARY_TYPE_EXECUTABLE) ? CL_SUCCESS : CL_OUT_OF_HOST_MEMORY;
}

cl_program CL_API_CALL CreateWithBuiltInKernels(cl_context context, cl_uint count,
                                                const cl_device_id* devices, const char* names,
                                                cl_int* errcode_ret) {
  if (count == 0 || devices == nullptr || names == nullptr || !HasItems(names, ';'))
    return Fail<cl_program>(CL_INVALID_VALUE, errcode_ret);
  Ref<_cl_program> program;
  cl_int error = NewProgram(context, Origin::kBuiltIn, {devices, count}, program);
  for (cl_uint index = 0; error == CL_SUCCESS && index < count; ++index)
    error = AddBuiltInKernels(names, program->builds[index]);
  return Finish(error, program, errcode_ret);
}

// Answers with a list that has one item for each of the program's devices.
// `write(build, item)` gives false if memory ran out.
template <typename Item, typename Write>
cl_int ReplyForEachDevice(const Program& program, const Reply& reply, Write write) {
  const size_t size = program.builds.size() * sizeof(Item);
  if (reply.value != nullptr) {
    if (reply.size < size) return CL_INVALID_VALUE;
    auto* item = static_cast<Item*>(reply.value);
    for (const Build& build : program.builds) {
      if (!write(build, *item++)) return CL_OUT_OF_HOST_MEMORY;
    }
  }
  if (reply.size_ret != nullptr) *reply.size_ret = size;
  return CL_SUCCESS;
}

cl_int ReplyAboutExecutable(const Program& program, cl_program_info name, const Reply& reply) {
  const Build* build = program.FirstExecutable();
  if (build == nullptr) return CL_INVALID_PROGRAM_EXECUTABLE;
  if (name == CL_PROGRAM_NUM_KERNELS) return reply.Value<size_t>(build->kernels.size());
  if (name != CL_PROGRAM_KERNEL_NAMES) return reply.Value<cl_bool>(CL_FALSE);
  Text names;
  for (const Signature& kernel : build->kernels)
    names.AppendFormat("{}{}", {names.empty() ? "" : ";", kernel.name});
  return names.failed() ? CL_OUT_OF_HOST_MEMORY : reply.String(names);
}

cl_int CL_API_CALL GetProgramInfo(cl_program program, cl_program_info name, size_t size,
                                  void* value, size_t* size_ret) {
  const Reply reply = {size, value, size_ret};
  const std::string_view source = program->source;
  switch (name) {
    case CL_PROGRAM_REFERENCE_COUNT:
      return reply.Value<cl_uint>(program->ReferenceCount());
    case CL_PROGRAM_CONTEXT:
      return reply.Value<cl_context>(program->context.get());
    case CL_PROGRAM_NUM_DEVICES:
      return reply.Value<cl_uint>(program->builds.size());
    case CL_PROGRAM_DEVICES:
      return ReplyForEachDevice<cl_device_id>(*program, reply, [](auto& build, auto& device) {
        device = build.device;
        return true;
      });
    case CL_PROGRAM_SOURCE:
      return reply.String(program->origin == Origin::kSource ? source : "");
    case CL_PROGRAM_IL:
      return reply.Bytes(source.data(), program->origin == Origin::kIl ? source.size() : 0);
    case CL_PROGRAM_BINARY_SIZES:
      return ReplyForEachDevice<size_t>(*program, reply, [](auto& build, auto& binary_size) {
        const Text binary = BinaryOf(build);
        binary_size = binary.size();
        return !binary.failed();
      });
    case CL_PROGRAM_BINARIES:
      return ReplyForEachDevice<char*>(*program, reply, [](auto& build, char* room) {
        const Text binary = BinaryOf(build);
        if (room != nullptr) std::ranges::copy(binary.view(), room);
        return !binary.failed();
      });
    case CL_PROGRAM_NUM_KERNELS:
    case CL_PROGRAM_KERNEL_NAMES:
    case CL_PROGRAM_SCOPE_GLOBAL_CTORS_PRESENT:
    case CL_PROGRAM_SCOPE_GLOBAL_DTORS_PRESENT:
      return ReplyAboutExecutable(*program, name, reply);
    default:
      return CL_INVALID_VALUE;
  }
}

cl_int CL_API_CALL SetSpecializationConstant(cl_program program, cl_uint /*id*/, size_t size,
                                             const void* value) {
  if (program->origin != Origin::kIl) return CL_INVALID_PROGRAM;
  return size != 0 && value != nullptr ? CL_SUCCESS : CL_INVALID_VALUE;
}

}  // namespace

const Signature* Build::FindKernel(std::string_view name) const {
  const Signature* kernel = std::ranges::find(kernels, name, &Signature::name);
  return kernel != kernels.end() ? kernel : nullptr;
}

bool Build::Succeed(cl_program_binary_type new_type) {
  kernels = {};
  if (code.tokens.failed() || !FindKernels(code.tokens, kernels)) return false;
  status = CL_BUILD_SUCCESS;
  type = new_type;
  return true;
}

Build* Program::BuildFor(cl_device_id device) {
  Build* build = std::ranges::find(builds, device, &Build::device);
  return build != builds.end() ? build : nullptr;
}

const Build* Program::FirstExecutable() const {
  const Build* build = std::ranges::find_if(builds, &Build::IsExecutable);
  return build != builds.end() ? build : nullptr;
}

cl_int NewProgram(cl_context context, Origin origin, std::span<const cl_device_id> devices,
                  Ref<_cl_program>& program) {
  program = CreateIn<_cl_program>(context);
  if (!program) return CL_OUT_OF_HOST_MEMORY;
  program->origin = origin;
  if (devices.empty()) devices = {context->devices.begin(), context->devices.size()};
  for (cl_device_id device : devices) {
    if (!context->Has(device)) return CL_INVALID_DEVICE;
    if (!program->builds.Append({device})) return CL_OUT_OF_HOST_MEMORY;
  }
  return CL_SUCCESS;
}

void AddPrograms(DispatchTable& table) {
  table.clCreateProgramWithSource = CreateWithSource;
  table.clCreateProgramWithIL = CreateWithIl;
  table.clCreateProgramWithBinary = CreateWithBinary;
  table.clCreateProgramWithBuiltInKernels = CreateWithBuiltInKernels;
  table.clRetainProgram = RetainObject;
  table.clReleaseProgram = ReleaseObject;
  table.clGetProgramInfo = GetProgramInfo;
  table.clSetProgramSpecializationConstant = SetSpecializationConstant;
}

}  // namespace switchyard::fake
