// The linker that clang runs for Windows. It takes GNU ld's flags and runs lld-link, which has
// Microsoft's. lld has such a front end of its own, but zig leaves it out.
//
// A flag that is not known here is an error. Besides GNU ld's, there are:
//   --zig=FOLDER                     the folder that has bin/zig
//   --system-import-library=SCRIPT   system_import_library.sh
//   --export-all-without-def         --export-all-symbols, unless a .def file has something in it
//   --Xlink=FLAG                     a flag for lld-link itself

#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cctype>
#include <deque>
#include <filesystem>
#include <fstream>
#include <iomanip>
#include <iostream>
#include <map>
#include <set>
#include <stdexcept>
#include <string>
#include <vector>

namespace {

namespace fs = std::filesystem;
using Words = std::vector<std::string>;

// In these tables, a flag's name has no dashes in front. ld takes one or two.

// Flags with no value, and their lld-link spellings. An empty spelling means lld-link's default.
const std::map<std::string, std::string> kSwitches = {
    {"(", ""},
    {")", ""},
    {"allow-multiple-definition", "-force:multiple"},
    {"as-needed", ""},
    {"disable-auto-import", "-auto-import:no"},
    {"disable-dynamicbase", "-dynamicbase:no"},
    {"disable-high-entropy-va", "-highentropyva:no"},
    {"disable-large-address-aware", "-largeaddressaware:no"},
    {"disable-nxcompat", "-nxcompat:no"},
    {"disable-runtime-pseudo-reloc", "-runtime-pseudo-reloc:no"},
    {"disable-stdcall-fixup", "-stdcall-fixup:no"},
    {"dll", "-dll"},
    {"dynamicbase", "-dynamicbase"},
    {"enable-auto-image-base", ""},
    {"enable-auto-import", "-auto-import"},
    {"enable-runtime-pseudo-reloc", "-runtime-pseudo-reloc"},
    {"enable-stdcall-fixup", "-stdcall-fixup"},
    {"end-group", ""},
    {"end-lib", "-end-lib"},
    {"exclude-all-symbols", "-exclude-all-symbols"},
    {"export-all-symbols", "-export-all-symbols"},
    {"fatal-warnings", "-WX"},
    {"gc-sections", "-opt:ref"},
    {"high-entropy-va", "-highentropyva"},
    {"kill-at", "-kill-at"},
    {"large-address-aware", "-largeaddressaware"},
    {"no-as-needed", ""},
    {"no-fatal-warnings", "-WX:no"},
    {"no-gc-sections", "-opt:noref"},
    {"no-insert-timestamp", ""},
    {"no-seh", "-noseh"},
    {"no-undefined", ""},
    {"nxcompat", "-nxcompat"},
    {"shared", "-dll"},
    {"start-group", ""},
    {"start-lib", "-start-lib"},
    {"tsaware", "-tsaware"},
    {"verbose", "-verbose"},
};

// Flags whose value follows an lld-link spelling unchanged.
const std::map<std::string, std::string> kPrefixes = {
    {"Map", "-lldmap:"},
    {"Xlink", ""},
    {"delayload", "-delayload:"},
    {"exclude-symbols", "-exclude-symbols:"},
    {"file-alignment", "-filealign:"},
    {"heap", "-heap:"},
    {"image-base", "-base:"},
    {"mllvm", "-mllvm:"},
    {"out-implib", "-implib:"},
    {"output-def", "-output-def:"},
    {"require-defined", "-include:"},
    {"section-alignment", "-align:"},
    {"stack", "-stack:"},
    {"u", "-includeoptional:"},
    {"undefined", "-includeoptional:"},
    {"wrap", "-wrap:"},
};

// Flags that are handled after all flags have been read. If one is repeated, the last value wins.
const std::set<std::string> kLateSwitches = {"S", "export-all-without-def", "s", "strip-all",
                                             "strip-debug"};
const std::set<std::string> kLateValues = {
    "entry", "icf", "m", "major-os-version", "major-subsystem-version", "minor-os-version",
    "minor-subsystem-version", "o", "pdb", "subsystem", "system-import-library", "zig",
    // Bazel or clang passes these, and they mean nothing here.
    "plugin", "rpath", "sysroot"};

// A file to link, or a library to look for.
struct Input {
  std::string name;
  bool is_library;
  bool static_only;
  bool whole_archive;
  size_t position;  // In Link::flags.
};

struct Link {
  Words flags;  // For lld-link, with an empty place for each input.
  std::vector<Input> inputs;
  std::vector<fs::path> library_folders;
  std::map<std::string, std::string> late;

