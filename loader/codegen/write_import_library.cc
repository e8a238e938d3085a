// This program writes the import library of a DLL.
// Usage: write_import_library x86_64|x86_32|aarch64 DEF_FILE OUTPUT
//
// A C++ toolchain need not have a program for this. The formats are in Microsoft's "PE Format",
// under "Archive (Library) File Format" and "Import Library Format". The .def file may have only a
// LIBRARY line, EXPORTS and the names of functions. NAME@BYTES is a stdcall function.

#include <cstdint>
#include <fstream>
#include <iostream>
#include <map>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "loader/codegen/files.h"

namespace switchyard::codegen {
namespace {

using Words = std::vector<std::string>;

struct Machine {
  uint16_t code;
  uint16_t relative_address_relocation;
  size_t pointer_size;
};

const std::map<std::string, Machine> kMachines = {
    {"aarch64", {0xaa64, 2, 8}}, {"x86_32", {0x14c, 7, 4}}, {"x86_64", {0x8664, 3, 8}}};

std::string LittleEndian(size_t value, int size) {
  std::string bytes;
  for (int index = 0; index < size; ++index) bytes += static_cast<char>(value >> (8 * index));
  return bytes;
}

std::string U16(size_t value) { return LittleEndian(value, 2); }
std::string U32(size_t value) { return LittleEndian(value, 4); }
std::string Zeros(size_t size) { return std::string(size, '\0'); }
std::string Terminated(const std::string& text) { return text + '\0'; }

std::string BigEndianU32(size_t value) {
  const std::string bytes = U32(value);
  return {bytes.rbegin(), bytes.rend()};
}

struct Relocation {
  size_t offset;
  size_t symbol;
};

struct Section {
  std::string name;  // Exactly 8 characters long.
  size_t alignment;
  std::string data;
  std::vector<Relocation> relocations;
};

enum class StorageClass : char { kExternal = 2, kStatic = 3, kSection = 104 };

struct Symbol {
  std::string name;  // At least 8 characters long.
  size_t section;    // Counted from 1. Zero if another object file defines the symbol.
  StorageClass storage;
};

std::string ObjectFile(const Machine& machine, const std::vector<Section>& sections,
                       const std::vector<Symbol>& symbols) {
  constexpr size_t kFileHeaderSize = 20;
  constexpr size_t kSectionHeaderSize = 40;
  constexpr uint32_t kWritableData = 0xc0000040;
  const std::map<size_t, uint32_t> alignment_flags = {{2, 0x200000}, {4, 0x300000}, {8, 0x400000}};

  const size_t body_offset = kFileHeaderSize + kSectionHeaderSize * sections.size();
  std::string headers;
  std::string body;
  for (const Section& section : sections) {
    const size_t offset = body_offset + body.size();
    absl::StrAppend(&headers, section.name, Zeros(8), U32(section.data.size()), U32(offset),
                    U32(section.relocations.empty() ? 0 : offset + section.data.size()), U32(0),
                    U16(section.relocations.size()), U16(0),
                    U32(kWritableData | alignment_flags.at(section.alignment)));
    body += section.data;
    for (const Relocation& relocation : section.relocations) {
      absl::StrAppend(&body, U32(relocation.offset), U32(relocation.symbol),
                      U16(machine.relative_address_relocation));
    }
  }

  std::string table;
  std::string long_names;
  for (const Symbol& symbol : symbols) {
    const bool is_long = symbol.name.size() > 8;
    absl::StrAppend(&table, is_long ? U32(0) + U32(4 + long_names.size()) : symbol.name, U32(0),
                    U16(symbol.section), U16(0), std::string{static_cast<char>(symbol.storage), 0});
    if (is_long) long_names += Terminated(symbol.name);
  }
  constexpr uint16_t k32BitMachine = 0x100;
  return absl::StrCat(U16(machine.code), U16(sections.size()), U32(0),
                      U32(body_offset + body.size()), U32(symbols.size()), U16(0),
                      U16(machine.pointer_size == 4 ? k32BitMachine : 0), headers, body, table,
                      U32(4 + long_names.size()), long_names);
}

struct Member {
  std::string data;
  Words symbols;  // The symbols that this archive member defines.
};

// Returns three archive members: the DLL's entry in a program's import directory, the zero entry
// that ends the directory, and the zeros that end the DLL's import tables.
std::vector<Member> DirectoryMembers(const Machine& machine, const std::string& dll) {
  using enum StorageClass;
  const std::string stem = dll.substr(0, dll.rfind('.'));
  const std::string entry = "__IMPORT_DESCRIPTOR_" + stem;
  const std::string last_entry = "__NULL_IMPORT_DESCRIPTOR";
  const std::string table_end = "\x7f" + stem + "_NULL_THUNK_DATA";
  const size_t pointer = machine.pointer_size;

  // The entry points to the DLL's name, its table of names and its table of addresses.
  const std::vector<Symbol> symbols = {{entry, 1, kExternal},     {".idata$2", 1, kSection},
                                       {".idata$6", 2, kStatic},  {".idata$4", 0, kSection},
                                       {".idata$5", 0, kSection}, {last_entry, 0, kExternal},
                                       {table_end, 0, kExternal}};
  const Section directory = {".idata$2", 4, Zeros(20), {{12, 2}, {0, 3}, {16, 4}}};
  return {
      {ObjectFile(machine, {directory, {".idata$6", 2, Terminated(dll)}}, symbols), {entry}},
      {ObjectFile(machine, {{".idata$3", 4, Zeros(20)}}, {{last_entry, 1, kExternal}}),
       {last_entry}},
      {ObjectFile(machine,
                  {{".idata$5", pointer, Zeros(pointer)}, {".idata$4", pointer, Zeros(pointer)}},
                  {{table_end, 1, kExternal}}),
       {table_end}},
  };
}

Member FunctionMember(const Machine& machine, const std::string& dll, const std::string& function) {
  constexpr uint16_t kImportByName = 1 << 2;
  constexpr uint16_t kImportByUndecoratedName = 3 << 2;
  const bool is_decorated = machine.pointer_size == 4;
  const std::string symbol = (is_decorated ? "_" : "") + function;
  const std::string names = Terminated(symbol) + Terminated(dll);
  return {absl::StrCat(U16(0), U16(0xffff), U16(0), U16(machine.code), U32(0), U32(names.size()),
                       U16(0), U16(is_decorated ? kImportByUndecoratedName : kImportByName), names),
          {"__imp_" + symbol, symbol}};
}

std::string WithMemberHeader(const std::string& name, const std::string& data) {
  const auto field = [](std::string text, size_t width) {
    if (text.size() > width) throw std::runtime_error("too long for an archive: " + text);
    text.resize(width, ' ');
    return text;
  };
  // The date, the owner and the group are 0.
  return absl::StrCat(field(name + "/", 16), field("0", 12), field("0", 6), field("0", 6),
                      field("644", 8), field(absl::StrCat(data.size()), 10), "`\n", data,
                      data.size() % 2 == 1 ? "\n" : "");
}

// Two tables of symbols: one in the members' order for GNU ld, and a sorted one for Microsoft's.
std::string Indexes(const std::vector<Member>& members, const std::vector<size_t>& offsets) {
  std::map<std::string, size_t> member_numbers;
  std::string symbol_offsets;
  std::string names;
  std::string sorted = U32(members.size());
  for (size_t index = 0; index < members.size(); ++index) {
    sorted += U32(offsets[index]);
    for (const std::string& symbol : members[index].symbols) {
      if (!member_numbers.emplace(symbol, index + 1).second)
        throw std::runtime_error(symbol + " is listed twice");
      symbol_offsets += BigEndianU32(offsets[index]);
      names += Terminated(symbol);
    }
  }
  sorted += U32(member_numbers.size());
  for (const auto& [symbol, number] : member_numbers) sorted += U16(number);
  for (const auto& [symbol, number] : member_numbers) sorted += Terminated(symbol);
  return WithMemberHeader("", BigEndianU32(member_numbers.size()) + symbol_offsets + names) +
         WithMemberHeader("", sorted);
}

std::string Archive(const std::string& dll, const std::vector<Member>& members) {
  const std::string signature = "!<arch>\n";
  // The indexes have the same size whatever offsets they hold.
  std::vector<size_t> offsets(members.size());
  const size_t first_offset = signature.size() + Indexes(members, offsets).size();
  std::string body;
  for (size_t index = 0; index < members.size(); ++index) {
    offsets[index] = first_offset + body.size();
    body += WithMemberHeader(dll, members[index].data);
  }
  return signature + Indexes(members, offsets) + body;
}

std::string ImportLibrary(const Machine& machine, std::string_view definitions) {
  const Words words = absl::StrSplit(definitions, absl::ByAnyChar(" \t\r\n"), absl::SkipEmpty());
  if (words.size() < 3 || words[0] != "LIBRARY" || words[2] != "EXPORTS")
    throw std::runtime_error("it must start with LIBRARY NAME and EXPORTS");
  const std::string& dll = words[1];
  std::vector<Member> members = DirectoryMembers(machine, dll);
  for (size_t index = 3; index < words.size(); ++index)
    members.push_back(FunctionMember(machine, dll, words[index]));
  return Archive(dll, members);
}

void Write(const Words& arguments) {
  if (arguments.size() != 3 || !kMachines.contains(arguments[0]))
    throw std::runtime_error("usage: x86_64|x86_32|aarch64 DEF_FILE OUTPUT");
  std::ofstream output(arguments[2], std::ios::binary);
  WithFile(arguments[1], [&](std::string_view text) {
    output << ImportLibrary(kMachines.at(arguments[0]), text);
  });
  if (!output.flush()) throw std::runtime_error("cannot write " + arguments[2]);
}

}  // namespace
}  // namespace switchyard::codegen

int main(int argc, char** argv) {
  try {
    switchyard::codegen::Write({argv + 1, argv + argc});
  } catch (const std::exception& error) {
    std::cerr << "write_import_library: " << error.what() << "\n";
    return 1;
  }
  return 0;
}
