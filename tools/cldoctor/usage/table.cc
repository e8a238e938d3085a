// Lists cldoctor's commands and options, with the text that --help prints for each.

#include "tools/cldoctor/usage/table.h"

#include "loader/settings/table.h"
#include "tools/check/events/rules.h"

namespace switchyard::doctor {
namespace {

Strings SettingNames(std::string_view suffix) {
  Strings names;
  for (const SettingRow& row : kSettingTable) {
    if (row.combine != Combine::kEnvironmentOnly) names.push_back(row.name + std::string(suffix));
  }
  return names;
}

std::vector<CommandRow> MakeCommands() {
  const OptionRow timeout = {Flag::kTimeout, "timeout", "SECONDS",
                             "how long one test run of a driver may take"};
  const OptionRow program = {Flag::kProgram, "program", "NAME",
                             "with the settings of that program"};
  const std::vector<OptionRow> edit_options = {
      {Flag::kProgram, "program", "PATTERN", "only for programs whose file name matches"},
      {Flag::kSystem, "system", "", "for every user"},
      timeout};
  const std::string edits =
      "\nIt edits your settings file, which applies to every program, however it is\nstarted.";
  const std::string placeholders =
      "\nIn a FILE, %p is the program's process id, %h the host's name, %q{NAME} that\n"
      "variable, and %% a percent sign.";

  std::vector<CommandRow> commands = {
      {.operands = "[-- PROGRAM [ARGUMENT...]]",
       .description =
           "Tests every OpenCL driver and layer in a child process, runs a kernel on each\n"
           "device, and says what is wrong and how to fix it. With a PROGRAM, it runs that\n"
           "too, and says what its loader found.\n\n"
           "Exits 0 if there is a usable device, 1 if there is none, 2 on wrong usage,\n"
           "125 if cldoctor itself cannot work, and 127 if PROGRAM cannot be run.",
       .options = {{Flag::kQuick, "quick", "", "run no kernels"},
                   {Flag::kStrict, "strict", "", "exit 1 if any driver, layer or device fails"},
                   {Flag::kExpect, "expect", "N", "exit 1 with fewer than N usable devices"},
                   {Flag::kQuiet, "quiet", "", "print only the first line"},
                   {Flag::kJson, "json", "", "print the report for scripts"},
                   program,
                   {Flag::kTimeout, "timeout", "SECONDS",
                    "how long one test run, or PROGRAM, may take"},
                   {Flag::kTryFixes, "try-fixes", "",
                    "run PROGRAM again with each fix that sets variables"},
                   {Flag::kVersion, "version", "", "print the version"}},
       .runs_program = true},
      {.name = "devices",
       .summary = "list the devices, and the terms that choose each",
       .description = "Lists each device with its number, driver version, memory, PCI address and\n"
                      "UUID. Exits 1 if there is none.",
       .options = {{Flag::kJson, "json", "", "print the list for scripts"}, program, timeout}},
      {.name = "fix",
       .summary = "disable the drivers and layers that crash",
       .description =
           "Disables the drivers and layers that crash, and with a timeout those that hang." +
           edits,
       .options = edit_options},
      {.name = "disable",
       .operands = "NAME...",
       .summary = "keep drivers or layers from loading",
       .description = "Keeps the drivers or layers that match from loading." + edits,
       .options = edit_options},
      {.name = "enable",
       .operands = "NAME...",
       .summary = "let drivers or layers load again",
       .description = "Lets the drivers or layers that match load again." + edits,
       .options = edit_options},
      {.name = "set",
       .operands = "NAME=VALUE...",
       .summary = "change settings",
       .description = "Checks each value, and sets it." + edits,
       .options = edit_options,
       .choices = SettingNames("=")},
      {.name = "unset",
       .operands = "NAME...",
       .summary = "remove settings",
       .description = "Removes those settings." + edits,
       .options = edit_options,
       .choices = SettingNames("")},
      {.name = "check",
       .operands = "-- PROGRAM [ARGUMENT...]",
       .summary = "find the mistakes of a program, with their lines",
       .description =
           "Runs a program, and says what it does wrong with OpenCL, and on which line. The\n"
           "exit status is the program's, or 1 if that is 0 and there was an error." +
           placeholders,
       .options = {{Flag::kBounds, "bounds", "",
                    "also find kernels that write past the end of a buffer"},
                   {Flag::kTimeout, "timeout", "SECONDS",
                    "stop a program that hangs for this long, and exit 124"},
                   {Flag::kIgnore,
                    "ignore",
                    "RULES",
                    "leave out these rules, such as leak,null-handle",
                    {std::begin(check::kRuleNames), std::end(check::kRuleNames)}},
                   {Flag::kAbort, "abort", "",
                    "abort the program at the first error, for a debugger"},
                   {Flag::kJsonFile, "json", "FILE", "also write the findings, for scripts"}},
       .runs_program = true},
      {.name = "trace",
       .operands = "-- PROGRAM [ARGUMENT...]",
       .summary = "sum up the calls and kernels of a program",
       .description =
           "Runs a program, and sums up its calls, its kernels' times, its failed builds and\n"
           "what it never released. The exit status is the program's." +
           placeholders,
       .options = {{Flag::kOutput, "o", "FILE", "also write a timeline, as Trace Event JSON"},
                   {Flag::kJsonFile, "json", "FILE", "also write the summary, for scripts"},
                   {Flag::kOnly, "only", "PATTERNS",
                    "record only these functions, such as clEnqueue*,clFinish"},
                   {Flag::kNoDevice, "no-device", "", "do not time commands on the device"},
                   {Flag::kSummary, "summary", "TRACE", "run nothing, and sum up a saved timeline"},
                   {Flag::kComplete, "complete", "TRACE",
                    "run nothing, and finish a timeline that a crash cut off"}},
       .runs_program = true},
      {.name = "completion",
       .operands = "SHELL",
       .summary = "print completions for bash, zsh or fish",
       .description = "Prints a script that completes cldoctor's commands and options:\n\n"
                      "  source <(cldoctor completion bash)\n"
                      "  source <(cldoctor completion zsh)\n"
                      "  cldoctor completion fish | source",
       .choices = {"bash", "zsh", "fish"}},
  };
  for (CommandRow& command : commands)
    command.options.push_back({Flag::kHelp, "help", "", "print this help"});
  return commands;
}

}  // namespace

const std::vector<CommandRow>& Commands() {
  static const std::vector<CommandRow> commands = MakeCommands();
  return commands;
}

const CommandRow* FindCommand(std::string_view name) {
  const auto found = std::ranges::find(Commands(), name, &CommandRow::name);
  return found != Commands().end() && !name.empty() ? &*found : nullptr;
}

Strings CommandNames() {
  Strings names;
  for (const CommandRow& command : Commands()) {
    if (!command.name.empty()) names.push_back(command.name);
  }
  return names;
}

}  // namespace switchyard::doctor
