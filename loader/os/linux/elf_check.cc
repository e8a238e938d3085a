// Reads a library's ELF headers before dlopen does, to detect a file that is truncated or was built
// for another processor.

#include "loader/os/linux/elf_check.h"

#include <link.h>

#include <cstring>

#include "loader/os/load_failure.h"
#include "loader/os/posix/beyond_posix.h"

// The linker's name for the header of the file that holds this code.
extern "C" [[gnu::visibility("hidden")]] const ElfW(Ehdr) __ehdr_start;  // NOLINT

namespace switchyard::os {
namespace {

// No library is smaller than this struct. Linkers put the program headers right after the file
// header.
struct FileStart {
  ElfW(Ehdr) header;
  ElfW(Phdr) segments[16];
};

int BitsOf(const ElfW(Ehdr) & header) { return header.e_ident[EI_CLASS] == ELFCLASS32 ? 32 : 64; }

bool IsTruncated(const FileStart& start, size_t file_size) {
  const bool same_layout = BitsOf(start.header) == BitsOf(__ehdr_start);
  if (!same_layout || start.header.e_phoff != sizeof(start.header)) return false;
  const size_t count = std::min<size_t>(start.header.e_phnum, std::size(start.segments));
  return std::any_of(start.segments, start.segments + count, [&](const ElfW(Phdr) & segment) {
    return segment.p_type == PT_LOAD && segment.p_offset + segment.p_filesz > file_size;
  });
}

}  // namespace

// dlopen crashes with SIGBUS on a truncated library, and reports a library for another processor as
// missing.
bool HasLoadableHeaders(const InputFile& file, Outcome& failure) {
  FileStart start;
  const ssize_t count = file.ReadAt(0, &start, sizeof(start));
  if (count < SELFMAG || std::memcmp(start.header.e_ident, ELFMAG, SELFMAG) != 0) return true;
  if (count != sizeof(start) || IsTruncated(start, file.size())) {
    failure.detail.Append("the file is cut short");
  } else if (BitsOf(start.header) != BitsOf(__ehdr_start)) {
    SetWrongArchitecture(failure);
    failure.detail.AppendFormat("a {}-bit library in a {}-bit process",
                                {BitsOf(start.header), BitsOf(__ehdr_start)});
  } else if (start.header.e_machine != __ehdr_start.e_machine) {
    SetWrongArchitecture(failure);
    failure.detail.AppendFormat("built for another processor (ELF machine {})",
                                {start.header.e_machine});
  } else {
    return true;
  }
  return false;
}

bool WouldBeChosen(const char* path) {
  const InputFile file(path);
  ElfW(Ehdr) header = {};
  if (!file.opened() || !file.regular() ||
      file.ReadAt(0, &header, sizeof(header)) != sizeof(header))
    return file.opened();
  return BitsOf(header) == BitsOf(__ehdr_start) && header.e_machine == __ehdr_start.e_machine;
}

}  // namespace switchyard::os