  bool Has(const std::string& flag) const { return late.contains(flag); }
  std::string Get(const std::string& flag, const std::string& otherwise = "") const {
    return Has(flag) ? late.at(flag) : otherwise;
  }
};

// Runs a program, and returns whether it succeeded.
bool Run(Words command) {
  std::vector<char*> arguments;
  for (std::string& word : command) arguments.push_back(word.data());
  arguments.push_back(nullptr);
  pid_t child = 0;
  if (posix_spawn(&child, arguments[0], nullptr, nullptr, arguments.data(), environ) != 0)
    throw std::runtime_error("cannot run " + command[0]);
  int status = 0;
  return waitpid(child, &status, 0) == child && status == 0;
}

// clang passes a long command as @FILE.
std::deque<std::string> ExpandResponseFiles(const Words& arguments) {
  std::deque<std::string> words;
  for (const std::string& argument : arguments) {
    if (!argument.starts_with('@')) {
      words.push_back(argument);
      continue;
    }
    std::ifstream file(argument.substr(1));
    if (!file) throw std::runtime_error("cannot read " + argument.substr(1));
    for (std::string word; file >> std::quoted(word);) words.push_back(word);
  }
  return words;
}

// What clang passes for -flto.
std::string TranslateLtoOption(const std::string& option) {
  if (option.starts_with("mcpu=")) return "-mllvm:-" + option;
  if (option.starts_with('O')) return "-opt:lldlto=" + option.substr(1);
  if (option.starts_with("jobs=")) return "-opt:lldltojobs=" + option.substr(5);
  if (option.starts_with('-')) return "-mllvm:" + option;
  if (option == "thinlto") return "";  // Each object says so itself.
  throw std::runtime_error("-plugin-opt=" + option + " is not supported for Windows");
}

Link ReadFlags(std::deque<std::string> words) {
  Link link;
  bool static_only = false;
  bool whole_archive = false;
  const auto add_input = [&](const std::string& name, bool is_library) {
    link.inputs.push_back({name, is_library, static_only, whole_archive, link.flags.size()});
    link.flags.emplace_back();
  };
  const auto take = [&words] {
    if (words.empty()) throw std::runtime_error("the last flag needs a value");
    std::string word = words.front();
    words.pop_front();
    return word;
  };
  while (!words.empty()) {
    const std::string word = take();
    if (!word.starts_with('-')) {
      add_input(word, false);
      continue;
    }
    const size_t start = word.starts_with("--") ? 2 : 1;
    const size_t equals = word.find('=');
    const std::string name = word.substr(start, equals - start);
    const auto value = [&] {
      return equals == std::string::npos ? take() : word.substr(equals + 1);
    };
    const auto joined_value = [&] { return word.size() == 2 ? take() : word.substr(2); };

    if (kSwitches.contains(name)) {
      link.flags.push_back(kSwitches.at(name));
    } else if (kPrefixes.contains(name)) {
      link.flags.push_back(kPrefixes.at(name) + value());
    } else if (kLateSwitches.contains(name)) {
      link.late[name] = "";
    } else if (kLateValues.contains(name) || name == "e") {
      link.late[name == "e" ? "entry" : name] = value();
    } else if (name == "plugin-opt") {
      link.flags.push_back(TranslateLtoOption(value()));
    } else if (name == "Bstatic" || name == "static" || name == "Bdynamic") {
      static_only = name != "Bdynamic";
    } else if (name == "whole-archive" || name == "no-whole-archive") {
      whole_archive = name == "whole-archive";
    } else if (word.starts_with("-L")) {
      link.library_folders.emplace_back(joined_value());
    } else if (word.starts_with("-l")) {
      add_input(joined_value(), true);
    } else if (!word.starts_with("-O")) {  // ld's levels apply to ELF alone.
      throw std::runtime_error(word + " is not supported for Windows");
    }
  }
  return link;
}

std::string Machine(const Link& link) {
  const std::map<std::string, std::string> machines = {
      {"arm64pe", "arm64"}, {"i386pe", "x86"}, {"i386pep", "x64"}};
  const auto found = machines.find(link.Get("m"));
  if (found == machines.end())
    throw std::runtime_error("-m " + link.Get("m") + " is not supported");
  return found->second;
}

std::string LowerCase(std::string text) {
  std::ranges::transform(text, text.begin(), [](unsigned char c) { return std::tolower(c); });
  return text;
}

// Searches ld's usual folders, and then Windows's own DLLs, whose names match in any letter case.
std::string FindLibrary(const Link& link, const Input& library, const fs::path& scratch) {
  for (const std::string& name : {library.name, LowerCase(library.name)}) {
    Words files = {"lib" + name + ".dll.a", name + ".dll.a",       "lib" + name + ".a",
                   name + ".lib",           "lib" + name + ".dll", name + ".dll"};
    if (library.static_only) files = {"lib" + name + ".a", name + ".lib"};
    if (name.starts_with(':')) files = {name.substr(1)};
    for (const fs::path& folder : link.library_folders) {
      for (const std::string& file : files) {
        if (fs::exists(folder / file)) return folder / file;
      }
    }
  }
  const std::string name = LowerCase(library.name);
  const fs::path made = scratch / ("lib" + name + ".a");
  if (fs::exists(made)) return made;
  if (!Run({link.Get("system-import-library"), link.Get("zig"), Machine(link), name, made}) ||
      !fs::exists(made)) {
    throw std::runtime_error("cannot find the library -l" + library.name);
  }
  return made;
}

void PlaceInputs(Link& link, const fs::path& scratch) {
  bool has_def_file = false;
  for (const Input& input : link.inputs) {
    const std::string file = input.is_library ? FindLibrary(link, input, scratch) : input.name;
    std::string& flag = link.flags[input.position];
    if (!LowerCase(file).ends_with(".def")) {
      flag = (input.whole_archive ? "-wholearchive:" : "") + file;
    } else if (fs::file_size(file) > 0) {  // Bazel gives an empty one to a DLL that has none.
      if (has_def_file) throw std::runtime_error(file + " is a second .def file");
      has_def_file = true;
      flag = "-def:" + file;
    }
  }
  if (has_def_file) {
    link.flags.emplace_back("-exclude-all-symbols");  // Even if it lists none.
  } else if (link.Has("export-all-without-def")) {
    link.flags.emplace_back("-export-all-symbols");
  }
}

Words DebugFlags(const Link& link) {
  if (link.Has("pdb")) {
    const std::string pdb = link.Get("pdb").empty()
                                ? fs::path(link.Get("o")).replace_extension(".pdb").string()
                                : link.Get("pdb");
    // The last two keep the sandbox's path out of the program and of the PDB.
    return {"-debug", "-pdb:" + pdb, "-pdbaltpath:%_PDB%", "-pdbsourcepath:."};
  }
  if (link.Has("s") || link.Has("strip-all")) return {};
  return {link.Has("S") || link.Has("strip-debug") ? "-debug:symtab" : "-debug:dwarf"};
}

// Default flags. They come first, so that the user's flags override them.
Words LeadingFlags(const Link& link) {
  const bool is_x86 = Machine(link) == "x86";
  Words flags = DebugFlags(link);
  flags.insert(flags.end(), {"-lldmingw", "-lldignoreenv", "-nodefaultlib", "-build-id:no",
                             "-Brepro",  // A hash in place of the date.
                             "-opt:noref", "-machine:" + Machine(link), "-out:" + link.Get("o")});
  flags.push_back(std::string("-alternatename:__image_base__=") + (is_x86 ? "_" : "") +
                  "__ImageBase");

  const std::string icf = link.Get("icf", "none");
  flags.push_back("-opt:" + (icf == "all" ? "icf" : icf == "none" ? "noicf" : icf + "icf"));
  if (link.Has("entry")) {
    // lld-link puts the underscore of 32-bit symbols back.
    const std::string entry = link.Get("entry");
    flags.push_back("-entry:" + entry.substr(is_x86 && entry.starts_with('_') ? 1 : 0));
  }

  const auto has_version = [&link](const std::string& of) {
    return link.Has("major-" + of + "-version") || link.Has("minor-" + of + "-version");
  };
  const auto version = [&link](const std::string& of) {
    return link.Get("major-" + of + "-version", "6") + "." +
           link.Get("minor-" + of + "-version", "0");
  };
  if (has_version("os")) flags.push_back("-osversion:" + version("os"));
  std::string subsystem = link.Get("subsystem", "default");
  std::ranges::replace(subsystem, ':', ',');
  if (has_version("subsystem"))
    subsystem = subsystem.substr(0, subsystem.find(',')) + "," + version("subsystem");
  flags.push_back("-subsystem:" + subsystem);
  return flags;
}

// A folder for the length of the link. Its path ends up in the PDB, so it has a fixed name.
struct ScratchFolder {
  explicit ScratchFolder(const std::string& output) : path(output + ".scratch") {
    fs::remove_all(path);
    fs::create_directories(path);
  }
  ~ScratchFolder() {
    std::error_code ignored;
    fs::remove_all(path, ignored);
  }
  fs::path path;
};

bool RunLldLink(Link link) {
  const ScratchFolder scratch(link.Get("o"));
  PlaceInputs(link, scratch.path);
  const std::string response_path = scratch.path / "flags";
  std::ofstream response(response_path);
  for (const Words& flags : {LeadingFlags(link), link.flags}) {
    for (const std::string& flag : flags) {
      if (!flag.empty()) response << std::quoted(flag) << '\n';
    }
  }
  response.close();
  return Run(
      {link.Get("zig") + "/bin/zig", "lld-link", "--rsp-quoting=posix", "@" + response_path});
}

}  // namespace

int main(int argc, char** argv) {
  try {
    return RunLldLink(ReadFlags(ExpandResponseFiles(Words(argv + 1, argv + argc)))) ? 0 : 1;
  } catch (const std::exception& error) {
    std::cerr << "ld: error: " << error.what() << '\n';
    return 1;
  }
}
