#include "tests/layers/layered.h"

#include "absl/strings/str_cat.h"

namespace switchyard::test {
namespace {

std::filesystem::path BuiltProgramFile(const std::string& name) {
  const std::filesystem::path subject = OwnVariable("SUBJECT_FOLDER");
  return std::filesystem::absolute("tests/layers") / subject.filename() / name;
}

}  // namespace

std::string Layered::Driver() {
  const std::string driver = OwnVariable("LAYERS_DRIVER");
  return driver.empty() ? "fake" : driver;
}

void Layered::SetUp() {
  for (const char* layer : {"check", "trace"})
    Copy(Built(LibraryFile(std::string("switchyard_") + layer)), LayerFile(layer));
  Copy(Built(ProgramFile("cldoctor")), "prefix/bin/" + ProgramFile("cldoctor"));
  // On Linux, the debug file is the same program with nothing stripped.
  Copy(BuiltProgramFile(OnWindows()             ? "programs.exe"
                        : Kind() == "sanitized" ? "programs"
                                                : "programs.pdb"),
       ProgramsFile());
  if (OnWindows()) Copy(BuiltProgramFile("programs.pdb"), "prefix/bin/programs.pdb");
  std::filesystem::create_directory(Path("scratch"));
  if (!OnWindows()) Set("TMPDIR", Native("scratch"));

  // The faulty programs do not tidy up.
  Set("ASAN_OPTIONS", "detect_leaks=0");

  if (Driver() == "fake") {
    Copy(Built(LibraryFile("fake")), "mocks/" + LibraryFile("fake"));
    Write("vendors/fake.icd", Native("mocks/" + LibraryFile("fake")));
    return;
  }
  Copy("/etc/OpenCL/vendors/" + Driver() + ".icd", "vendors/real.icd");
  Set("RUSTICL_ENABLE", "swrast");
  // The cases share this cache folder, so the kernels are compiled once.
  Set("XDG_CACHE_HOME", OwnVariable("TEST_TMPDIR") + "/cache");
}

Result Layered::Doctor(Strings arguments, const std::string& program) {
  arguments.insert(arguments.end(), {"--", Native(ProgramsFile()), program});
  return Run("prefix/bin/" + ProgramFile("cldoctor"), arguments, MayDie::kYes);
}

Result Layered::Check(const std::string& program, Strings options) {
  options.insert(options.begin(), {"check", "--json=findings.json"});
  return Doctor(options, program);
}

std::vector<Json> Layered::Findings() const {
  return Json::Parse(ReadFile(Path("findings.json"))).Select("findings/*");
}

Result Layered::RunAlone(const std::string& program) {
  return Run(ProgramsFile(), {program}, MayDie::kYes);
}

Result Layered::Shell(const std::string& script) {
  return RunOnHost({"bash", "-c", "PATH=$PWD/prefix/bin:$PATH\n" + script}, MayDie::kYes);
}

std::string Layered::LineOf(const Json& place) const {
  std::string line = place.Text("file") + ":" + place.Text("line");
  // Under Wine cldoctor has no symbolizer to run, so the host's symbolizer resolves the offset that
  // cldoctor reports.
  if (OnWindows()) {
    const auto offset = static_cast<uint64_t>(place.Number("stack/0/offset"));
    line = Lines(RunOnHost({"llvm-symbolizer-19", "--output-style=GNU", "--relative-address", "-e",
                            Path(ProgramsFile()), absl::StrCat(offset)})
                     .out)
               .at(1);
  }
  return line.substr(line.find_last_of("/\\") + 1);
}

Strings Layered::Marks(const Result& result, const std::string& label) {
  Strings marks;
  for (const std::string& line : Lines(result.out)) {
    if (line.starts_with(label + " ")) marks.push_back(line.substr(label.size() + 1));
  }
  return marks;
}

}  // namespace switchyard::test
