// cldoctor: why does OpenCL not see my device?

#include "loader/base/strings.h"
#include "loader/os/process.h"
#include "tools/cldoctor/complain.h"
#include "tools/cldoctor/probe_child.h"
#include "tools/cldoctor/report.h"
#include "tools/cldoctor/trace.h"

namespace switchyard::doctor {
namespace {

constexpr char kUsage[] = R"(usage: cldoctor [--json] [--timeout=SECONDS]
       cldoctor trace -o FILE -- PROGRAM [ARGUMENT...]

Tries every OpenCL driver and layer in a child process, and says what is wrong and how to fix it.
Exits 0 if there is a usable device, 1 if there is none, and 2 on wrong usage.

  --json              print the report for scripts
  --timeout=SECONDS   how long one try may take (default 15)
  --help, --version

trace runs a program, writes its OpenCL calls to FILE as Trace Event JSON, and sums them up.
)";

int WrongUsage(const char* pattern, std::initializer_list<Piece> pieces = {}) {
  Complain(pattern, pieces);
  Output::Error().Write(kUsage);
  return 2;
}

bool UsesColour(const Output& output) {
  Text refusal;
  os::ReadVariable("NO_COLOR", refusal);
  return refusal.empty() && output.EnableColour();
}

int Trace(Arguments& arguments) {
  if (arguments.size() < 3 || arguments[1].view() != "-o" || arguments[2].empty()) {
    return WrongUsage("trace needs -o FILE");
  }
  size_t index = arguments.size() > 3 && arguments[3].view() == "--" ? 4 : 3;
  Arguments command;
  for (; index < arguments.size(); ++index) command.Append(std::move(arguments[index]));
  if (command.empty()) return WrongUsage("trace needs a program to run");
  return RunTraced(arguments[2], command, UsesColour(Output::Error()));
}

int Report(const Arguments& arguments) {
  constexpr std::string_view kTimeout = "--timeout=";
  const Output output = Output::Standard();
  bool json = false;
  unsigned timeout_seconds = 15;
  for (const std::string_view argument : arguments) {
    if (argument == "--help" || argument == "-h" || argument == "--version") {
      output.Write(argument == "--version" ? "cldoctor (Switchyard) " SWITCHYARD_VERSION "\n"
                                           : kUsage);
      return 0;
    }
    if (argument == "--json") {
      json = true;
    } else if (!StartsWith(argument, kTimeout)) {
      return WrongUsage("unknown argument %", {argument});
    } else if (!ParseNumber(Tail(argument, kTimeout.size()), timeout_seconds) ||
               timeout_seconds == 0) {
      return WrongUsage("--timeout takes a whole number of seconds, from 1 up");
    }
  }
  const Diagnosis diagnosis = Diagnose(timeout_seconds);
  output.Write(json ? JsonReport(diagnosis) : TextReport(diagnosis, UsesColour(output)));
  return diagnosis.UsableDevices() != 0 ? 0 : 1;
}

int Run(Arguments arguments) {
  const std::string_view first = arguments.empty() ? "" : arguments[0].view();
  if (first == kProbeCommand) {
    RunProbeChild(arguments);
  } else if (first == kLoaderCommand) {
    RunLoaderChild();
  } else {
    return first == "trace" ? Trace(arguments) : Report(arguments);
  }
  return 0;
}

}  // namespace
}  // namespace switchyard::doctor

int main(int argc, char** argv) {
  return switchyard::doctor::Run(switchyard::ReadArguments(argc, argv));
}
