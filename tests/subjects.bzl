"""The builds of the loader that the tests are run against."""

load("@rules_cc//cc:defs.bzl", "cc_binary")
load("@rules_shell//shell:sh_test.bzl", "sh_test")
load("//loader:defs.bzl", "WARNINGS")

def _subject(platform, kind = "native", emulator = ""):
    return struct(platform = "//platforms:" + platform, kind = kind, emulator = emulator)

# `kind` tells the fixture how to start a program.
SUBJECTS = {
    "aarch64": _subject("linux_aarch64", "qemu", "qemu-aarch64 -L /usr/aarch64-linux-gnu"),
    "armv7": _subject("linux_armv7", "qemu", "qemu-arm -L /usr/arm-linux-gnueabihf"),
    "asan": _subject("host_asan", "sanitized"),
    "clang": _subject("host_clang"),
    "gcc": _subject("host_gcc"),
    "glibc_2_17": _subject("linux_x86_64", "old_glibc"),
    "hardened": _subject("host_hardened"),
    "i686": _subject("linux_i686", "i686"),
    "linux": _subject("linux_x86_64"),
    "mingw32": _subject("mingw_i686", "wine32"),
    "mingw64": _subject("mingw_x86_64", "wine64"),
    "musl": _subject("linux_x86_64_musl", "musl"),
    "riscv64": _subject("linux_riscv64", "qemu", "qemu-riscv64 -L /usr/riscv64-linux-gnu"),
    "tsan": _subject("host_tsan", "sanitized"),
    "windows32": _subject("windows_i686", "wine32"),
    "windows64": _subject("windows_x86_64", "wine64"),
}

# What `./dev test --quick` runs: the subjects that need no emulator and no foreign libraries.
# The sanitized ones would make it two thirds longer, so they are left to the full run.
_QUICK_KINDS = ["musl", "native", "old_glibc"]

def subject_test(name, subjects, on_demand_subjects = [], on_demand_cases = "*", tags = [], data = [], wine_data = [], env = {}, **kwargs):
    """Runs one googletest program once for each subject.

    Args:
      name: the tests are NAME_SUBJECT.
      subjects: keys of SUBJECTS.
      on_demand_subjects: those that also run on a warm cache, as NAME_SUBJECT_on_demand.
      on_demand_cases: googletest's filter for those runs.
      tags: as for any test.
      data: more files for the test.
      wine_data: more still, for the subjects that run under Wine.
      env: more variables for the test.
      **kwargs: the program's sources, as for cc_binary. It is built for the host.
    """
    binary = name + "_cases"
    cc_binary(name = binary, copts = WARNINGS, deps = ["//tests/fixture"], testonly = True, **kwargs)
    if "no-sandbox" in tags or "local" in tags:
        data = data + ["//tests:protect_host.sh"]
    runs = [(subject, "", {}) for subject in subjects] + [
        (subject, "_on_demand", {"GTEST_FILTER": on_demand_cases, "SUBJECT_START": "on-demand"})
        for subject in on_demand_subjects
    ]
    for subject, suffix, mode in runs:
        kind = SUBJECTS[subject].kind
        on_wine = kind.startswith("wine")
        sh_test(
            name = "%s_%s%s" % (name, subject, suffix),
            srcs = ["//tests/fixture:launch.sh"],
            args = ["$(rootpath %s)" % binary],
            data = depset(data + (wine_data if on_wine else []) + [binary, "//tests:" + subject, "//tests/fixture:wine.sh"]).to_list(),
            env = env | mode | {
                "SUBJECT_EMULATOR": SUBJECTS[subject].emulator,
                "SUBJECT_FOLDER": "tests/" + subject,
                "SUBJECT_KIND": kind,
            },
            size = "medium",
            timeout = "long",
            tags = tags + (["wine"] if on_wine else []) + (["quick"] if kind in _QUICK_KINDS else []),
        )
