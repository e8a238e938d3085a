#include "tests/kit/runner/cases.h"

#include <windows.h>

#include <atomic>
#include <stdexcept>

#include "absl/strings/ascii.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "tests/fixture/process_windows.h"

namespace switchyard::test::kit {

struct Suite {
  const char* name;
  const char* program;
  const char* filter = "*";
  const char* start = "";  // SUBJECT_START, for the fixture.
};

namespace {

namespace fs = std::filesystem;

// The tools have the longest cases, so they start first.
constexpr Suite kSuites[] = {
    {"tools", "tools-cases.exe"},
    {"behaviour", "behaviour-cases.exe"},
    {"on-demand", "behaviour-cases.exe", ON_DEMAND_CASES, "on-demand"},
    {"trace", "trace-cases.exe"},
    {"windows", "windows-cases.exe"},
};

#if defined(__aarch64__)
constexpr char kSubjectKind[] = "kit_arm64";
#elif defined(__x86_64__)
constexpr char kSubjectKind[] = "kit64";
#else
constexpr char kSubjectKind[] = "kit32";
#endif

// The fixture has a shorter limit for each program that a case starts.
constexpr std::chrono::minutes kTimeLimit(20);

Result RunSuite(const Workspace& workspace, const Suite& suite, Strings arguments,
                const std::string& folder_name) {
  const fs::path folder = workspace.scratch() / folder_name;
  Environment environment = SystemVariables();
  environment.merge(ProfileIn(folder));
  environment["SUBJECT_FOLDER"] = ToUtf8(workspace.files() / "subject");
  environment["SUBJECT_KIND"] = kSubjectKind;
  environment["SUBJECT_LIBRARY"] = ToUtf8(workspace.loader());
  environment["SUBJECT_START"] = suite.start;
  arguments.insert(arguments.begin(), ToUtf8(workspace.files() / suite.program));
  Result result = RunProcessTree(arguments, environment, folder, kTimeLimit);
  RemoveFolder(folder);
  return result;
}

// googletest lists a line "GROUP." and then each of that group's tests, indented. A comment may
// follow a name.
Strings ParseList(const std::string& list) {
  Strings tests;
  std::string group;
  for (const std::string& line : Strings(absl::StrSplit(list, '\n', absl::SkipWhitespace()))) {
    const std::string name(absl::StripAsciiWhitespace(line.substr(0, line.find('#'))));
    if (line.starts_with(' ')) {
      tests.push_back(group + name);
    } else {
      group = name;
    }
  }
  return tests;
}

// It reads what cases_main.cc prints.
Outcome OutcomeOf(const std::string& name, const Result& result) {
  absl::string_view text = result.out;
  if (result.status == 0 && text == "passed\n") return {name, Outcome::Status::kPassed};
  if (result.status == 1 && absl::ConsumeSuffix(&text, "failed\n"))
    return {name, Outcome::Status::kFailed, std::string(text)};
  if (result.status != 0 || !absl::ConsumeSuffix(&text, "skipped\n"))
    return {name, Outcome::Status::kFailed, DescribeExit(result) + "\n" + result.out + result.err};
  const std::string reason(absl::StripAsciiWhitespace(text));
  if (reason.starts_with("does not apply:")) return {name, Outcome::Status::kSkipped, reason};
  return {name, Outcome::Status::kFailed, "it may not be skipped here: " + reason};
}

Outcome RunCase(const Workspace& workspace, const Case& item, size_t number) {
  try {
    return OutcomeOf(item.Name(), RunSuite(workspace, *item.suite, {"--gtest_filter=" + item.test},
                                           std::to_string(number)));
  } catch (const std::exception& error) {
    return {item.Name(), Outcome::Status::kFailed, error.what()};
  }
}

// Runs `work` on this thread and on `count` - 1 others. The headers of mingw's gcc, with which this
// file is linted, have no std::thread.
void RunOnThreads(unsigned count, std::function<void()> work) {
  struct Start {
    static DWORD WINAPI Thread(void* function) {
      (*static_cast<std::function<void()>*>(function))();
      return 0;
    }
  };
  std::vector<HANDLE> threads;
  for (unsigned number = 1; number < count; ++number) {
    if (HANDLE thread = CreateThread(nullptr, 0, Start::Thread, &work, 0, nullptr))
      threads.push_back(thread);
  }
  work();
  for (HANDLE thread : threads) {
    WaitForSingleObject(thread, INFINITE);
    CloseHandle(thread);
  }
}

}  // namespace

std::string Case::Name() const { return suite->name + ("/" + test); }

std::vector<Case> ListCases(const Workspace& workspace) {
  std::vector<Case> cases;
  for (const Suite& suite : kSuites) {
    const Result list =
        RunSuite(workspace, suite,
                 {"--gtest_list_tests", std::string("--gtest_filter=") + suite.filter}, suite.name);
    const Strings tests = ParseList(list.out);
    if (list.status != 0 || tests.empty()) {
      throw std::runtime_error(std::string(suite.program) +
                               " lists no cases: " + DescribeExit(list) + "\n" + list.err);
    }
    for (const std::string& test : tests) cases.push_back({&suite, test});
  }
  return cases;
}

Outcomes RunCases(const Workspace& workspace, const std::vector<Case>& cases, unsigned jobs,
                  const std::function<void(const Outcome&)>& on_outcome) {
  Outcomes outcomes(cases.size());
  std::atomic<size_t> next = 0;
  SRWLOCK lock = SRWLOCK_INIT;
  RunOnThreads(jobs, [&] {
    for (size_t index = next++; index < cases.size(); index = next++) {
      outcomes[index] = RunCase(workspace, cases[index], index);
      AcquireSRWLockExclusive(&lock);
      on_outcome(outcomes[index]);
      ReleaseSRWLockExclusive(&lock);
    }
  });
  return outcomes;
}

}  // namespace switchyard::test::kit
