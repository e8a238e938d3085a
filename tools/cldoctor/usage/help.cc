// Formats the usage lines and the text of --help from the table of commands.

#include "tools/cldoctor/usage/help.h"

namespace switchyard::doctor {
namespace {

std::string WholeName(const CommandRow& command) {
  return command.name.empty() ? "cldoctor" : "cldoctor " + command.name;
}

std::string Synopsis(const CommandRow& command) {
  std::string text = fmt::format("usage: {} [OPTION...]{}{}\n", WholeName(command),
                                 command.operands.empty() ? "" : " ", command.operands);
  if (command.name.empty()) text += "       cldoctor COMMAND ...\n";
  return text;
}

}  // namespace

std::string ShortUsage(const CommandRow& command) {
  return fmt::format("{}{} --help says more.\n", Synopsis(command), WholeName(command));
}

std::string Help(const CommandRow& command) {
  std::string text = fmt::format("{}\n{}\n\n", Synopsis(command), command.description);
  for (const OptionRow& option : command.options) {
    std::string form = option.Dashed();
    if (!option.value.empty()) form += (option.is_letter() ? " " : "=") + option.value;
    text += fmt::format("  {:<20}{}\n", form, option.help);
  }
  if (!command.name.empty()) return text;
  text += "\nEach command has its own --help:\n\n";
  for (const CommandRow& other : Commands()) {
    if (!other.name.empty()) text += fmt::format("  {:<20}{}\n", other.name, other.summary);
  }
  return text;
}

}  // namespace switchyard::doctor
