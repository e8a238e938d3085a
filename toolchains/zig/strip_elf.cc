// strip_elf -o OUTPUT INPUT: copies a program or shared library without its symbols and debug
// information. zig ships no tool that does.
//
// It is for little-endian files from lld, which puts every section that is loaded before all that
// are not. So the copy is the start of the file, and a shorter section table.

#include <elf.h>

#include <algorithm>
#include <cstring>
#include <fstream>
#include <iostream>
#include <sstream>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace {

std::string_view BytesAt(std::string_view file, size_t offset, size_t size) {
  if (offset > file.size() || size > file.size() - offset) {
    throw std::runtime_error("the file is cut short");
  }
  return file.substr(offset, size);
}

template <typename Record>
Record RecordAt(std::string_view file, size_t offset) {
  Record record;
  std::memcpy(&record, BytesAt(file, offset, sizeof(record)).data(), sizeof(record));
  return record;
}

template <typename Header, typename Section>
std::string Stripped(std::string_view file) {
  auto header = RecordAt<Header>(file, 0);
  if (header.e_type == ET_REL) throw std::runtime_error("an object file needs its symbols");
  const auto section_at = [&](size_t index) {
    return RecordAt<Section>(file, header.e_shoff + index * sizeof(Section));
  };

  // Section 0 is a placeholder. The kept sections keep their numbers, which symbols refer to.
  std::vector<Section> kept = {section_at(0)};
  size_t loaded_end = header.e_phoff + header.e_phnum * header.e_phentsize;
  for (size_t index = 1; index < header.e_shnum; ++index) {
    const Section section = section_at(index);
    if ((section.sh_flags & SHF_ALLOC) == 0) continue;
    if (index != kept.size()) throw std::runtime_error("its loaded sections do not come first");
    kept.push_back(section);
    if (section.sh_type != SHT_NOBITS) {
      loaded_end = std::max<size_t>(loaded_end, section.sh_offset + section.sh_size);
    }
  }
  std::string result(BytesAt(file, 0, loaded_end));

  Section names = section_at(header.e_shstrndx);
  result += BytesAt(file, names.sh_offset, names.sh_size);
  names.sh_offset = loaded_end;
  kept.push_back(names);

  while (result.size() % alignof(Section) != 0) result += '\0';
  header.e_shoff = result.size();
  header.e_shnum = kept.size();
  header.e_shstrndx = kept.size() - 1;
  result.append(reinterpret_cast<const char*>(kept.data()), kept.size() * sizeof(Section));
  std::memcpy(result.data(), &header, sizeof(header));
  return result;
}

void Strip(const char* input_path, const char* output_path) {
  std::ifstream input(input_path, std::ios::binary);
  if (!input) throw std::runtime_error("it cannot be read");
  std::ostringstream content;
  content << input.rdbuf();
  const std::string file = content.str();
  if (!file.starts_with(ELFMAG)) throw std::runtime_error("it is not an ELF file");

  const bool is_64_bit = BytesAt(file, 0, EI_NIDENT)[EI_CLASS] == ELFCLASS64;
  std::ofstream output(output_path, std::ios::binary);
  output << (is_64_bit ? Stripped<Elf64_Ehdr, Elf64_Shdr>(file)
                       : Stripped<Elf32_Ehdr, Elf32_Shdr>(file));
  if (!output.flush()) throw std::runtime_error("its copy cannot be written");
}

}  // namespace

int main(int argc, char** argv) {
  if (argc != 4 || std::strcmp(argv[1], "-o") != 0) {
    std::cerr << "usage: strip_elf -o OUTPUT INPUT (it takes no --stripopt)\n";
    return 2;
  }
  try {
    Strip(argv[3], argv[2]);
  } catch (const std::exception& error) {
    std::cerr << "strip_elf: " << argv[3] << ": " << error.what() << "\n";
    return 1;
  }
  return 0;
}
