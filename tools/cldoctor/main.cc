// The entry point of cldoctor, the tool that explains why OpenCL does not see a device. This file
// runs the command that the user named, and turns errors into exit statuses.

#include "tools/cldoctor/command_line/options.h"
#include "tools/cldoctor/report/report.h"
#include "tools/cldoctor/system/host.h"
#include "tools/cldoctor/usage/help.h"

namespace switchyard::doctor {
namespace {

constexpr int kWrongUsage = 2;
constexpr int kOwnFailure = 125;  // env and timeout use the same status for their own failures.

using EditFunction = int(Prober& prober, const Scope& scope, const Strings& operands);

int Edit(EditFunction* edit, const Options& options) {
  CheckOwnProcess();
  Prober prober(options.timeout_seconds);
  return edit(prober, options.scope, options.operands);
}

int Check(Options options) {
  if (options.operands.empty()) throw WrongUsage("check needs a program to run");
  options.check.timeout_seconds = options.timeout_seconds;
  options.check.json_file = options.json_file;
  return RunChecked(options.check, options.operands);
}

int Trace(Options options) {
  if (!options.trace_to_complete.empty()) {
    if (!options.operands.empty() || !options.trace.file.empty() || !options.json_file.empty() ||
        !options.trace_to_summarise.empty())
      throw WrongUsage("--complete takes only its file");
    CompleteTrace(options.trace_to_complete);
    return 0;
  }
  if (!options.trace_to_summarise.empty()) {
    if (!options.operands.empty() || !options.trace.file.empty() || !options.trace.only.empty() ||
        !options.trace.times_devices)
      throw WrongUsage("--summary takes only its file, and --json");
    SummariseTrace(options.trace_to_summarise, options.json_file);
    return 0;
  }
  if (options.operands.empty()) throw WrongUsage("trace needs a program to run");
  options.trace.json_file = options.json_file;
  return RunTraced(options.trace, options.operands);
}

// Returns the names of the program that the options refer to. Sections of the settings files are
// matched against these names.
Strings ProgramNames(const Options& options) {
  if (!options.scope.program.empty()) return NamesOfProgram(options.scope.program);
  if (options.operands.empty()) return {};
  Strings names = NamesOfProgram(options.operands[0]);
  AddScriptName(options.operands, names);
  return names;
}

int Devices(const Options& options) {
  CheckOwnProcess();
  Prober prober(options.timeout_seconds);
  Diagnosis diagnosis = Discover(prober, ProgramNames(options));
  Diagnose(prober, Kernels::kSkip, {}, diagnosis);
  Print(options.json ? JsonDeviceList(diagnosis)
                     : TextDeviceList(diagnosis, Screen(os::Output::Standard())));
  return diagnosis.without_choice.Devices() == 0 ? 1 : 0;
}

bool Fails(const Diagnosis& diagnosis, const Options& options) {
  const std::optional<ProgramRun>& program = diagnosis.program;
  if (program && (program->GetsNoDevice() || program->CrashedOrHung() ||
                  (options.strict && !program->HasReportFromItsLoader()))) {
    return true;
  }
  return diagnosis.RelevantDeviceCount() < options.expected_devices ||
         (options.strict && diagnosis.HasAnyFailure());
}

int Report(const Options& options) {
  if (options.version) {
    Print("cldoctor (Switchyard) " SWITCHYARD_VERSION "\n");
    return 0;
  }
  if (options.has_dashes && options.operands.empty()) throw WrongUsage("-- needs a program to run");
  if (!options.has_dashes && !options.operands.empty()) {
    const std::string& word = options.operands[0];
    throw WrongUsage(
        FindCommand(word) != nullptr
            ? fmt::format("{} must come before the options", word)
            : fmt::format("there is no command {}.{}", word, Suggestion(word, CommandNames())));
  }
  if (options.quiet && options.json) throw WrongUsage("--quiet does not go with --json");
  if (options.tries_fixes && options.operands.empty())
    throw WrongUsage("--try-fixes needs a program to run");

  CheckOwnProcess();
  Prober prober(options.timeout_seconds);
  Diagnosis diagnosis = Discover(prober, ProgramNames(options));
  Diagnose(prober, options.quick ? Kernels::kSkip : Kernels::kRun, options.operands, diagnosis);
  const std::optional<ProgramRun>& program = diagnosis.program;
  if (program && program->ending.kind == Ending::Kind::kNotStarted) {
    Complain(program->name() + ": " + program->ending.words);
    return program->ending.status;
  }
  if (options.quiet) {
    Print(Printable(Headlines(diagnosis, options.expected_devices)[0].text) + "\n");
  } else {
    std::vector<Problem> problems = FindProblems(diagnosis, prober);
    if (options.tries_fixes) TryFixesInProgram(diagnosis, prober, problems);
    Print(options.json ? JsonReport(diagnosis, problems)
                       : TextReport(diagnosis, problems, options.expected_devices,
                                    Screen(os::Output::Standard())));
  }
  return Fails(diagnosis, options) ? 1 : 0;
}

int Completion(const Options& options) {
  const std::string script = CompletionScript(Join(options.operands, " "));
  if (script.empty()) throw WrongUsage("the shell must be bash, zsh or fish");
  Print(script);
  return 0;
}

int RunCommand(const CommandRow& command, const Strings& words) {
  const Options options = ParseOptions(command, words);
  if (options.help) {
    Print(Help(command));
    return 0;
  }
  if (command.operands.empty() && !options.operands.empty())
    throw WrongUsage("unknown argument " + options.operands[0]);
  if (!command.runs_program && !command.operands.empty() && options.operands.empty())
    throw WrongUsage(fmt::format("{} needs {}", command.name, command.operands));
  if (command.name == "devices") return Devices(options);
  if (command.name == "fix") return Edit(Fix, options);
  if (command.name == "disable") return Edit(Disable, options);
  if (command.name == "enable") return Edit(Enable, options);
  if (command.name == "set") return Edit(Set, options);
  if (command.name == "unset") return Edit(Unset, options);
  if (command.name == "check") return Check(options);
  if (command.name == "trace") return Trace(options);
  if (command.name == "completion") return Completion(options);
  return Report(options);
}

}  // namespace
}  // namespace switchyard::doctor

int main(int argc, char** argv) {
  using namespace switchyard::doctor;
  const CommandRow* command = Commands().data();
  try {
    Strings words;
    for (const switchyard::Text& word : switchyard::os::ReadArguments(argc, argv))
      words.push_back(ToString(word));
    if (const CommandRow* named = words.empty() ? nullptr : FindCommand(words[0])) {
      command = named;
      words.erase(words.begin());
    }
    return RunCommand(*command, words);
  } catch (const WrongUsage& error) {
    Complain(error.what());
    switchyard::os::Output::Error().Write(ShortUsage(*command));
    return kWrongUsage;
  } catch (const Refusal& error) {
    Complain(error.what());
    return kWrongUsage;
  } catch (const EditFailure& error) {
    Complain(error.what());
    return 1;
  } catch (const std::exception& error) {
    Complain(error.what());
    return kOwnFailure;
  }
}
