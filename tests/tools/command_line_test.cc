// cldoctor's list of devices, its options for scripts, its help and its completions.

#include "tests/tools/doctor.h"

namespace switchyard::test {
namespace {

using CommandLine = Doctor;

TEST_F(CommandLine, EachTermThatDevicesPrintsChoosesThatDevice) {
  Add("a", Mock("a", {"gpus=2", "named_devices", "kernel", "pci=standard", "uuid"}));
  Add("b", Mock("b", {"gpus=1", "cpus=1", "named_devices", "kernel"}));
  Set("OCL_ICD_DEVICES", "cpu");
  const Json list = Json::Parse(RunBuilt("cldoctor", {"devices", "--json"}).out);
  EXPECT_THAT(list.Rows("devices/*", {"number", "number_by_type", "name", "hidden"}),
              ElementsAre("0:0 gpu:0 a-gpu0 true", "0:1 gpu:1 a-gpu1 true", "1:0 gpu:2 b-gpu0 true",
                          "1:1 cpu:0 b-cpu0 false"));
  EXPECT_THAT(list.Texts({"devices/2/pci_address", "devices/2/uuid"}), ElementsAre("", ""));
  const Strings terms = {"gpu:1", "pci:0002:3c:01.2", "uuid:f1112233-4455-6677-8899-aabbccddee01"};
  const std::string text = Report({"devices"});
  EXPECT_THAT(text, ContainsRegex("0:1 GPU: a-gpu1 driver .+, [1-9][0-9]* MiB gpu:1 "));
  for (const std::string& term : terms) {
    EXPECT_THAT(text, HasSubstr(" " + term + " "));
    Set("OCL_ICD_DEVICES", term);
    EXPECT_THAT(Probe({"devices"}), ElementsAre("a-gpu1")) << term;
  }
}

TEST_F(CommandLine, DevicesFailsWhereThereIsNone) {
  EXPECT_EQ(RunBuilt("cldoctor", {"devices"}).status, 1);
}

TEST_F(CommandLine, ExpectAndQuietServeAHealthCheck) {
  Add("a", Mock("a", WithGpu({"gpus=2"})));
  const Result enough = RunBuilt("cldoctor", {"--quiet", "--expect=2"});
  EXPECT_EQ(enough.status, 0);
  EXPECT_THAT(Lines(enough.out), ElementsAre(AllOf(StartsWith("OpenCL has 2 usable devices"),
                                                   Not(HasSubstr("Expected")))));
  const Result too_few = RunBuilt("cldoctor", {"--quiet", "--expect=3"});
  EXPECT_EQ(too_few.status, 1);
  EXPECT_THAT(Lines(too_few.out), ElementsAre(::testing::EndsWith(". Expected: 3.")));
}

TEST_F(CommandLine, TheJsonSaysWhereAndWhenItWasMade) {
  AddGood();
  const Strings host =
      Ask({"host/name", "host/system", "host/kernel", "host/time", "host/cldoctor"});
  ASSERT_THAT(host, ElementsAre(ContainsRegex("."), ContainsRegex("."),
                                ContainsRegex(OnWindows() ? "^Windows NT [0-9]" : "^Linux [0-9]"),
                                ContainsRegex("^20[0-9-]+T[0-9:]+Z$"), ContainsRegex("^[0-9]")));
  EXPECT_THAT(RunBuilt("cldoctor", {"--version"}).out, HasSubstr(host[4]));
}

TEST_F(CommandLine, AMalformedTermOrRankIsNamed) {
  AddGood();
  Set("OCL_ICD_DEVICES", "cpu, gpu:first");
  EXPECT_THAT(Ask({"problems/0/fix"}, 1), ElementsAre(HasSubstr("in 'gpu:first'")));
  EXPECT_THAT(RunBuilt("cldoctor", {"set", "OCL_ICD_DEVICES=gpu,pci:3b"}).err,
              HasSubstr("in 'pci:3b'"));
  Set("OCL_ICD_DEVICES", "gpu:rank");
  Set("SLURM_LOCALID", "-1");
  EXPECT_THAT(Ask({"problems/0/summary"}, 1),
              ElementsAre(StartsWith("SLURM_LOCALID='-1' is not a valid rank")));
}

TEST_F(CommandLine, EachCommandHasItsOwnHelp) {
  const std::string overview = RunBuilt("cldoctor", {"--help"}).out;
  for (const std::string command :
       {"devices", "fix", "disable", "enable", "set", "unset", "check", "trace", "completion"}) {
    EXPECT_THAT(overview, HasSubstr("\n  " + command + " "));
    const Result help = RunBuilt("cldoctor", {command, "--help"});
    EXPECT_EQ(help.status, 0);
    EXPECT_THAT(help.out, StartsWith("usage: cldoctor " + command + " "));
    EXPECT_EQ(help.out.find("--bounds") != std::string::npos, command == "check");
    for (const std::string& line : Lines(help.out + overview)) EXPECT_LE(line.size(), 80U) << line;
  }
}

TEST_F(CommandLine, AMistypedNameGetsTheNearest) {
  EXPECT_THAT(RunBuilt("cldoctor", {"devcies"}).err, HasSubstr("Did you mean devices?"));
  EXPECT_THAT(RunBuilt("cldoctor", {"chekc", "--", "app"}).err, HasSubstr("Did you mean check?"));
  EXPECT_THAT(RunBuilt("cldoctor", {"check", "--bonds"}).err, HasSubstr("Did you mean --bounds?"));
  EXPECT_THAT(RunBuilt("cldoctor", {"frobnicate"}).err, Not(HasSubstr("Did you mean")));
}

TEST_F(CommandLine, BashCompletesCommandsOptionsAndValues) {
  SKIP_ON_WINDOWS("it needs bash");
  const auto complete = [&](const std::string& words) {
    return Shell("source <(prefix/bin/cldoctor completion bash); COMP_WORDS=(cldoctor " + words +
                 "); COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); _cldoctor; echo -n ${COMPREPLY[*]}")
        .out;
  };
  EXPECT_EQ(complete("d"), "devices disable");
  EXPECT_EQ(complete("--qui"), "--quick --quiet");
  EXPECT_EQ(complete("check --b"), "--bounds");
  EXPECT_EQ(complete("trace --b"), "");
  EXPECT_EQ(complete("check --ignore = lea"), "leak");
  EXPECT_EQ(complete("set OCL_ICD_DEV"), "OCL_ICD_DEVICES=");
  EXPECT_EQ(complete("check -- app --b"), "");
}

}  // namespace
}  // namespace switchyard::test
