#include "release/packer/archive_writer.h"

#include <archive.h>
#include <archive_entry.h>

#include <cstdlib>
#include <memory>
#include <stdexcept>

namespace switchyard::packer {
namespace {

// 2010-01-01. A zip file cannot hold 1970.
constexpr time_t kTimeOfEveryEntry = 1262304000;

mode_t ModeOf(Kind kind) {
  switch (kind) {
    case Kind::kFile:
      return AE_IFREG | 0644;
    case Kind::kProgram:
      return AE_IFREG | 0755;
    case Kind::kLink:
      return AE_IFLNK | 0777;
    case Kind::kFolder:
      return AE_IFDIR | 0755;
  }
  std::abort();
}

class Writer {
 public:
  explicit Writer(int (*set_format)(archive*)) { Check(set_format(archive_.get())); }

  Writer& Gzipped() {
    Check(archive_write_add_filter_gzip(archive_.get()));
    return With("gzip:compression-level=9,gzip:!timestamp");
  }

  Writer& With(const char* options) {
    Check(archive_write_set_options(archive_.get(), options));
    return *this;
  }

  std::string Write(const Entries& entries) {
    // Without this, libarchive pads the file to a tape's block size.
    Check(archive_write_set_bytes_in_last_block(archive_.get(), 1));
    Check(archive_write_open(archive_.get(), &bytes_, nullptr, Append, nullptr));
    for (const Entry& entry : entries) Add(entry);
    Check(archive_write_close(archive_.get()));
    return bytes_;
  }

 private:
  static la_ssize_t Append(archive*, void* bytes, const void* more, size_t size) {
    static_cast<std::string*>(bytes)->append(static_cast<const char*>(more), size);
    return static_cast<la_ssize_t>(size);
  }

  void Add(const Entry& entry) {
    const std::unique_ptr<archive_entry, void (*)(archive_entry*)> header(archive_entry_new(),
                                                                          archive_entry_free);
    const bool has_data = entry.kind == Kind::kFile || entry.kind == Kind::kProgram;
    archive_entry_set_pathname(header.get(), entry.path.c_str());
    archive_entry_set_mode(header.get(), ModeOf(entry.kind));
    archive_entry_set_mtime(header.get(), kTimeOfEveryEntry, 0);
    archive_entry_set_uname(header.get(), "root");
    archive_entry_set_gname(header.get(), "root");
    archive_entry_set_size(header.get(), has_data ? entry.content.size() : 0);
    if (entry.kind == Kind::kLink) archive_entry_set_symlink(header.get(), entry.content.c_str());
    Check(archive_write_header(archive_.get(), header.get()));
    if (has_data) {
      Check(archive_write_data(archive_.get(), entry.content.data(), entry.content.size()));
    }
  }

  // Warnings are negative too, and mean that something was left out.
  void Check(la_ssize_t result) const {
    if (result >= 0) return;
    const char* message = archive_error_string(archive_.get());
    throw std::runtime_error(message != nullptr ? message : "libarchive failed");
  }

  std::string bytes_;  // Outlives the archive, which may write while it is freed.
  std::unique_ptr<archive, int (*)(archive*)> archive_{archive_write_new(), archive_write_free};
};

}  // namespace

std::string TarGz(const Entries& entries) {
  return Writer(archive_write_set_format_ustar).Gzipped().Write(entries);
}

std::string Zip(const Entries& entries) {
  // The format holds local times.
  setenv("TZ", "UTC0", 1);
  tzset();
  return Writer(archive_write_set_format_zip).With("zip:compression-level=9").Write(entries);
}

std::string Ar(const Entries& entries) {
  return Writer(archive_write_set_format_ar_bsd).Write(entries);
}

std::string Gzip(const std::string& content) {
  return Writer(archive_write_set_format_raw).Gzipped().Write({{"", Kind::kFile, content}});
}

}  // namespace switchyard::packer
