// The fixture for tests of cldoctor: a simulated machine with cldoctor installed.

#ifndef SWITCHYARD_TESTS_TOOLS_DOCTOR_H_
#define SWITCHYARD_TESTS_TOOLS_DOCTOR_H_

#include "tests/fixture/json.h"
#include "tests/fixture/machine.h"

namespace switchyard::test {

using ::testing::AllOf;
using ::testing::Contains;
using ::testing::StartsWith;

class Doctor : public Machine {
 protected:
  Doctor();

  // On Windows the tools are elevated, so there the drivers are in the prefix.
  static std::string Vendors() { return OnWindows() ? "prefix/bin/OpenCL/vendors/" : "vendors/"; }
  void Add(const std::string& name, const std::string& library) {
    Write(Vendors() + name + ".icd", library);
  }

  // A mock with one GPU that runs kernels. Earlier lines of a script win.
  static Strings WithGpu(Strings script = {});
  void AddGood() { Add("good", Mock("good", WithGpu({"talk"}))); }

  // What cldoctor --json prints. The default time-out suits a busy machine.
  Json JsonReport(int status = 0, const Strings& options = {});

  // The texts that the paths pick from that report.
  Strings Ask(const Strings& paths, int status = 0, const Strings& options = {}) {
    return JsonReport(status, options).Texts(paths);
  }

  // The path of the problems that have one cause, or of one member of each.
  static std::string Problem(const std::string& cause, const std::string& member = "") {
    return "problems/cause=" + cause + "/" + member;
  }

  // Returns the causes of the report's problems, except those about the host's own GPU or loader.
  static Strings CausesIn(const Json& report);

  // The text report, with its wrapped lines joined again.
  std::string Report(const Strings& options = {});
  static std::string Folded(const std::string& text);

  // The platforms that have a device, as a program finds them now.
  std::string PlatformsWithDevices();

  // Runs the command that fixes the problem with `cause`, and returns the platforms that then have
  // a device. `status` is the exit status expected of cldoctor before the fix. The tests run no
  // PowerShell, so on Windows the command must be one that sets a variable.
  std::string AfterFix(const std::string& cause, int status);

  Result Shell(const std::string& script) const { return RunOnHost({"bash", "-c", script}); }

  // A prefix for a command that drops root's capabilities, with which root could read any file.
  static std::string Unprivileged();

  // Builds a library from C. Linux only.
  void Compile(const std::string& path, const std::string& source, const std::string& flags);
};

}  // namespace switchyard::test

#endif  // SWITCHYARD_TESTS_TOOLS_DOCTOR_H_
