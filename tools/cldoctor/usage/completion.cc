// Generates the completion scripts for bash, zsh and fish from the table of commands. The table's
// help texts and choices are put between single quotes without escaping, so they must not contain a
// single quote.

#include "tools/cldoctor/usage/help.h"

namespace switchyard::doctor {
namespace {

// The report, which is cldoctor with no command name, comes last, because its case matches any
// word.
std::vector<const CommandRow*> CommandsThenReport() {
  std::vector<const CommandRow*> commands;
  for (const CommandRow& command : Commands()) commands.push_back(&command);
  std::ranges::rotate(commands, commands.begin() + 1);
  return commands;
}

std::string CasePattern(const CommandRow& command) {
  return command.name.empty() ? "*" : command.name;
}

std::string WithEqualsSign(const OptionRow& option) {
  return option.Dashed() + (option.value.empty() || option.is_letter() ? "" : "=");
}

std::string ForBash() {
  std::string cases;
  for (const CommandRow* command : CommandsThenReport()) {
    Strings options;
    std::string values;
    for (const OptionRow& option : command->options) {
      options.push_back(WithEqualsSign(option));
      if (option.choices.empty()) continue;
      values += fmt::format("      [[ $option == {} ]] && values='{}'\n", option.Dashed(),
                            Join(option.choices, " "));
    }
    cases +=
        fmt::format("    {})\n      options='{}'\n      operands='{}'\n{}      ;;\n",
                    CasePattern(*command), Join(options, " "), Join(command->choices, " "), values);
  }
  return fmt::format(R"sh(# bash completion for cldoctor
_cldoctor() {{
  local word=${{COMP_WORDS[COMP_CWORD]}} before=${{COMP_WORDS[COMP_CWORD - 1]}}
  local option='' options operands values='' index
  COMPREPLY=()
  for ((index = 1; index < COMP_CWORD; index++)); do
    [[ ${{COMP_WORDS[index]}} == -- ]] || continue
    ((index + 1 == COMP_CWORD)) && mapfile -t COMPREPLY < <(compgen -c -- "$word")
    return 0
  done
  # bash makes a word of each equals sign.
  if [[ $word == = ]]; then
    option=$before word=''
  elif [[ $before == = ]]; then
    option=${{COMP_WORDS[COMP_CWORD - 2]}}
  fi
  case ${{COMP_WORDS[1]}} in
{}  esac
  ((COMP_CWORD == 1)) && operands='{}'
  if [[ -z $option ]]; then
    if [[ $word == -* ]]; then values=$options; else values=$operands; fi
  fi
  mapfile -t COMPREPLY < <(compgen -W "$values" -- "$word")
  [[ ${{COMPREPLY[0]-}} == *= ]] && compopt -o nospace 2>/dev/null
  return 0
}}
complete -o default -F _cldoctor cldoctor
)sh",
                     cases, Join(CommandNames(), " "));
}

std::string ZshSpecification(const OptionRow& option) {
  std::string text = fmt::format("{}[{}]", WithEqualsSign(option), option.help);
  if (option.value.empty()) return text;
  std::string action = option.takes_file() ? "_files" : " ";
  if (!option.choices.empty()) action = fmt::format("({})", Join(option.choices, " "));
  return fmt::format("{}:{}:{}", text, option.value, action);
}

std::string ForZsh() {
  std::string cases;
  for (const CommandRow* command : CommandsThenReport()) {
    cases += fmt::format("    {})\n", CasePattern(*command));
    if (!command->name.empty()) cases += "      shift words && ((CURRENT--))\n";
    cases += "      _arguments";
    for (const OptionRow& option : command->options)
      cases += fmt::format(" \\\n        '{}'", ZshSpecification(option));
    if (command->name.empty()) {
      cases += fmt::format(" \\\n        '1:command:({})'", Join(CommandNames(), " "));
    } else if (!command->choices.empty()) {
      cases += fmt::format(" \\\n        '*:name:compadd -S \"\" {}'", Join(command->choices, " "));
    }
    cases += "\n      ;;\n";
  }
  return fmt::format(R"sh(#compdef cldoctor
_cldoctor() {{
  local dashes=${{words[(i)--]}} command=${{words[2]}}
  if ((dashes < CURRENT)); then
    shift $dashes words && ((CURRENT -= dashes))
    _normal
    return
  fi
  ((CURRENT == 2)) && command=''
  case $command in
{}  esac
}}
if [[ ${{funcstack[1]}} == _cldoctor ]]; then _cldoctor "$@"; else compdef _cldoctor cldoctor; fi
)sh",
                     cases);
}

std::string ForFish() {
  std::string text = R"sh(# fish completion for cldoctor
function __cldoctor_is
    set -l words (commandline -opc)
    contains -- -- $words; and return 1
    set -l command ''
    contains -- "$words[2]" )sh" +
                     Join(CommandNames(), " ") + R"sh(; and set command $words[2]
    test "$command" = "$argv[1]"
end
complete -c cldoctor -n 'not contains -- -- (commandline -opc)' -f
complete -c cldoctor -n 'test (commandline -opc)[-1] = --' -a '(__fish_complete_command)'
)sh";
  for (const CommandRow& command : Commands()) {
    const std::string start =
        fmt::format("complete -c cldoctor -n '__cldoctor_is {}'", command.name);
    if (!command.name.empty()) {
      text += fmt::format(
          "complete -c cldoctor -n 'test (count (commandline -opc)) = 1' -a {} -d '{}'\n",
          command.name, command.summary);
    }
    if (!command.choices.empty())
      text += fmt::format("{} -a '{}'\n", start, Join(command.choices, " "));
    for (const OptionRow& option : command.options) {
      std::string value = option.value.empty() ? "" : " -x";
      if (option.takes_file()) value = " -r -F";
      if (!option.choices.empty()) value += fmt::format(" -a '{}'", Join(option.choices, " "));
      text += fmt::format("{} {} {}{} -d '{}'\n", start, option.is_letter() ? "-s" : "-l",
                          option.name, value, option.help);
    }
  }
  return text;
}

}  // namespace

std::string CompletionScript(std::string_view shell) {
  if (shell == "bash") return ForBash();
  if (shell == "zsh") return ForZsh();
  return shell == "fish" ? ForFish() : "";
}

}  // namespace switchyard::doctor
