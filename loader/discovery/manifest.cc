#include "loader/discovery/manifest.h"

#include "loader/base/limits.h"
#include "loader/base/strings.h"
#include "loader/os/files.h"

namespace switchyard {
namespace {

bool IsRelativeToManifest(std::string_view library) {
  return StartsWith(library, "./") || StartsWith(library, "../") ||
         (os::kIsWindows && (StartsWith(library, ".\\") || StartsWith(library, "..\\")));
}

}  // namespace

const char* ParseManifest(std::string_view content, std::string_view& library) {
  if (content.size() > kMaxManifestBytes) return "the file is over the limit of 64 KiB";
  if (StartsWith(content, "\xFF\xFE") || StartsWith(content, "\xFE\xFF")) {
    return "the file is UTF-16; save it as UTF-8";
  }
  if (StartsWith(content, "\xEF\xBB\xBF")) content = Tail(content, 3);
  // Some installers write a C string, terminator and all.
  while (EndsWith(content, {"\0", 1})) content = Head(content, content.size() - 1);
  if (!TakeItem(content, '\n', library)) return "the file names no library";
  library = Trim(TakeUntil(library, '\r'));
  return library.find('\0') != std::string_view::npos ? "the file is not UTF-8 text" : nullptr;
}

Outcome ReadManifest(const Text& path, Text& library) {
  Text content;
  os::FileResult read = os::ReadFile(path.c_str(), kMaxManifestBytes + 1, content);
  if (read.status != os::FileStatus::kOk) return {Verdict::kBadManifest, std::move(read.error)};
  std::string_view name;
  if (const char* fault = ParseManifest(content, name)) return {Verdict::kBadManifest, Text(fault)};
  if (IsRelativeToManifest(name)) {
    library = os::JoinPath(os::FolderOf(path), name);
  } else {
    content.Keep(name);
    library = std::move(content);
  }
  return {};
}

}  // namespace switchyard
