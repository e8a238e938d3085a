// pack LAYOUT OUTPUT: writes a .tar.gz, .zip or .deb, by the name of OUTPUT.
//
// Each line of LAYOUT has three fields, with tabs between them:
//   file    a file                   its place in the archive
//   link    what a link points to    the link's place
//   debug   an ELF debug file        the folder in which it is to be found by its build ID

#include <algorithm>
#include <filesystem>
#include <iostream>
#include <map>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "release/packer/archive_writer.h"
#include "release/packer/build_id.h"
#include "release/packer/bytes.h"

namespace switchyard::packer {
namespace {

// A file's own mode is ignored: it follows the umask, and a remote builder makes files executable.
bool IsProgram(std::string_view path, std::string_view content) {
  absl::ConsumePrefix(&path, "usr/");
  if (path.ends_with(".pdb")) return false;
  return path.starts_with("bin/") || path.starts_with("libexec/") || content.starts_with("#!");
}

Entries ReadLayout(const std::string& layout) {
  Entries entries;
  for (const std::string_view line : absl::StrSplit(layout, '\n', absl::SkipEmpty())) {
    const std::vector<std::string> fields = absl::StrSplit(line, '\t');
    if (fields.size() != 3) throw std::runtime_error("bad line in layout: " + std::string(line));
    const std::string& source = fields[1];
    const std::string& path = fields[2];
    if (fields[0] == "link") {
      entries.push_back({path, Kind::kLink, source});
    } else if (fields[0] == "debug") {
      const std::string content = ReadFile(source);
      entries.push_back({path + PathByBuildId(content), Kind::kFile, content});
    } else {
      const std::string content = ReadFile(source);
      entries.push_back({path, IsProgram(path, content) ? Kind::kProgram : Kind::kFile, content});
    }
  }
  return entries;
}

// Moves the entries into the folder `root`, adds every folder above them, and sorts by path.
Entries AsTree(const std::string& root, const Entries& entries) {
  std::map<std::string, Entry> tree;
  for (Entry entry : entries) {
    entry.path = root + "/" + entry.path;
    if (!tree.emplace(entry.path, entry).second) {
      throw std::runtime_error("two files go to " + entry.path);
    }
    for (size_t slash = root.size(); slash != std::string::npos;
         slash = entry.path.find('/', slash + 1)) {
      const std::string folder = entry.path.substr(0, slash + 1);
      tree.emplace(folder, Entry{folder, Kind::kFolder, ""});
    }
  }
  Entries sorted;
  sorted.reserve(tree.size());
  for (const auto& [path, entry] : tree) sorted.push_back(entry);
  return sorted;
}

bool IsCompressedByPolicy(std::string_view path) {
  return absl::StrContains(path, "/share/man/") || path.ends_with("/changelog") ||
         path.ends_with("/NEWS");
}

// In KiB, as dpkg-gencontrol counts them. apt tells the user how much room a package takes.
size_t InstalledSize(const Entries& data) {
  size_t size = 0;
  for (const Entry& entry : data) size += std::max<size_t>((entry.content.size() + 1023) / 1024, 1);
  return size;
}

// What the layout puts in DEBIAN/ describes the package. See deb(5).
std::string DebianPackage(const Entries& entries) {
  Entries control;
  Entries data;
  for (const Entry& entry : entries) {
    if (std::string_view name = entry.path; absl::ConsumePrefix(&name, "DEBIAN/")) {
      control.push_back({std::string(name), entry.kind, entry.content});
    } else if (IsCompressedByPolicy(entry.path)) {
      data.push_back({entry.path + ".gz", entry.kind, Gzip(entry.content)});
    } else {
      data.push_back(entry);
    }
  }
  // Links go last, so that none dangles while dpkg unpacks.
  data = AsTree(".", data);
  std::ranges::stable_partition(data, [](const Entry& entry) { return entry.kind != Kind::kLink; });
  for (Entry& entry : control) {
    if (entry.path == "control")
      absl::StrAppend(&entry.content, "Installed-Size: ", InstalledSize(data), "\n");
  }
  return Ar({{"debian-binary", Kind::kFile, "2.0\n"},
             {"control.tar.gz", Kind::kFile, TarGz(AsTree(".", control))},
             {"data.tar.gz", Kind::kFile, TarGz(data)}});
}

// An archive unpacks into one folder of its own name.
std::string Pack(std::string_view name, const Entries& entries) {
  if (absl::ConsumeSuffix(&name, ".tar.gz")) return TarGz(AsTree(std::string(name), entries));
  if (absl::ConsumeSuffix(&name, ".zip")) return Zip(AsTree(std::string(name), entries));
  if (name.ends_with(".deb")) return DebianPackage(entries);
  throw std::runtime_error(std::string(name) + " is no .tar.gz, .zip or .deb");
}

void Run(const std::string& layout_path, const std::filesystem::path& output_path) {
  WriteFile(output_path, Pack(output_path.filename().string(), ReadLayout(ReadFile(layout_path))));
}

}  // namespace
}  // namespace switchyard::packer

int main(int argc, char** argv) {
  try {
    if (argc != 3) throw std::runtime_error("expected LAYOUT OUTPUT");
    switchyard::packer::Run(argv[1], argv[2]);
  } catch (const std::exception& error) {
    std::cerr << "pack: " << error.what() << "\n";
    return 1;
  }
  return 0;
}
