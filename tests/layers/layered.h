// A machine with one driver, on which the small programs run under cldoctor.
//
// LAYERS_DRIVER chooses the driver: `pocl` and `rusticl` are Debian's, and otherwise it is the fake
// one.

#ifndef SWITCHYARD_TESTS_LAYERS_LAYERED_H_
#define SWITCHYARD_TESTS_LAYERS_LAYERED_H_

#include "tests/fixture/json.h"
#include "tests/fixture/machine.h"

namespace switchyard::test {

class Layered : public Machine {
 protected:
  void SetUp() override;

  static std::string Driver();

  // Runs cldoctor with `arguments`, followed by one of the small programs.
  Result Doctor(Strings arguments, const std::string& program);

  // Runs cldoctor check. Findings() then returns its findings.
  Result Check(const std::string& program, Strings options = {"--ignore=leak"});
  std::vector<Json> Findings() const;

  Result RunAlone(const std::string& program);

  // A script in which cldoctor and programs are commands.
  Result Shell(const std::string& script);

  // Returns the file and line of a finding or a note, such as "misuses.cc:12".
  std::string LineOf(const Json& place) const;

  // The lines that the program has printed after this label.
  static Strings Marks(const Result& result, const std::string& label);

  static std::string ProgramsFile() { return "prefix/bin/" + ProgramFile("programs"); }
  static std::string LayerFile(const std::string& name) {
    return (OnWindows() ? "prefix/bin/" : "prefix/lib/") + LibraryFile("switchyard_" + name);
  }
};

}  // namespace switchyard::test

#endif  // SWITCHYARD_TESTS_LAYERS_LAYERED_H_
