#include "tools/cldoctor/command_line.h"

#include "tools/check/records/rules.h"
#include "tools/check/text/spelling.h"

namespace switchyard::doctor {

const char kUsage[] = R"(usage: cldoctor [OPTION...] [-- PROGRAM [ARGUMENT...]]
       cldoctor fix | disable NAME... | enable NAME...
       cldoctor set NAME=VALUE... | unset NAME...
       cldoctor check [OPTION...] -- PROGRAM [ARGUMENT...]
       cldoctor trace [OPTION...] -- PROGRAM [ARGUMENT...]
       cldoctor trace --summary=TRACE | --complete=TRACE

Tries every OpenCL driver and layer in a child process, runs a kernel on each
device, and says what is wrong and how to fix it. With a PROGRAM, it runs that
too, and says which loader it gets.

  --quick             run no kernels
  --strict            exit 1 if any driver, layer or device fails
  --json              print the report for scripts
  --program=NAME      with the settings of that program
  --timeout=SECONDS   how long one try may take (default: the setting
                      OCL_ICD_GUARD_TIMEOUT, or 15)
  --help, --version

Exits 0 if there is a usable device, 1 if there is none, 2 on wrong usage,
125 if cldoctor itself cannot work, and 127 if PROGRAM cannot be run.

fix disables the drivers and layers that crash, and with a timeout those that
hang. disable and enable do so by name, and set and unset change any setting.
All five edit your settings file, which holds for every program, however it is
started.

  --program=PATTERN   only for programs whose file name matches
  --system            for every user

check runs a program, and says what it does wrong with OpenCL, and on which
line. Its exit status is the program's, or 1 if that is 0 and there was an error.

  --bounds            also find kernels that write past the end of a buffer
  --timeout=SECONDS   stop a program that hangs for this long, and exit 124
  --ignore=RULES      leave out these rules, such as 'leak,null-handle'
  --abort             abort the program at the first error, for a debugger
  --json=FILE         also write the findings, for scripts

trace runs a program, and sums up its calls, its kernels' times, its failed
builds and what it never released. Its exit status is the program's.

  -o FILE             also write a timeline, as Trace Event JSON
  --json=FILE         also write the summary, for scripts
  --only=PATTERNS     record only these functions, such as 'clEnqueue*,clFinish'
  --no-device         do not time commands on the device
  --summary=TRACE     run nothing, and sum up a saved timeline
  --complete=TRACE    run nothing, and add to a timeline what the trace layer,
                      used without cldoctor, recorded before a crash

In a FILE, %p is the program's process id, %h the host's name, %q{NAME} that
variable, and %% a percent sign.
)";

namespace {

// What getopt gives for a word that is no option, if its letters start with a -.
constexpr int kOperand = 1;

std::string FileAfter(std::string_view option) {
  // With the value left out, getopt takes the -- that comes before the program.
  if (*optarg == '\0' || std::string_view(optarg) == "--")
    throw WrongUsage(fmt::format("{} needs a file", option));
  return optarg;
}

void AddRules(std::string_view list, Strings& rules) {
  if (!HasItems(list, ',')) throw WrongUsage("--ignore needs a rule");
  for (const std::string& name : Split(list, ',')) {
    rules.push_back(name);
    if (check::FindRule(name) != check::Rule::kNone) continue;
    const std::string all =
        Join({std::begin(check::kRuleNames), std::end(check::kRuleNames)}, ", ");
    const std::string_view nearest = check::NearestName(name, all, ',');
    throw WrongUsage(nearest.empty()
                         ? fmt::format("{} is no rule. The rules are {}", name, all)
                         : fmt::format("{} is no rule. Did you mean {}?", name, nearest));
  }
}

}  // namespace

Options ParseOptions(Strings words, const char* letters, const std::vector<option>& names) {
  std::vector<char*> pointers;
  for (std::string& word : words) pointers.push_back(word.data());
  pointers.push_back(nullptr);
  const auto next = [&] {
    return getopt_long(static_cast<int>(words.size()), pointers.data(), letters, names.data(),
                       nullptr);
  };
  Options options;
  opterr = 0;
  for (int position = optind, letter = next(); letter != -1; position = optind, letter = next()) {
    switch (letter) {
      case 'h':
        options.help = true;
        break;
      case 'v':
        options.version = true;
        break;
      case 'j':
        options.json = true;
        break;
      case 'q':
        options.quick = true;
        break;
      case 's':
        options.strict = true;
        break;
      case 'y':
        options.scope.system = true;
        break;
      case 'p':
        options.scope.program = Trim(optarg);
        if (!options.scope.program.empty()) break;
        throw WrongUsage("--program needs a name");
      case 'o':
        options.trace.file = FileAfter("-o");
        break;
      case 'J':
        options.json_file = FileAfter("--json");
        break;
      case 'S':
        options.trace_to_summarise = FileAfter("--summary");
        break;
      case 'a':
        options.check.aborts = true;
        break;
      case 'b':
        options.check.checks_bounds = true;
        break;
      case 'i':
        AddRules(optarg, options.check.ignored_rules);
        break;
      case 'f':
        if (!HasItems(optarg, ',')) throw WrongUsage("--only needs a pattern");
        options.trace.only += fmt::format("{},", optarg);
        break;
      case 'd':
        options.trace.times_devices = false;
        break;
      case 'c':
        options.trace_to_complete = optarg;
        break;
      case 't':
        if (unsigned seconds = 0; ParseNumber(optarg, seconds) && seconds != 0) {
          options.timeout_seconds = seconds;
          break;
        }
        throw WrongUsage("--timeout takes a whole number of seconds, from 1 up");
      case kOperand:
        options.operands.emplace_back(optarg);
        break;
      default:
        throw WrongUsage("cannot use the argument " + words[position]);
    }
  }
  options.operands.insert(options.operands.end(), words.begin() + optind, words.end());
  options.has_dashes = words[optind - 1] == "--";
  return options;
}

}  // namespace switchyard::doctor
