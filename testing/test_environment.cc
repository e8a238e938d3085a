// Sets the loader's variables when an opencl_test starts. Doing that inside the process gives
// absolute paths, and the same drivers under `bazel run`, in a debugger and under Wine.

#include "testing/test_environment.h"

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>

#include "loader/base/compiler.h"
#include "loader/settings/table.h"
#include "testing/process.h"
#include "tools/cpp/runfiles/runfiles.h"

namespace switchyard::testing {
namespace {

namespace fs = std::filesystem;
using bazel::tools::cpp::runfiles::Runfiles;

[[noreturn]] void Fail(const std::string& message) {
  std::fprintf(stderr, "opencl_test: %s\n", message.c_str());
  std::_Exit(1);
}

const char* Name(Setting setting) {
  return std::ranges::find(kSettingTable, setting, &SettingRow::setting)->name;
}

bool Contains(const char* const* list, std::string_view item) {
  while (*list != nullptr && *list != item) ++list;
  return *list != nullptr;
}

// Whether this variable keeps the value that it had when the test started.
bool IsKept(const SettingRow& row) {
  if (Contains(kTestEnvironment.kept_variables, row.name)) return true;
  switch (row.setting) {
    case Setting::kLog:
    case Setting::kDebug:
    case Setting::kEnableTrace:
      return true;
    case Setting::kFilenames:
    case Setting::kAddVendors:
    case Setting::kVendors:
    case Setting::kVendorPath:
      return kTestEnvironment.has_host_drivers;
    default:
      return false;
  }
}

fs::path Locate(const Runfiles& runfiles, const char* runfile) {
  const fs::path path = runfiles.Rlocation(runfile);
  if (!fs::exists(path)) Fail(std::string(runfile) + " is not among the test's runfiles");
  return fs::absolute(path).make_preferred();
}

// Puts the libraries before any that the variable names already.
void AddLibraries(Setting setting, const Runfiles& runfiles, const char* const* libraries) {
  std::string list;
  for (; *libraries != nullptr; ++libraries)
    list += Locate(runfiles, *libraries).string() + kListSeparator;
  const char* rest = std::getenv(Name(setting));
  SetVariable(Name(setting), list + (rest == nullptr ? "" : rest));
}

void SetUnlessKept(Setting setting, const std::string& value) {
  if (std::getenv(Name(setting)) == nullptr) SetVariable(Name(setting), value);
}

void ApplySettings(const char* const* settings) {
  for (; *settings != nullptr; settings += 2) {
    const std::string_view name = settings[0];
    if (std::ranges::none_of(kSettingTable,
                             [&](const SettingRow& row) { return row.name == name; }))
      Fail("`settings` has " + std::string(name) + ", which is not one of the loader's settings");
    SetVariable(settings[0], settings[1]);
  }
}

void SetUpTest() {
  std::string error;
  const std::unique_ptr<Runfiles> runfiles(Runfiles::Create(ProgramPath(), &error));
  if (runfiles == nullptr) Fail(error);

  for (const SettingRow& row : kSettingTable) {
    if (!IsKept(row)) SetVariable(row.name, "");
  }
  const std::string nowhere = Locate(*runfiles, kTestEnvironment.empty_file).parent_path().string();
  if (!kTestEnvironment.has_host_drivers) SetUnlessKept(Setting::kVendors, nowhere);
  SetUnlessKept(Setting::kLayerPath, nowhere);
  SetUnlessKept(Setting::kSettingsFile, Locate(*runfiles, kTestEnvironment.settings_file).string());
  // The guard (the loader's recovery from drivers that crash) remembers crashes from one run to the
  // next, which would make tests depend on each other.
  SetUnlessKept(Setting::kGuard, "off");
  ApplySettings(kTestEnvironment.settings);
  AddLibraries(Setting::kFilenames, *runfiles, kTestEnvironment.drivers);
  AddLibraries(Setting::kLayers, *runfiles, kTestEnvironment.layers);
  // Without cldoctor to give an exit status, an error that the check layer finds would fail no
  // test.
  if (std::getenv("OCL_CHECK_RECORDS") == nullptr && std::getenv("OCL_CHECK_ABORT") == nullptr)
    SetVariable("OCL_CHECK_ABORT", "1");
  ClaimLoaderName();
}
SWITCHYARD_RUN_AT_START(SetUpTest);

}  // namespace
}  // namespace switchyard::testing
