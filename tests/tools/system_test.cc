// cldoctor on a machine with its own /etc, /dev and /sys, in a private mount namespace.

#include <sys/stat.h>
#include <unistd.h>

#include "absl/strings/str_cat.h"
#include "tests/tools/doctor.h"

namespace switchyard::test {
namespace {

class System : public Doctor {
 protected:
  void SetUp() override {
    if (geteuid() != 0) GTEST_SKIP() << "needs root: to mount folders and to have a second user";
    Write("etc/passwd", "root:x:0:0::/:/bin/sh\nworker:x:4000:4000::/:/bin/sh\n");
    Write("etc/group", "root:x:0:\nworker:x:4000:\nrender:x:4001:\n");
    Write("dev/null", "");
    std::filesystem::create_directory(Path("sys"));
    Set("PATH", "/usr/bin:/bin:/usr/sbin:/sbin");
    // In this namespace, the system's settings file belongs to the simulated machine.
    UseSettingsFiles();
  }

  // In the script, `worker` runs a command as a user who has just logged in.
  Result Inside(const std::string& script) {
    return RunOnHost({"unshare", "--mount", "--propagation=private", "bash", "-ec", R"(
        chmod a+rx . && chmod -R a+rX prefix vendors
        mount --bind /dev/null dev/null
        for folder in etc dev sys; do mount --no-mtab --rbind $folder /$folder; done
        mount --no-mtab -t tmpfs none /var/cache
        sudo() { "$@"; }
        worker() { setpriv --reuid=worker --regid=worker --init-groups "$@"; }
        )" + script});
  }

  Json ReportInside(const std::string& user = "worker") {
    return Json::Parse(Inside(user + " prefix/bin/cldoctor --json").out);
  }

  Strings AskInside(const Strings& paths, const std::string& user = "worker") {
    return ReportInside(user).Texts(paths);
  }

  void AddNode(const std::string& path, gid_t group, mode_t mode) {
    Write(path, "");
    ASSERT_EQ(chown(Path(path).c_str(), 0, group), 0);
    ASSERT_EQ(chmod(Path(path).c_str(), mode), 0);
  }

  void AddGpu(const std::string& address, const std::string& id, const std::string& driver) {
    Write("sys/bus/pci/devices/" + address + "/uevent",
          "DRIVER=" + driver + "\nPCI_CLASS=30000\nPCI_ID=" + id + "\n");
  }
};

TEST_F(System, ATraceOnAFullDiskStaysValidAndTellsItsLosses) {
  Install("a");
  Copy(Built("libswitchyard_trace.so"), "prefix/lib/libswitchyard_trace.so");
  const Result result = Inside(R"(
      mkdir records output
      mount --no-mtab -t tmpfs -o size=300k none records
      mount --no-mtab -t tmpfs -o size=300k none output
      TMPDIR=records prefix/bin/cldoctor trace -o output/trace.json -- prefix/bin/probe flush=20000
      jq '.traceEvents | length' output/trace.json)");
  ASSERT_EQ(result.status, 0) << result.err;
  EXPECT_THAT(result.err, ContainsRegex("cldoctor: [1-9][0-9]+ events lost"));
  EXPECT_THAT(result.err, HasSubstr("it has " + Lines(result.out)[0] + " events, and lacks "));
}

TEST_F(System, ASetUidProgramObeysTheSystemsFileAndIgnoresTheUsers) {
  Unset("OCL_ICD_VENDORS");
  for (const std::string name : {"a", "b", "c", "d"})
    Write("etc/OpenCL/vendors/" + name + ".icd", Mock(name));
  Write(UserSettings(), "OCL_ICD_DRIVERS_DISABLE = b\nOCL_ICD_FILENAMES = " + Mock("users"));
  Write("named.conf", "");
  const Result result = Inside(R"(
      chmod -R a+rX mocks home
      cp prefix/bin/probe setuid && chown worker setuid && chmod 4755 setuid
      (umask 077 && prefix/bin/cldoctor disable --system a >&2)
      prefix/bin/cldoctor disable --system --program=setuid c >&2
      prefix/bin/cldoctor disable --system --program=link d >&2
      prefix/bin/probe platforms
      ./setuid platforms
      OCL_ICD_SETTINGS=$PWD/named.conf ./setuid platforms
      ln -s setuid link && ./link platforms)");
  EXPECT_THAT(Lines(result.out), ElementsAre("users c d", "b d", "b d", "b d")) << result.err;
}

TEST_F(System, TheUserBeatsThePrefixWhichBeatsTheSystem) {
  for (const char* name : {"a", "b", "c"}) Install(name);
  Write("etc/OpenCL/switchyard.conf", "OCL_ICD_DRIVERS_SELECT = c");
  EXPECT_EQ(Inside("prefix/bin/probe platforms").out, "c\n");
  Write(PrefixSettings(), "OCL_ICD_DRIVERS_SELECT = b");
  EXPECT_EQ(Inside("prefix/bin/probe platforms").out, "b\n");
  Write(UserSettings(), "OCL_ICD_DRIVERS_SELECT = a");
  EXPECT_EQ(Inside("prefix/bin/probe platforms").out, "a\n");
  EXPECT_THAT(ReportInside("").Rows("settings/line=1", {"source", "state"}),
              ElementsAre("user in_force", "prefix overridden", "system overridden"));
}

TEST_F(System, ALibraryThatWasCutShortIsFoundThroughTheLinkersCache) {
  Add("good", Mock("good", WithGpu()));
  Add("cut", "libcut.so");
  MockAt("acme/libcut.so", "cut", WithGpu());
  Write("etc/ld.so.conf", Native("acme") + "\n");
  EXPECT_EQ(Inside(R"(ldconfig -X && prefix/bin/probe with_devices
      truncate --size=5000 acme/libcut.so && prefix/bin/probe with_devices)")
                .out,
            "[cut good]\n[good]\n");
}

TEST_F(System, OnlyRootEditsTheSystemsFile) {
  Set("HOME", "/nonexistent");
  AddGood();
  Write("etc/OpenCL/switchyard.conf", "OCL_ICD_DRIVERS_DISABLE = good\n");
  const Result denied = Inside("worker prefix/bin/cldoctor enable --system good");
  EXPECT_EQ(denied.status, 1);
  EXPECT_THAT(denied.err, HasSubstr("/etc/OpenCL/switchyard.conf: Permission denied"));
  const std::string command = AskInside({Problem("drivers_hidden", "lasting")}).at(0);
  EXPECT_THAT(command, StartsWith("sudo /"));
  EXPECT_THAT(Inside(command + "; prefix/bin/probe with_devices").out, HasSubstr("[good]"));
}

TEST_F(System, RootLeavesEverythingInAUsersHomeToThatUser) {
  // As real drivers do, this one makes a cache as it starts.
  Compile("libcaching.so", R"(
      #include <stdlib.h>
      __attribute__((constructor)) void Start() {
        system("mkdir -p ${XDG_CACHE_HOME:-$HOME/.cache}/acme");
      })",
          "-shared -Wl,--no-as-needed " + Mock("good", WithGpu()));
  Add("good", Native("libcaching.so"));
  Add("bad", Mock("bad", {"on_list=crash"}));
  Write("etc/passwd",
        "root:x:0:0::" + Native("root") + ":/bin/sh\nworker:x:4000:4000::/:/bin/sh\n");
  for (const std::string command : {"set OCL_ICD_DEVICES=gpu", "disable good", "fix"}) {
    for (const std::string variables :
         {"", "XDG_CACHE_HOME=$HOME/cache XDG_CONFIG_HOME=$HOME/a/b"}) {
      const Result result =
          Inside(absl::StrCat("rm -rf home && install -d -o worker -g worker home && export HOME ",
                              variables, "\nprefix/bin/cldoctor ", command, R"( >&2
          find home ! -user worker -o ! -group worker
          worker prefix/bin/cldoctor set OCL_ICD_LOG=off >/dev/null
          find home -type f -printf '%f\n')"));
      EXPECT_EQ(result.out, "switchyard.conf\n") << command << variables << result.err;
      EXPECT_THAT(Folded(result.err), HasSubstr("settings file of the user worker"));
    }
  }
  EXPECT_TRUE(std::filesystem::exists(Path("root/.cache/acme")));
}

TEST_F(System, UnderSudoAnEditSaysThatTheFileIsRoots) {
  AddGood();
  Add("bad", Mock("bad", {"on_list=crash"}));
  Set("SUDO_USER", "worker");
  for (const std::string command :
       {"set OCL_ICD_LOG=off", "unset OCL_ICD_LOG", "disable good", "enable good", "fix"}) {
    EXPECT_THAT(Folded(Inside("prefix/bin/cldoctor " + command).out),
                AllOf(HasSubstr("is root's own settings file"), HasSubstr("for worker"),
                      HasSubstr("--system")))
        << command;
  }
  EXPECT_THAT(Folded(Inside("prefix/bin/cldoctor disable --system good").out),
              AllOf(HasSubstr("Changed /etc/"), Not(HasSubstr("root's"))));
}

TEST_F(System, AnEditOnAFullDiskLeavesTheOldFile) {
  AddGood();
  const Result result = Inside(R"(
      mount --no-mtab -t tmpfs -o size=8k none home/.config/OpenCL && cd home/.config/OpenCL
      echo '# Mine' >switchyard.conf
      ! cat /proc/self/smaps /proc/self/smaps >filler 2>/dev/null
      ../../../prefix/bin/cldoctor disable good || echo "status $?"
      cat switchyard.conf && ls)");
  EXPECT_THAT(Lines(result.out), ElementsAre("status 1", "# Mine", "filler", "switchyard.conf"));
  EXPECT_THAT(result.err, HasSubstr("No space left on device"));
}

TEST_F(System, ANodeThatNeedsAGroupBesideADriverThatWorks) {
  AddNode("dev/kfd", 4001, 0660);
  Add("amdocl64", MockAt("mocks/libamdocl64.so", "amd", WithGpu({"needs_file=/dev/kfd"})));
  Add("cpu", Mock("cpu", {"cpus=1", "kernel"}));
  const Strings problem =
      AskInside({Problem("node_denied", "summary"), Problem("node_denied", "quote/*"),
                 Problem("node_denied", "run")});
  ASSERT_THAT(problem, ElementsAre(HasSubstr("/dev/kfd"), HasSubstr("mock: cannot open"),
                                   "sudo usermod -aG render worker"));
  EXPECT_EQ(Inside("worker prefix/bin/probe with_devices").out, "[cpu]\n");
  EXPECT_EQ(Inside(problem[2] + "; worker prefix/bin/probe with_devices").out, "[amd cpu]\n");
  EXPECT_THAT(AskInside({Problem("node_denied", "fix")},
                        "setpriv --reuid=worker --regid=worker --clear-groups"),
              ElementsAre(HasSubstr("Log out and in again")));
}

TEST_F(System, ANodeOfASilentDriverComesFromTheTable) {
  Add("intel", MockAt("mocks/libigdrcl.so", "intel", {"platforms=0"}));
  EXPECT_THAT(AskInside({Problem("no_device", "fix")}),
              ElementsAre(HasSubstr("/dev/dri/renderD*, which is not here")));
  AddNode("dev/dri/renderD128", 4002, 0660);
  EXPECT_THAT(AskInside({Problem("node_denied", "fix")}),
              ElementsAre(HasSubstr("--group-add 4002")));
}

TEST_F(System, ANodeForRootAlone) {
  AddNode("dev/mali0", 0, 0600);
  Add("mali", Mock("mali", WithGpu({"needs_file=/dev/mali0"})));
  const std::string command = AskInside({Problem("node_denied", "run")}).at(0);
  EXPECT_EQ(Inside(command + "; worker prefix/bin/probe with_devices").out, "[mali]\n");
}

TEST_F(System, AGpuWithNoDriver) {
  AddGood();
  AddGpu("0000:01:00.0", "10DE:2330", "nvidia");
  AddGpu("0000:02:00.0", "1234:1111", "bochs");
  AddNode("dev/kgsl-3d0", 0, 0666);
  EXPECT_THAT(AskInside({Problem("driver_not_installed", "summary"),
                         Problem("driver_not_installed", "fix")}),
              ElementsAre(HasSubstr("0000:01:00.0"), HasSubstr("/dev/kgsl-3d0"),
                          HasSubstr("nvidia-opencl-icd"), HasSubstr("Adreno")));
}

TEST_F(System, AnUnregisteredDriverWithNoDeviceStillServesItsGpu) {
  AddGood();
  AddGpu("0000:01:00.0", "10DE:2330", "nvidia");
  MockAt("prefix/lib/libnvidia-opencl.so.1", "nvidia", WithGpu({"hidden_by=CUDA_VISIBLE_DEVICES"}));
  Set("CUDA_VISIBLE_DEVICES", "");
  Strings causes;
  for (const Json& problem : ReportInside().Select("problems/*")) {
    if (SearchRegex(problem.Text("summary"), "nvidia|GPU")) causes.push_back(problem.Text("cause"));
  }
  EXPECT_THAT(causes, ElementsAre("not_registered", "device_hidden"));
}

TEST_F(System, RusticlGetsTheValueForThisGpu) {
  AddGpu("0000:03:00.0", "1002:73BF", "amdgpu");
  Add("rusticl", Mock("rusticl", WithGpu({"enabled_by=RUSTICL_ENABLE"})));
  Strings commands;
  for (const Json& problem : ReportInside().Select("problems/*")) {
    if (problem.Text("cause") != "not_registered") commands.push_back(problem.Text("run"));
  }
  EXPECT_THAT(commands, ElementsAre("export RUSTICL_ENABLE='radeonsi'"));
}

TEST_F(System, ASnapdragonsDisplayDriverLeadsToFreedreno) {
  Write("sys/class/drm/renderD128/device/uevent", "DRIVER=msm_dpu\n");
  Add("rusticl", Mock("rusticl", WithGpu({"enabled_by=RUSTICL_ENABLE"})));
  const std::string command = AskInside({Problem("device_not_enabled", "run")}).at(0);
  EXPECT_EQ(command, "export RUSTICL_ENABLE='freedreno'");
  EXPECT_EQ(Inside(command + "; worker prefix/bin/probe with_devices").out, "[rusticl]\n");
}

TEST_F(System, ADriverWithNoDeviceIsAProblemIfItsGpuIsHere) {
  Add("cpu", Mock("cpu", {"cpus=1", "kernel"}));
  Add("intel", MockAt("mocks/libigdrcl.so", "intel", {"platforms=0"}));
  EXPECT_THAT(AskInside({Problem("no_device", "cause")}), IsEmpty());
  AddGpu("0000:00:02.0", "8086:9A49", "i915");
  EXPECT_THAT(AskInside({Problem("no_device", "cause")}), ElementsAre("no_device"));
}

TEST_F(System, UnderWslThereIsNoKernelDriverToLoad) {
  AddNode("dev/dxg", 0, 0666);
  Add("nvidia", MockAt("mocks/libnvidia-opencl.so.1", "nvidia", {"platforms=0"}));
  EXPECT_THAT(
      AskInside({Problem("no_device", "fix")}),
      ElementsAre(AllOf(HasSubstr("Under WSL"), HasSubstr("PoCL"), Not(HasSubstr("load the")))));
}

TEST_F(System, AServiceCannotWriteItsTemporaryFolder) {
  Compile("libacme.so", R"(
      #include <stdlib.h>
      __attribute__((constructor)) void Start() {
        if (access(getenv("TMPDIR") ?: "/tmp", 2) == 0) setenv("HAS_FOLDER", "1", 1);
      })",
          "-shared -Wl,--no-as-needed " + Mock("a", WithGpu({"enabled_by=HAS_FOLDER"})));
  Add("acme", Native("libacme.so"));
  const std::string service = R"(unset TMPDIR && export CACHE_DIRECTORY=/var/cache
      mount --no-mtab --bind -o ro /tmp /tmp
      )";
  const Result result = Inside(service + "prefix/bin/cldoctor --json -- prefix/bin/probe start");
  ASSERT_THAT(result.out, Not(IsEmpty())) << result.err;
  const Json report = Json::Parse(result.out);
  const std::string command = report.Text(Problem("temporary_folder_unwritable", "run"));
  EXPECT_THAT(command, StartsWith("export TMPDIR="));
  EXPECT_EQ(Inside(service + command + "; prefix/bin/probe with_devices").out, "[a]\n");
}

TEST_F(System, TheReportNeedsNoWritableFolder) {
  AddGood();
  Add("idle", Mock("idle"));
  const Result result =
      Inside("unset TMPDIR; mount --no-mtab --bind -o ro /tmp /tmp; worker prefix/bin/cldoctor");
  EXPECT_EQ(result.status, 0) << result.err;
  EXPECT_THAT(result.out, HasSubstr("idle.icd works, but finds no device"));
}

TEST_F(System, ALaunchersContainerHidesTheVendorsFolderAndOurTemporaryOne) {
  AddGood();
  Write("launcher", R"(
      mount --no-mtab -t tmpfs none vendors && mount --no-mtab -t tmpfs none /var/cache
      exec setpriv --reuid=worker --clear-groups prefix/bin/probe with_devices)");
  const std::string launch = "unshare --mount --pid --fork --mount-proc sh launcher";
  const Result result = Inside("TMPDIR=/var/cache prefix/bin/cldoctor --json -- " + launch);
  EXPECT_EQ(result.status, 1);
  const Json report = Json::Parse(result.out);
  EXPECT_THAT(report.Text("problems/0/summary"),
              HasSubstr(Native("vendors") + " is empty, so it does not find good.icd"));
  EXPECT_THAT(Inside("chmod -R a+rX mocks; " + report.Text("problems/0/run") + "; " + launch).out,
              HasSubstr("[good]"));
}

TEST_F(System, ASetUidProgramGivesNoStartupReport) {
  Write("reports", "Switchyard start-up reports 1\n");
  EXPECT_EQ(Inside(R"(chmod a+w reports && export OCL_ICD_STARTUP_REPORT=$PWD/reports
      cp prefix/bin/probe setuid && chown worker setuid && chmod 4755 setuid
      ./setuid platforms >/dev/null && wc --bytes <reports
      prefix/bin/probe platforms >/dev/null)")
                .out,
            "30\n");
  EXPECT_GT(std::filesystem::file_size(Path("reports")), 100U);
}

TEST_F(System, AContainerRegistersItsDriverForEveryLoader) {
  MockAt("prefix/lib/libnvidia-opencl.so.1", "nvidia", WithGpu());
  Unset("OCL_ICD_VENDORS");
  Set("OCL_ICD_DRIVERS_SELECT", "nvidia.icd");
  const std::string command = AskInside({Problem("not_registered", "run")}, "").at(0);
  EXPECT_THAT(command, HasSubstr("> /etc/OpenCL/vendors/nvidia.icd"));
  // This user has no home to write in.
  const std::string by_sudo = AskInside({Problem("not_registered", "run")}).at(0);
  EXPECT_THAT(by_sudo, HasSubstr("sudo tee"));
  for (const std::string& line : {command, by_sudo}) {
    EXPECT_THAT(
        Lines(Inside("rm -rf /etc/OpenCL; " + line + "; worker prefix/bin/probe with_devices").out),
        Contains("[nvidia]"));
  }
}

TEST_F(System, APrefixThatLdconfigHasNotSeen) {
  AddGood();
  Unset("LD_LIBRARY_PATH");
  Write("etc/ld.so.conf", "include /etc/ld.so.conf.d/*.conf\n");
  Write("etc/ld.so.conf.d/a.conf", "# The local prefix\n" + Native("prefix/lib") + "\n");
  Write("etc/ld.so.conf.d/b.conf", "/lib/x86_64-linux-gnu\n");
  EXPECT_THAT(AskInside({Problem("other_loader", "run")}), ElementsAre("sudo ldconfig"));
  // With -X, ldconfig leaves the links in the host's folders alone.
  EXPECT_THAT(Inside("ldconfig -X; LD_TRACE_LOADED_OBJECTS=1 clinfo; clinfo --list").out,
              AllOf(HasSubstr("=> " + Native(LoaderFile())), HasSubstr("Platform #0: good")));

  // ldconfig cannot help a folder that comes after the other loader's.
  std::filesystem::rename(Path("etc/ld.so.conf.d/a.conf"), Path("etc/ld.so.conf.d/c.conf"));
  Inside("ldconfig -X");
  EXPECT_THAT(AskInside({Problem("other_loader", "variable")}), ElementsAre("LD_LIBRARY_PATH"));
}

TEST_F(System, WithNoProcNoDriverIsReportedAsFaulty) {
  AddGood();
  const Result result = Inside("mount --no-mtab -t tmpfs none /proc; prefix/bin/cldoctor");
  EXPECT_EQ(result.status, 125);
  EXPECT_THAT(result.err, HasSubstr("/proc"));
}

}  // namespace
}  // namespace switchyard::test
