// cldoctor: why does OpenCL not see my device?

#include "tools/cldoctor/command_line.h"
#include "tools/cldoctor/report/report.h"
#include "tools/cldoctor/system/host.h"

namespace switchyard::doctor {
namespace {

constexpr int kWrongUsage = 2;
constexpr int kOwnFailure = 125;  // As env and timeout report a failure of their own.

struct EditCommand {
  std::string_view name;
  const char* operand;  // Null if it takes none.
  int (*run)(Prober& prober, const Scope& scope, const Strings& operands);
};

constexpr EditCommand kEditCommands[] = {{"fix", nullptr, Fix},
                                         {"disable", "a driver or layer", Disable},
                                         {"enable", "a driver or layer", Enable},
                                         {"set", "NAME=VALUE", Set},
                                         {"unset", "a setting's name", Unset}};

int Edit(const EditCommand& command, const Strings& words) {
  const Options options = ParseOptions(words, "-h",
                                       {{"help", no_argument, nullptr, 'h'},
                                        {"program", required_argument, nullptr, 'p'},
                                        {"system", no_argument, nullptr, 'y'},
                                        {"timeout", required_argument, nullptr, 't'},
                                        {}});
  if (options.help) {
    Print(kUsage);
    return 0;
  }
  if (command.operand == nullptr && !options.operands.empty())
    throw WrongUsage("unknown argument " + options.operands[0]);
  if (command.operand != nullptr && options.operands.empty())
    throw WrongUsage(fmt::format("{} needs {}", command.name, command.operand));
  CheckOwnHealth();
  Prober prober(options.timeout_seconds);
  return command.run(prober, options.scope, options.operands);
}

int Check(const Strings& words) {
  Options options = ParseOptions(words, "+h",
                                 {{"abort", no_argument, nullptr, 'a'},
                                  {"bounds", no_argument, nullptr, 'b'},
                                  {"help", no_argument, nullptr, 'h'},
                                  {"ignore", required_argument, nullptr, 'i'},
                                  {"json", required_argument, nullptr, 'J'},
                                  {"timeout", required_argument, nullptr, 't'},
                                  {}});
  if (options.help) {
    Print(kUsage);
    return 0;
  }
  if (options.operands.empty()) throw WrongUsage("check needs a program to run");
  options.check.timeout_seconds = options.timeout_seconds;
  options.check.json_file = options.json_file;
  return RunChecked(options.check, options.operands);
}

int Trace(const Strings& words) {
  // With the +, options end at the first word that is none.
  Options options = ParseOptions(words, "+ho:",
                                 {{"complete", required_argument, nullptr, 'c'},
                                  {"help", no_argument, nullptr, 'h'},
                                  {"json", required_argument, nullptr, 'J'},
                                  {"summary", required_argument, nullptr, 'S'},
                                  {"no-device", no_argument, nullptr, 'd'},
                                  {"only", required_argument, nullptr, 'f'},
                                  {}});
  if (options.help) {
    Print(kUsage);
    return 0;
  }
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

int Report(const Strings& words) {
  const Options options = ParseOptions(words, "+h",
                                       {{"help", no_argument, nullptr, 'h'},
                                        {"json", no_argument, nullptr, 'j'},
                                        {"program", required_argument, nullptr, 'p'},
                                        {"quick", no_argument, nullptr, 'q'},
                                        {"strict", no_argument, nullptr, 's'},
                                        {"timeout", required_argument, nullptr, 't'},
                                        {"version", no_argument, nullptr, 'v'},
                                        {}});
  if (options.help || options.version) {
    Print(options.help ? kUsage : "cldoctor (Switchyard) " SWITCHYARD_VERSION "\n");
    return 0;
  }
  if (options.has_dashes && options.operands.empty()) throw WrongUsage("-- needs a program to run");
  if (!options.has_dashes && !options.operands.empty())
    throw WrongUsage("unknown argument " + options.operands[0]);

  CheckOwnHealth();
  Prober prober(options.timeout_seconds);
  std::string name = options.scope.program;
  if (name.empty() && !options.operands.empty()) name = options.operands[0];
  Strings names = name.empty() ? Strings{} : NamesOfProgram(name);
  if (options.scope.program.empty()) AddScriptName(options.operands, names);
  Diagnosis diagnosis = Discover(prober, names);
  Diagnose(prober, options.quick ? Kernels::kSkip : Kernels::kRun, options.operands, diagnosis);
  const std::optional<ProgramRun>& program = diagnosis.program;
  if (program && program->ending.kind == Ending::Kind::kNotStarted) {
    Complain(program->name + ": " + program->ending.words);
    return program->ending.status;
  }
  const std::vector<Problem> problems = FindProblems(diagnosis, prober);
  Print(options.json ? JsonReport(diagnosis, problems)
                     : TextReport(diagnosis, problems, Screen(os::Output::Standard())));
  const bool fails = diagnosis.together.UsableDevices() == 0 ||
                     (program && program->GetsNoDevice()) ||
                     (options.strict && diagnosis.HasAnyFailure());
  return fails ? 1 : 0;
}

}  // namespace
}  // namespace switchyard::doctor

int main(int argc, char** argv) {
  using namespace switchyard::doctor;
  try {
    Strings words;
    for (const switchyard::Text& word : switchyard::os::ReadArguments(argc, argv))
      words.push_back(ToString(word));
    if (!words.empty() && words[0] == "check") return Check(words);
    if (!words.empty() && words[0] == "trace") return Trace(words);
    for (const EditCommand& command : kEditCommands) {
      if (!words.empty() && words[0] == command.name) return Edit(command, words);
    }
    words.insert(words.begin(), "cldoctor");
    return Report(words);
  } catch (const WrongUsage& error) {
    Complain(error.what());
    switchyard::os::Output::Error().Write(kUsage);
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
