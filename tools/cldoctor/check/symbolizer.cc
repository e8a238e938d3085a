// Runs llvm-symbolizer or addr2line on batches of addresses, caches the results, and drops the
// frames that are not the program's own code.

#include "tools/cldoctor/check/symbolizer.h"

#include <cstring>
#include <set>

#include "loader/os/conventions.h"
#include "tools/cldoctor/system/child.h"
#include "tools/cldoctor/system/files.h"
#include "tools/cldoctor/system/host.h"
#include "tools/trace/names/functions.h"

namespace switchyard::doctor {
namespace {

// Debian installs the tool with a version in its name, such as llvm-symbolizer-19.
std::string FindLlvmSymbolizer() {
  constexpr int kNewestVersion = 30;
  constexpr int kOldestVersion = 11;
  std::string path = VariableOrEmpty("LLVM_SYMBOLIZER_PATH");
  if (path.empty()) path = FindProgram("llvm-symbolizer");
  for (int version = kNewestVersion; path.empty() && version >= kOldestVersion; --version)
    path = FindProgram(fmt::format("llvm-symbolizer-{}", version));
  return path;
}

// With these options, each tool prints an address, and then a function and a FILE:LINE for each
// frame at that address.
std::vector<Strings> FindTools() {
  std::vector<Strings> tools;
  if (const std::string llvm = FindLlvmSymbolizer(); !llvm.empty())
    tools.push_back({llvm, "--output-style=GNU", "-a", "-i", "-C", "-e"});
  if (const std::string gnu = FindProgram("addr2line"); !gnu.empty())
    tools.push_back({gnu, "-a", "-f", "-i", "-C", "-e"});
  return tools;
}

// The address that a PE file was linked for. Both tools expect it to be added to each offset. Zero
// for any other type of file.
uint64_t ImageBaseOf(const std::string& module) {
  constexpr size_t kOffsetOfHeaderOffset = 0x3C;
  constexpr size_t kOptionalHeader = 24;
  constexpr uint64_t kMagicOf64Bits = 0x20B;
  const std::string bytes = ReadStart(module);
  const auto read = [&](size_t offset, size_t size) {
    uint64_t number = 0;
    if (offset < bytes.size() && size <= bytes.size() - offset)
      std::memcpy(&number, &bytes[offset], size);
    return number;
  };
  if (!bytes.starts_with("MZ")) return 0;
  const size_t header = read(kOffsetOfHeaderOffset, 4) + kOptionalHeader;
  return read(header, 2) == kMagicOf64Bits ? read(header + 24, 8) : read(header + 28, 4);
}

void ParseLocation(std::string_view location, Frame& frame) {
  location = location.substr(0, location.find(" (discriminator"));
  const size_t colon = location.rfind(':');
  unsigned line = 0;
  if (colon == std::string_view::npos || !ParseNumber(location.substr(colon + 1), line) ||
      line == 0)
    return;
  frame.file = location.substr(0, colon);
  frame.line = line;
}

// One list of frames for each address.
std::vector<CallStack> ParseOutput(const std::string& output) {
  std::vector<CallStack> results;
  const Strings lines = Split(output, '\n');
  for (size_t index = 0; index < lines.size(); ++index) {
    if (lines[index].starts_with("0x")) {
      results.emplace_back();
    } else if (!results.empty() && index + 1 < lines.size()) {
      Frame& frame = results.back().emplace_back();
      if (lines[index] != "??") frame.function = lines[index];
      ParseLocation(lines[++index], frame);
    }
  }
  return results;
}

bool IsNamed(const std::string& module, std::initializer_list<std::string_view> starts) {
  const std::string name = NameOfFile(module);
  return std::ranges::any_of(starts, [&](std::string_view start) {
    return EqualsIgnoringCase(Head(name, start.size()), start);
  });
}

bool IsLoaderOrLayer(const std::string& module) {
  return IsNamed(module,
                 {"libOpenCL.", "libOpenCL-", "OpenCL.dll", "libswitchyard_", "switchyard_"});
}

// The frames from one of these modules outwards only start the program or a thread, so a stack is
// cut there.
bool IsSystem(const std::string& module) {
  return IsNamed(module, {"libc.so", "libc-2", "libpthread", "ld-linux", "ld-musl", "libstdc++",
                          "kernel32.dll", "ntdll.dll", "ucrtbase.dll", "msvcrt.dll"});
}

// Recognises an OpenCL function by its name, since the loader may be linked into the program
// itself.
bool IsEntryPoint(const Frame& frame) {
  for (uint32_t slot = 0; slot < kSlotCount && frame.function.starts_with("cl"); ++slot) {
    if (trace::DescribeFunction(slot).name == frame.function) return true;
  }
  return false;
}

// Whether the frame is in a header that the program includes: the OpenCL C++ bindings, the C++
// standard library or Boost.Compute.
bool IsBinding(const Frame& frame) {
  const std::string file = NameOfFile(frame.file);
  const auto is_under = [&](std::string_view folder) {
    return frame.file.find(folder) != std::string::npos;
  };
  return file == "opencl.hpp" || file == "cl2.hpp" || file == "cl.hpp" ||
         frame.function.starts_with("cl::") || is_under("/include/c++/") ||
         is_under("/boost/compute/");
}

}  // namespace

void Symbolizer::LookUp(const std::string& module, const std::vector<uint64_t>& offsets) {
  if (!tools_) tools_ = FindTools();
  // A tool would otherwise wait for the network, for each library that has no debug information.
  const ScopedVariables scope({{"DEBUGINFOD_URLS", std::nullopt}});
  const uint64_t base = ImageBaseOf(module);
  std::vector<CallStack> results;
  for (Strings command : *tools_) {
    command.push_back(module);
    for (const uint64_t offset : offsets) command.push_back(fmt::format("{:#x}", base + offset));
    results = ParseOutput(RunAndCapture(command));
    if (results.size() == offsets.size()) break;
    results.clear();
  }
  results.resize(offsets.size());
  for (size_t index = 0; index < offsets.size(); ++index) {
    CallStack& frames = known_[{module, offsets[index]}] = std::move(results[index]);
    if (frames.empty()) frames.emplace_back();
    for (Frame& frame : frames) {
      frame.module = module;
      frame.offset = offsets[index];
    }
  }
}

void Symbolizer::Prefetch(const std::vector<const CallStack*>& stacks) {
  // This limit keeps a command line short enough for Windows.
  constexpr size_t kMostInOneRun = 500;
  std::map<std::string, std::set<uint64_t>> wanted;
  for (const CallStack* stack : stacks) {
    for (const Frame& frame : *stack) {
      if (IsSystem(frame.module)) break;
      if (!frame.module.empty() && !IsLoaderOrLayer(frame.module) &&
          !known_.contains({frame.module, frame.offset}))
        wanted[frame.module].insert(frame.offset);
    }
  }
  for (const auto& [module, offsets] : wanted) {
    std::vector<uint64_t> batch;
    for (const uint64_t offset : offsets) {
      batch.push_back(offset);
      if (batch.size() == kMostInOneRun || offset == *offsets.rbegin())
        LookUp(module, std::exchange(batch, {}));
    }
  }
}

CallStack Symbolizer::Symbolize(const CallStack& addresses) {
  Prefetch({&addresses});
  CallStack stack;
  for (const Frame& address : addresses) {
    if (IsSystem(address.module)) break;
    if (IsLoaderOrLayer(address.module)) continue;
    const auto known = known_.find({address.module, address.offset});
    for (const Frame& frame : known != known_.end() ? known->second : CallStack{address}) {
      if (!IsEntryPoint(frame) && !IsBinding(frame)) stack.push_back(frame);
    }
  }
  // A destructor that runs during exit may have no frame of the program's own. Keep the innermost
  // address then.
  if (stack.empty() && !addresses.empty()) stack.push_back(addresses[0]);
  return stack;
}

}  // namespace switchyard::doctor
