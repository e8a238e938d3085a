// Building, compiling and linking programs. Each finishes before its call returns.

#include "testing/fake_driver/build_options.h"
#include "testing/fake_driver/call.h"
#include "testing/fake_driver/callbacks.h"
#include "testing/fake_driver/platforms.h"
#include "testing/fake_driver/programs.h"
#include "testing/fake_driver/reply.h"

namespace switchyard::fake {
namespace {

using Origin = Program::Origin;
using BuildCallback = void CL_CALLBACK(cl_program, void*);

// The arguments that clBuildProgram, clCompileProgram and clLinkProgram share.
struct Request {
  bool IsWellFormed() const {
    return (device_count == 0) == (devices == nullptr) &&
           (notify != nullptr || user_data == nullptr);
  }
  bool IsFor(const Build& build) const {
    return devices == nullptr || std::count(devices, devices + device_count, build.device) != 0;
  }

  cl_uint device_count;
  const cl_device_id* devices;
  const char* options;
  BuildCallback* notify;
  void* user_data;
};

cl_int CheckRebuild(cl_program program, const Request& request) {
  if (!request.IsWellFormed()) return CL_INVALID_VALUE;
  for (cl_device_id device : std::span(request.devices, request.device_count)) {
    if (program->BuildFor(device) == nullptr) return CL_INVALID_DEVICE;
  }
  const bool needs_compiler = program->origin == Origin::kSource || program->origin == Origin::kIl;
  if (program->kernel_objects != 0 || (!needs_compiler && program->origin != Origin::kBinary))
    return CL_INVALID_OPERATION;
  for (const Build& build : program->builds) {
    if (needs_compiler && request.IsFor(build) &&
        !Supports(build.device, CL_DEVICE_COMPILER_AVAILABLE)) {
      return CL_COMPILER_NOT_AVAILABLE;
    }
  }
  return CL_SUCCESS;
}

// Gives `build` its code, and a log if there are errors. False if memory ran out.
bool Translate(const Program& program, std::span<const Header> headers, Build& build) {
  if (program.origin == Origin::kIl) build.code.is_incomplete = true;
  if (program.origin != Origin::kSource) return true;
  const Text predefined = PredefinedMacros(build.device, build.options);
  Preprocessed result = Preprocess(predefined, program.source, headers);
  build.code = std::move(result.code);
  build.log = std::move(result.errors);
  return !predefined.failed() && !result.ran_out_of_memory;
}

// Makes a binary of `type` for each requested device. `error_code` is what this kind of build
// returns for errors in the program.
cl_int RunBuilds(cl_program program, const Request& request, std::span<const Header> headers,
                 cl_program_binary_type type, cl_int error_code) {
  const Failure* failure = FindFailure(Failure::Stage::kBuild, program->source);
  cl_int result = CL_SUCCESS;
  for (Build& build : program->builds) {
    if (!request.IsFor(build)) continue;
    build.status = CL_BUILD_ERROR;
    if (program->origin != Origin::kBinary) build.type = CL_PROGRAM_BINARY_TYPE_NONE;
    build.options = Text(request.options != nullptr ? request.options : "");
    build.log = Text(failure != nullptr ? failure->log : "");
    if (failure == nullptr && !Translate(*program, headers, build)) return CL_OUT_OF_HOST_MEMORY;
    if (failure != nullptr || !build.log.empty()) {
      result = failure != nullptr ? failure->error : error_code;
    } else if (!build.Succeed(type)) {
      return CL_OUT_OF_HOST_MEMORY;
    }
  }
  if (request.notify != nullptr) {
    Callback* callback = NewCallback(request.notify, request.user_data);
    if (callback == nullptr) return CL_OUT_OF_HOST_MEMORY;
    Schedule(callback, program);
  }
  return result;
}

cl_int CL_API_CALL BuildProgram(cl_program program, cl_uint count, const cl_device_id* devices,
                                const char* options, BuildCallback* notify, void* user_data) {
  const Request request = {count, devices, options, notify, user_data};
  if (cl_int error = CheckRebuild(program, request)) return error;
  return RunBuilds(program, request, {}, CL_PROGRAM_BINARY_TYPE_EXECUTABLE,
                   CL_BUILD_PROGRAM_FAILURE);
}

cl_int CL_API_CALL Compile(cl_program program, cl_uint count, const cl_device_id* devices,
                           const char* options, cl_uint header_count, const cl_program* programs,
                           const char** names, BuildCallback* notify, void* user_data) {
  const Request request = {count, devices, options, notify, user_data};
  if (cl_int error = CheckRebuild(program, request)) return error;
  if (program->origin == Origin::kBinary) return CL_INVALID_OPERATION;
  if (header_count != 0 && (programs == nullptr || names == nullptr)) return CL_INVALID_VALUE;
  Vector<Header> headers;
  for (cl_uint index = 0; index < header_count; ++index) {
    if (!IsValid(programs[index])) return CL_INVALID_PROGRAM;
    if (names[index] == nullptr) return CL_INVALID_VALUE;
    if (!headers.Append({names[index], programs[index]->source})) return CL_OUT_OF_HOST_MEMORY;
  }
  return RunBuilds(program, request, {headers.begin(), headers.size()},
                   CL_PROGRAM_BINARY_TYPE_COMPILED_OBJECT, CL_COMPILE_PROGRAM_FAILURE);
}

cl_int JoinInputs(std::span<const cl_program> inputs, Build& linked) {
  if (!Supports(linked.device, CL_DEVICE_LINKER_AVAILABLE)) return CL_LINKER_NOT_AVAILABLE;
  for (cl_program input : inputs) {
    if (!IsValid(input)) return CL_INVALID_PROGRAM;
    const Build* build = input->BuildFor(linked.device);
    if (build == nullptr || (build->type != CL_PROGRAM_BINARY_TYPE_COMPILED_OBJECT &&
                             build->type != CL_PROGRAM_BINARY_TYPE_LIBRARY)) {
      return CL_INVALID_OPERATION;
    }
    linked.code.tokens.Append(build->code.tokens);
    linked.code.is_incomplete |= build->code.is_incomplete;
  }
  return CL_SUCCESS;
}

cl_program CL_API_CALL Link(cl_context context, cl_uint count, const cl_device_id* devices,
                            const char* options, cl_uint input_count, const cl_program* inputs,
                            BuildCallback* notify, void* user_data, cl_int* errcode_ret) {
  const auto fail = [&](cl_int error) { return Fail<cl_program>(error, errcode_ret); };
  const Request request = {count, devices, options, notify, user_data};
  if (!request.IsWellFormed() || input_count == 0 || inputs == nullptr)
    return fail(CL_INVALID_VALUE);
  Ref<_cl_program> program;
  if (cl_int error = NewProgram(context, Origin::kLink, {devices, count}, program))
    return fail(error);
  for (Build& build : program->builds) {
    if (cl_int error = JoinInputs({inputs, input_count}, build)) return fail(error);
  }
  const bool makes_library = options != nullptr && HasOption(options, "-create-library");
  const cl_int error =
      RunBuilds(program.get(), request, {},
                makes_library ? CL_PROGRAM_BINARY_TYPE_LIBRARY : CL_PROGRAM_BINARY_TYPE_EXECUTABLE,
                CL_LINK_PROGRAM_FAILURE);
  if (errcode_ret != nullptr) *errcode_ret = error;
  // A failed link still returns its program, so that the caller can read the log.
  return error != CL_OUT_OF_HOST_MEMORY ? program.Share() : nullptr;
}

cl_int CL_API_CALL GetBuildInfo(cl_program program, cl_device_id device, cl_program_build_info name,
                                size_t size, void* value, size_t* size_ret) {
  const Build* build = program->BuildFor(device);
  if (build == nullptr) return CL_INVALID_DEVICE;
  const Reply reply = {size, value, size_ret};
  switch (name) {
    case CL_PROGRAM_BUILD_STATUS:
      return reply.Value<cl_build_status>(build->status);
    case CL_PROGRAM_BUILD_OPTIONS:
      return reply.String(build->options);
    case CL_PROGRAM_BUILD_LOG:
      return reply.String(build->log);
    case CL_PROGRAM_BINARY_TYPE:
      return reply.Value<cl_program_binary_type>(build->type);
    case CL_PROGRAM_BUILD_GLOBAL_VARIABLE_TOTAL_SIZE:
      return reply.Value<size_t>(0);
    default:
      return CL_INVALID_VALUE;
  }
}

}  // namespace

void AddBuilds(DispatchTable& table) {
  table.clBuildProgram = BuildProgram;
  table.clCompileProgram = Compile;
  table.clLinkProgram = Link;
  table.clGetProgramBuildInfo = GetBuildInfo;
}

}  // namespace switchyard::fake
