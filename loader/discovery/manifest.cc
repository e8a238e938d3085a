// This file reads the library's name from a .icd or .lay file. It accepts comments, quotes, a UTF-8
// byte order mark, trailing NULs and any line ending.

#include "loader/discovery/manifest.h"

#include "loader/base/limits.h"
#include "loader/base/strings.h"
#include "loader/os/files.h"

namespace switchyard {
namespace {

bool IsRelativeToManifest(std::string_view library) {
  const size_t dots = StartsWith(library, "..") ? 2 : 1;
  const std::string_view rest = Tail(library, dots);
  return StartsWith(library, ".") && !rest.empty() && os::IsFolderSeparator(*rest.data());
}

std::string_view WithoutQuotes(std::string_view name) {
  const std::string_view quote = Head(name, 1);
  const bool quoted = name.size() >= 2 && (quote == "\"" || quote == "'") && EndsWith(name, quote);
  return quoted ? Trim(Head(Tail(name, 1), name.size() - 2)) : name;
}

// A line may end in CR, LF or both.
std::string_view FirstLineThatIsNoComment(std::string_view content) {
  for (std::string_view lines; TakeItem(content, '\n', lines);) {
    for (std::string_view line; TakeItem(lines, '\r', line);) {
      if (!StartsWith(line, "#")) return line;
    }
  }
  return {};
}

Cause CauseOf(os::FileStatus status) {
  if (status == os::FileStatus::kAbsent) return Cause::kNotFound;
  return status == os::FileStatus::kDenied ? Cause::kDenied : Cause::kOther;
}

}  // namespace

const char* ParseManifest(std::string_view content, std::string_view& library) {
  if (content.size() > kMaxManifestBytes) return "the file is over the limit of 64 KiB";
  if (IsUtf16(content)) return "the file is UTF-16; save it as UTF-8";
  if (StartsWith(content, kUtf8Bom)) content = Tail(content, kUtf8Bom.size());
  // Some installers write a C string with its terminating NUL.
  while (EndsWith(content, {"\0", 1})) content = Head(content, content.size() - 1);
  library = WithoutQuotes(FirstLineThatIsNoComment(content));
  if (library.empty()) return "the file names no library";
  return library.find('\0') != std::string_view::npos ? "the file is not UTF-8 text" : nullptr;
}

Outcome ReadManifest(const Text& path, Text& library) {
  Text content;
  os::FileResult read = os::ReadFile(path.c_str(), kMaxManifestBytes + 1, content);
  if (read.status != os::FileStatus::kOk) {
    return {LoadStatus::kBadManifest, std::move(read.error), CauseOf(read.status)};
  }
  std::string_view name;
  if (const char* fault = ParseManifest(content, name))
    return {LoadStatus::kBadManifest, Text(fault)};
  if (IsRelativeToManifest(name)) {
    library = os::JoinPath(os::FolderOf(path), name);
  } else {
    content.Keep(name);
    library = std::move(content);
  }
  return {};
}

}  // namespace switchyard
