// Parses a command's options with getopt_long, using the table of commands, and checks their
// values.

#include "tools/cldoctor/command_line/options.h"

#include <getopt.h>

#include "tools/check/text/spelling.h"

namespace switchyard::doctor {
namespace {

// What getopt_long returns for an operand, when its option string starts with a -.
constexpr int kOperand = 1;

// For a long option, getopt_long returns this plus the option's index in the table. The number is
// greater than any letter.
constexpr int kFirstRow = 256;

std::string FileOf(const OptionRow& row, std::string_view value) {
  // If the user omits the value, getopt takes the -- before the program as the value.
  if (value.empty() || value == "--") throw WrongUsage(row.Dashed() + " needs a file");
  return std::string(value);
}

unsigned CountOf(const OptionRow& row, std::string_view value, std::string_view unit) {
  if (unsigned number = 0; ParseNumber(value, number) && number != 0) return number;
  throw WrongUsage(fmt::format("{} takes a whole number of {}, from 1 up", row.Dashed(), unit));
}

void AddRules(const OptionRow& row, std::string_view list, Strings& rules) {
  if (!HasItems(list, ',')) throw WrongUsage("--ignore needs a rule");
  for (const std::string& name : Split(list, ',')) {
    rules.push_back(name);
    if (Contains(row.choices, name)) continue;
    const std::string suggestion = Suggestion(name, row.choices);
    throw WrongUsage(
        name + " is not a rule." +
        (suggestion.empty() ? " The rules are " + Join(row.choices, ", ") : suggestion));
  }
}

void ApplyOption(const OptionRow& row, std::string_view value, Options& options) {
  switch (row.flag) {
    case Flag::kAbort:
      options.check.aborts = true;
      break;
    case Flag::kBounds:
      options.check.checks_bounds = true;
      break;
    case Flag::kComplete:
      options.trace_to_complete = value;
      break;
    case Flag::kExpect:
      options.expected_devices = CountOf(row, value, "devices");
      break;
    case Flag::kHelp:
      options.help = true;
      break;
    case Flag::kIgnore:
      AddRules(row, value, options.check.ignored_rules);
      break;
    case Flag::kJson:
      options.json = true;
      break;
    case Flag::kJsonFile:
      options.json_file = FileOf(row, value);
      break;
    case Flag::kNoDevice:
      options.trace.times_devices = false;
      break;
    case Flag::kOnly:
      if (!HasItems(value, ',')) throw WrongUsage("--only needs a pattern");
      options.trace.only += fmt::format("{},", value);
      break;
    case Flag::kOutput:
      options.trace.file = FileOf(row, value);
      break;
    case Flag::kProgram:
      options.scope.program = Trim(value);
      if (options.scope.program.empty()) throw WrongUsage("--program needs a name");
      break;
    case Flag::kQuick:
      options.quick = true;
      break;
    case Flag::kQuiet:
      options.quiet = true;
      break;
    case Flag::kStrict:
      options.strict = true;
      break;
    case Flag::kSummary:
      options.trace_to_summarise = FileOf(row, value);
      break;
    case Flag::kSystem:
      options.scope.system = true;
      break;
    case Flag::kTimeout:
      options.timeout_seconds = CountOf(row, value, "seconds");
      break;
    case Flag::kTryFixes:
      options.tries_fixes = true;
      break;
    case Flag::kVersion:
      options.version = true;
      break;
  }
}

[[noreturn]] void RejectOption(const CommandRow& command, const std::string& word) {
  const std::string name = word.substr(0, word.find('='));
  Strings names;
  for (const OptionRow& row : command.options) {
    if (row.Dashed() == name)
      throw WrongUsage(name + (row.value.empty() ? " takes no value" : " needs a value"));
    if (!row.is_letter()) names.push_back(row.Dashed());
  }
  throw WrongUsage(fmt::format("there is no option {}.{}", name, Suggestion(name, names)));
}

}  // namespace

Options ParseOptions(const CommandRow& command, Strings words) {
  words.insert(words.begin(), "cldoctor");
  std::vector<char*> pointers;
  for (std::string& word : words) pointers.push_back(word.data());
  pointers.push_back(nullptr);

  // With the +, options end at the first operand, and the remaining words belong to the program.
  std::string letters = command.runs_program ? "+h" : "-h";
  std::vector<option> names;
  for (int index = 0; index < std::ssize(command.options); ++index) {
    const OptionRow& row = command.options[index];
    if (row.is_letter()) {
      letters += row.name + ":";
    } else {
      names.push_back({row.name.c_str(), row.value.empty() ? no_argument : required_argument,
                       nullptr, kFirstRow + index});
    }
  }
  names.push_back({});
  const auto next = [&] {
    return getopt_long(static_cast<int>(words.size()), pointers.data(), letters.c_str(),
                       names.data(), nullptr);
  };

  Options options;
  opterr = 0;
  for (int position = optind, code = next(); code != -1; position = optind, code = next()) {
    const std::string_view value = optarg != nullptr ? optarg : "";
    const auto row = code >= kFirstRow ? command.options.begin() + (code - kFirstRow)
                                       : std::ranges::find(command.options,
                                                           std::string(1, static_cast<char>(code)),
                                                           &OptionRow::name);
    if (code == kOperand) {
      options.operands.emplace_back(value);
    } else if (code == 'h') {
      options.help = true;
    } else if (row != command.options.end()) {
      ApplyOption(*row, value, options);
    } else {
      RejectOption(command, words[position]);
    }
  }
  options.operands.insert(options.operands.end(), words.begin() + optind, words.end());
  options.has_dashes = words[optind - 1] == "--";
  return options;
}

std::string Suggestion(std::string_view typed, const Strings& names) {
  const std::string all = Join(names, ",");
  const std::string_view nearest = check::NearestName(typed, all, ',');
  return nearest.empty() ? "" : fmt::format(" Did you mean {}?", nearest);
}

}  // namespace switchyard::doctor
