"""The target platforms, as data for BUILD files."""

def _platform(os, cpu, zig_target, libc = None, clang_target = None):
    return struct(
        os = os,
        windows = os == "windows",
        zig_target = zig_target,
        # zig and clang spell some processors differently.
        clang_target = clang_target or zig_target.partition(".")[0],
        constraints = ["@platforms//os:" + os, "@platforms//cpu:" + cpu] +
                      ([Label("//platforms:" + libc)] if libc else []),
    )

RELEASE_PLATFORMS = {
    "linux_aarch64": _platform("linux", "aarch64", "aarch64-linux-gnu.2.17", "glibc_2_17"),
    "linux_armv7": _platform("linux", "armv7", "arm-linux-gnueabihf.2.17", "glibc_2_17", "armv7a-linux-gnueabihf"),
    "linux_i686": _platform("linux", "x86_32", "x86-linux-gnu.2.17", "glibc_2_17", "i686-linux-gnu"),
    # The first glibc for this processor.
    "linux_riscv64": _platform("linux", "riscv64", "riscv64-linux-gnu.2.27", "glibc_2_27"),
    "linux_x86_64": _platform("linux", "x86_64", "x86_64-linux-gnu.2.17", "glibc_2_17"),
    "linux_x86_64_musl": _platform("linux", "x86_64", "x86_64-linux-musl", "musl"),
    "windows_aarch64": _platform("windows", "aarch64", "aarch64-windows-gnu"),
    "windows_i686": _platform("windows", "x86_32", "x86-windows-gnu", clang_target = "i686-windows-gnu"),
    "windows_x86_64": _platform("windows", "x86_64", "x86_64-windows-gnu"),
}

# These platforms have a cross toolchain, but no release archive until the loader has been run on
# them.
UNRELEASED_PLATFORMS = {
    "freebsd_x86_64": _platform("freebsd", "x86_64", "x86_64-freebsd.14.0", clang_target = "x86_64-unknown-freebsd14.0"),
    "macos_aarch64": _platform("macos", "aarch64", "aarch64-macos.11.0", clang_target = "arm64-apple-macos11.0"),
    "macos_x86_64": _platform("macos", "x86_64", "x86_64-macos.11.0", clang_target = "x86_64-apple-macos11.0"),
}

ZIG_PLATFORMS = RELEASE_PLATFORMS | UNRELEASED_PLATFORMS

# toolchains/flags.bzl says what each means.
HOST_COMPILER_NAMES = ["asan", "clang", "fuzzer", "gcc", "hardened", "tsan"]

WINDOWS_CPUS = ["aarch64", "i686", "x86_64"]

# The platforms that ask for a compiler other than zig's plain clang.
COMPILER_PLATFORMS = {
    "host_" + compiler: struct(parent = "@bazel_tools//tools:host_platform", compiler = ":" + compiler)
    for compiler in HOST_COMPILER_NAMES
} | {
    "mingw_" + cpu: struct(parent = ":windows_" + cpu, compiler = ":mingw")
    for cpu in ["i686", "x86_64"]
} | {
    "clang_cl_" + cpu: struct(parent = ":windows_" + cpu, compiler = ":clang_cl")
    for cpu in WINDOWS_CPUS
}

WINDOWS_ONLY = ["@platforms//os:windows"]

LINUX_ONLY = ["@platforms//os:linux"]

def only_on(*systems):
    """A target_compatible_with for those systems. On others, `bazel build //...` skips the target."""
    return select({"@platforms//os:" + system: [] for system in systems} | {"//conditions:default": ["@platforms//:incompatible"]})

# The systems for which the loader builds.
SUPPORTED_SYSTEMS = only_on("android", "freebsd", "linux", "macos", "windows")

# The systems for which the tools build.
LINUX_OR_WINDOWS = only_on("linux", "windows")

def by_os(posix = [], windows = [], **others):
    """Selects a value by the target's operating system.

    Args:
      posix: for every system but Windows.
      windows: for Windows.
      **others: in place of `posix`, for `android`, `freebsd`, `linux` or `macos`.

    Returns:
      A select.
    """
    return select(
        {Label("//platforms:is_" + system): value for system, value in others.items()} |
        {Label("//platforms:is_windows"): windows, "//conditions:default": posix},
    )

def by_os_layer(linux = [], plain_posix = [], windows = []):
    """Selects a value by the folder of loader/os that the loader is built with."""
    return select({
        Label("//platforms:has_linux_layer"): linux,
        Label("//platforms:is_windows"): windows,
        "//conditions:default": plain_posix,
    })

_AS_GCC = struct()

def by_compiler(gcc = [], mingw = _AS_GCC, apple = _AS_GCC, msvc = []):
    """Selects a value by the kind of flags that the target's compiler and linker take.

    Args:
      gcc: for gcc and clang.
      mingw: for those two when they build for Windows, if that differs.
      apple: for those two when they build for macOS, if that differs.
      msvc: for cl.exe and clang-cl.

    Returns:
      A select.
    """
    return select({
        Label("//platforms:is_msvc_style"): msvc,
        Label("//platforms:is_macos"): gcc if apple == _AS_GCC else apple,
        Label("//platforms:is_windows"): gcc if mingw == _AS_GCC else mingw,
        "//conditions:default": gcc,
    })

NOT_FOR_MSVC = by_compiler(msvc = ["@platforms//:incompatible"])

MINGW_ONLY = WINDOWS_ONLY + NOT_FOR_MSVC
