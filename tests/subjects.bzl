"""The test subjects, which are the builds of the loader that the tests run against."""

load("@rules_cc//cc:defs.bzl", "cc_binary")
load("@rules_shell//shell:sh_test.bzl", "sh_test")
load("//loader:flags.bzl", "WARNINGS")

def _subject(platform, kind = "native", emulator = "", mocks_platform = None):
    return struct(
        platform = "//platforms:" + platform,
        kind = kind,
        emulator = emulator,
        mocks_platform = "//platforms:" + (mocks_platform or platform),
    )

# `kind` tells the fixture what a subject can do. `emulator` is the command that starts its programs.
# `mocks_platform` builds the mocks and the programs that the cases run.
SUBJECTS = {
    "aarch64": _subject("linux_aarch64", "qemu", "qemu-aarch64 -L /usr/aarch64-linux-gnu"),
    "armv7": _subject("linux_armv7", "qemu", "qemu-arm -L /usr/arm-linux-gnueabihf"),
    "asan": _subject("host_asan", "sanitized"),
    "clang": _subject("host_clang"),
    "clang_cl32": _subject("clang_cl_i686", "wine32", "wine", mocks_platform = "windows_i686"),
    "clang_cl64": _subject("clang_cl_x86_64", "wine64", "wine", mocks_platform = "windows_x86_64"),
    "gcc": _subject("host_gcc"),
    "glibc_2_17": _subject("linux_x86_64", "old_glibc"),
    "hardened": _subject("host_hardened"),
    "i686": _subject("linux_i686", "i686"),
    "linux": _subject("linux_x86_64"),
    # This subject's tests run only where Bazel itself runs on a Mac with an ARM64 processor.
    "macos": _subject("macos_aarch64", "macos"),
    "mingw32": _subject("mingw_i686", "wine32", "wine"),
    "mingw64": _subject("mingw_x86_64", "wine64", "wine"),
    "musl": _subject("linux_x86_64_musl", "musl"),
    "posix": _subject("linux_x86_64_posix", "posix", mocks_platform = "linux_x86_64"),
    "riscv64": _subject("linux_riscv64", "qemu", "qemu-riscv64 -L /usr/riscv64-linux-gnu"),
    "tsan": _subject("host_tsan", "sanitized"),
    "windows32": _subject("windows_i686", "wine32", "wine"),
    "windows64": _subject("windows_x86_64", "wine64", "wine"),
    # launch.sh knows where this Wine is.
    "windows_arm64": _subject("windows_aarch64", "wine_arm64"),
}

# These subjects have no guard, no start on demand and no trace layer.
PLAIN_POSIX_SUBJECTS = ["macos", "posix"]

# The subjects of the commit tier of tests, and then the subjects whose tools are also tested in
# that tier. docs/development.md explains the tiers.
COMMIT_SUBJECTS = ["asan", "glibc_2_17", "linux", "musl", "tsan", "windows64"]
_COMMIT_TOOL_SUBJECTS = ["linux"]

# The kinds of subject that `./dev test --quick` runs. It omits Wine and the sanitized loaders.
_QUICK_KINDS = ["musl", "native", "old_glibc"]

def _tier_tags(subject, runs_tools, needs_real_drivers):
    if subject not in (_COMMIT_TOOL_SUBJECTS if runs_tools else COMMIT_SUBJECTS):
        return ["full"]
    return ["quick"] if SUBJECTS[subject].kind in _QUICK_KINDS and not needs_real_drivers else []

def subject_test(
        name,
        subjects,
        runs_tools = False,
        needs_real_drivers = False,
        on_demand_subjects = [],
        on_demand_cases = "*",
        slow_shard_count = 3,
        tags = [],
        data = [],
        subject_data = [],
        wine_data = [],
        env = {},
        deps = [],
        **kwargs):
    """Runs one googletest program once for each subject.

    Args:
      name: the tests are NAME_SUBJECT.
      subjects: keys of SUBJECTS.
      runs_tools: whether the cases need cldoctor, cllayerinfo or the check layer.
      needs_real_drivers: whether the cases need Debian's drivers, which `./dev test --quick`
        does not install.
      on_demand_subjects: the subjects that also run on a filled platform cache, as
        NAME_SUBJECT_on_demand.
      on_demand_cases: googletest's filter for those runs.
      slow_shard_count: the shards on the slowest subject. A shard with no case counts as a failure.
      tags: as for any test.
      data: more files for the test.
      subject_data: more files, with %s in each label for the subject.
      wine_data: more files, for the subjects that run under Wine.
      env: more variables for the test.
      deps: what the program needs beside the fixture.
      **kwargs: the program's sources, as for cc_binary. It is built for the host.
    """
    binary = name + "_cases"
    cc_binary(name = binary, copts = WARNINGS, deps = deps + ["//tests/fixture"], testonly = True, **kwargs)
    if "no-sandbox" in tags or "local" in tags:
        data = data + ["//tests:protect_host.sh"]
    runs = [(subject, "", {}) for subject in subjects] + [
        (subject, "_on_demand", {"GTEST_FILTER": on_demand_cases, "SUBJECT_START": "on-demand"})
        for subject in on_demand_subjects
    ]
    for subject, suffix, mode in runs:
        kind = SUBJECTS[subject].kind
        on_wine = kind.startswith("wine")

        # Under qemu, Wine takes about a second to start a program.
        is_slow = kind == "wine_arm64"
        built = ["//tests:" + subject] + (["//tests:%s_tools" % subject] if runs_tools else [])
        built += [label % subject for label in subject_data]
        sh_test(
            name = "%s_%s%s" % (name, subject, suffix),
            srcs = ["//tests/fixture:launch.sh"],
            args = ["$(rootpath %s)" % binary],
            data = depset(data + (wine_data if on_wine else []) + built + [binary, "//tests/fixture:wine.sh"]).to_list(),
            env = env | mode | {
                "SUBJECT_EMULATOR": SUBJECTS[subject].emulator,
                "SUBJECT_FOLDER": "tests/" + subject,
                "SUBJECT_KIND": kind,
            },
            size = "medium",
            target_compatible_with = ["@platforms//os:macos" if kind == "macos" else "@platforms//os:linux"],
            timeout = "eternal" if is_slow else "long",
            shard_count = slow_shard_count if is_slow else None,
            tags = depset(tags + (["wine"] if on_wine else []) + _tier_tags(subject, runs_tools, needs_real_drivers)).to_list(),
        )

def tiered_sh_test(name, commit_data, full_data, tags = [], **kwargs):
    """Runs one script twice: as NAME_test with the argument `commit`, and as NAME_full_test with `full`.

    Args:
      name: the script is NAME_test.sh.
      commit_data: the files of the checks in the commit tier.
      full_data: the further files of the other checks.
      tags: as for any test.
      **kwargs: as for sh_test.
    """
    script = name + "_test.sh"
    sh_test(name = name + "_test", srcs = [script], args = ["commit"], data = commit_data, tags = tags, **kwargs)
    sh_test(
        name = name + "_full_test",
        srcs = [script],
        args = ["full"],
        data = commit_data + full_data,
        tags = tags + ["full"],
        **kwargs
    )
