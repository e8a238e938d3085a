// This file generates the version resource of OpenCL.dll. Bazel's C++ toolchains do not include a
// resource compiler, so the resource is written in two compiled forms: assembler data for MinGW,
// and a .res file for Microsoft's linker.

#include <cstdint>
#include <initializer_list>
#include <string_view>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "loader/codegen/emitters.h"

namespace switchyard::codegen {
namespace {

using Words = std::vector<uint16_t>;

constexpr uint16_t kVersionType = 16;
constexpr uint16_t kUsEnglish = 0x0409;
constexpr uint16_t kWindows1252 = 0x04E4;

enum class ValueKind : uint8_t { kBinary = 0, kText = 1 };

Words Wide(std::string_view ascii) {
  Words words(ascii.begin(), ascii.end());
  words.push_back(0);
  return words;
}

// Builds one block in the layout that VS_VERSIONINFO and all the structures inside it share.
Words Block(std::string_view key, ValueKind kind, const Words& value,
            std::initializer_list<Words> children = {}) {
  const size_t value_length = kind == ValueKind::kText ? value.size() : 2 * value.size();
  Words block = {0, static_cast<uint16_t>(value_length), static_cast<uint16_t>(kind)};
  const auto append = [&](const Words& words) {
    block.insert(block.end(), words.begin(), words.end());
  };
  const auto append_aligned = [&](const Words& words) {
    block.resize(block.size() + block.size() % 2);
    append(words);
  };
  append(Wide(key));
  append_aligned(value);
  for (const Words& child : children) append_aligned(child);
  block[0] = static_cast<uint16_t>(2 * block.size());
  return block;
}

// VS_FIXEDFILEINFO.
Words FixedInfo(Version version, int revision) {
  const auto high = static_cast<uint32_t>(version.major << 16 | version.minor);
  const auto low = static_cast<uint32_t>(revision << 16);
  constexpr uint32_t kSignature = 0xFEEF04BD;
  constexpr uint32_t kStructVersion = 0x10000;
  constexpr uint32_t kAllFlags = 0x3F;
  constexpr uint32_t kNtWindows32 = 0x40004;
  constexpr uint32_t kDll = 2;
  Words words;
  for (const uint32_t field : {kSignature, kStructVersion, high, low, high, low, kAllFlags, 0U,
                               kNtWindows32, kDll, 0U, 0U, 0U}) {
    words.push_back(static_cast<uint16_t>(field));
    words.push_back(static_cast<uint16_t>(field >> 16));
  }
  return words;
}

Words VersionInfo(Version version, int revision) {
  const auto text = [](std::string_view key, std::string_view value) {
    return Block(key, ValueKind::kText, Wide(value));
  };
  const std::string number = absl::StrCat(version.major, ".", version.minor, ".", revision, ".0");
  const Words strings = Block(
      "040904E4", ValueKind::kText, {},
      {text("CompanyName", "The Switchyard project"), text("FileDescription", "OpenCL Client DLL"),
       text("FileVersion", number), text("InternalName", "OpenCL"),
       text("LegalCopyright", "Copyright The Switchyard project. Apache-2.0."),
       text("OriginalFilename", "OpenCL.dll"), text("ProductName", "Switchyard"),
       text("ProductVersion", number)});
  const Words translation = Block("Translation", ValueKind::kBinary, {kUsEnglish, kWindows1252});
  return Block("VS_VERSION_INFO", ValueKind::kBinary, FixedInfo(version, revision),
               {Block("StringFileInfo", ValueKind::kText, {}, {strings}),
                Block("VarFileInfo", ValueKind::kText, {}, {translation})});
}

// A 24-byte resource directory with one numbered entry.
std::string Directory(uint32_t id, uint32_t target) {
  return absl::StrCat("  .long 0, 0, 0\n  .short 0, 1\n  .long ", id, ", ", target, "\n");
}

// An entry of a .res file, with a numbered type and name. Microsoft calls its header
// RESOURCEHEADER.
std::string ResourceEntry(uint16_t type, uint16_t name, uint16_t language, const Words& data) {
  constexpr uint16_t kHeaderSize = 32;
  constexpr uint16_t kIsNumber = 0xFFFF;
  const auto data_size = static_cast<uint16_t>(2 * data.size());
  Words words = {data_size, 0, kHeaderSize, 0, kIsNumber, type, kIsNumber, name};
  words.insert(words.end(), {0, 0, 0, language, 0, 0, 0, 0});
  words.insert(words.end(), data.begin(), data.end());
  words.resize(words.size() + words.size() % 2);
  std::string bytes;
  for (const uint16_t word : words)
    bytes += {static_cast<char>(word), static_cast<char>(word >> 8)};
  return bytes;
}

}  // namespace

std::string EmitVersionResourceFile(const Registry& registry, int revision) {
  const Words info = VersionInfo(registry.functions.back().since, revision);
  // A .res file starts with an empty entry, which identifies the format.
  return ResourceEntry(0, 0, 0, {}) + ResourceEntry(kVersionType, 1, kUsEnglish, info);
}

std::string EmitVersionResourceAssembly(const Registry& registry, int revision) {
  constexpr uint32_t kSubdirectory = 0x80000000;
  const Words info = VersionInfo(registry.functions.back().since, revision);
  return absl::StrCat("  .section .rsrc, \"dr\"\n  .balign 4\n",
                      Directory(kVersionType, kSubdirectory | 24), Directory(1, kSubdirectory | 48),
                      Directory(kUsEnglish, 72), "  .rva version_info\n  .long ", 2 * info.size(),
                      ", 0, 0\nversion_info:\n  .short ", absl::StrJoin(info, ", "), "\n");
}

}  // namespace switchyard::codegen
