"""What `zig cc` knows about each target, as flags for the plain clang inside zig.

After an upgrade of zig, compare them with `ZIG_VERBOSE_CC=1 zig c++ -target TARGET -c FILE`.
"""

# zig's libc++ has no __config_site header. These must be as they were when the library was built.
_LIBCXX_SETTINGS = [
    "_LIBCPP_ABI_NAMESPACE=__1",
    "_LIBCPP_ABI_VERSION=1",
    "_LIBCPP_DISABLE_VISIBILITY_ANNOTATIONS",
    "_LIBCPP_ENABLE_CXX17_REMOVED_UNEXPECTED_FUNCTIONS",
    "_LIBCPP_HARDENING_MODE_DEFAULT=_LIBCPP_HARDENING_MODE_NONE",
    "_LIBCPP_HAS_FILESYSTEM=1",
    "_LIBCPP_HAS_LOCALIZATION",
    "_LIBCPP_HAS_MONOTONIC_CLOCK",
    "_LIBCPP_HAS_NO_STD_MODULES",
    "_LIBCPP_HAS_RANDOM_DEVICE",
    "_LIBCPP_HAS_TERMINAL",
    "_LIBCPP_HAS_THREADS=1",
    "_LIBCPP_HAS_UNICODE",
    "_LIBCPP_HAS_VENDOR_AVAILABILITY_ANNOTATIONS=0",
    "_LIBCPP_HAS_WIDE_CHARACTERS",
    "_LIBCPP_PSTL_BACKEND_SERIAL",
    "_LIBCXXABI_DISABLE_VISIBILITY_ANNOTATIONS",
]

# Flags for the targets where clang's default processor differs from the one that zig builds the
# runtime for.
_PROCESSOR_FLAGS = {
    # zig's runtime has no functions that choose an atomic instruction when the program runs.
    "aarch64": ["-mno-outline-atomics"],
    "arm": ["-mfpu=neon", "-mno-thumb"],
    "riscv64": ["-mabi=lp64d"],
    "x86": ["-march=pentium4"],
}

# The Universal C Runtime, and the declarations of Windows 10.
WINDOWS_DEFINES = ["-D__MSVCRT_VERSION__=0xE00", "-D_WIN32_WINNT=0x0a00"]

CXX_HEADER_FOLDERS = ["lib/zig/libcxx/include", "lib/zig/libcxxabi/include"]
WINDOWS_HEADER_FOLDER = "lib/zig/libc/include/any-windows-any"

def cpu_of(target):
    """Returns zig's name for the processor of a release platform."""
    return target.zig_target.partition("-")[0]

def libc_of(target):
    """Returns the name of zig's folder for the target's C library."""
    on_linux = "musl" if target.zig_target.endswith("-musl") else "glibc"
    return {"freebsd": "freebsd", "linux": on_linux, "macos": "darwin", "windows": "mingw"}[target.os]

def c_header_folders(target):
    """Finds a target's C headers.

    Args:
      target: a release platform.

    Returns:
      Folders in zig's repository, in the order of search.
    """
    family = {"riscv64": "riscv", "x86_64": "x86"}.get(cpu_of(target), cpu_of(target))
    kernel = [family + "-linux-any", "any-linux-any"]
    libc_folders = {
        "darwin": ["any-macos-any"],
        "freebsd": [cpu_of(target) + "-freebsd-none", "generic-freebsd"],
        "glibc": [family + "-linux-gnu", "generic-glibc"] + kernel,
        "mingw": ["any-windows-any"],
        "musl": [cpu_of(target) + "-linux-musl", "generic-musl"] + kernel,
    }[libc_of(target)]
    return ["lib/zig/include"] + ["lib/zig/libc/include/" + name for name in libc_folders] + ["lib/zig/libunwind/include"]

def _search_last(root, folders):
    return ["-idirafter%s/%s" % (root, folder) for folder in folders]

def _may_be_unused(flags):
    """Stops clang from warning that these flags are unused, as it would for assembly.

    The warning stays on for the user's flags.
    """
    return ["--start-no-unused-arguments"] + flags + ["--end-no-unused-arguments"]

def target_flags(target):
    """Returns the flags that both compiling and linking need."""
    processor_flags = [] if target.os == "macos" else _PROCESSOR_FLAGS.get(cpu_of(target), [])
    return ["--no-default-config", "--target=" + target.clang_target] + _may_be_unused(processor_flags)

def cxx_defines(target):
    """Returns the flags that configure libc++'s headers."""
    settings = _LIBCXX_SETTINGS + ["_LIBCPP_HAS_MUSL_LIBC=%d" % int(libc_of(target) == "musl")]
    settings += ["_LIBCPP_HAS_TIME_ZONE_DATABASE"] if target.os == "linux" else []
    return ["-D" + setting for setting in settings]

def cxx_flags(target, root):
    """Returns the flags for C++ alone, which go before compile_flags. `root` is zig's repository."""
    return cxx_defines(target) + _search_last(root, CXX_HEADER_FOLDERS)

def compile_flags(target, root):
    """Returns the flags for C and C++. `root` is zig's repository."""
    libc_flags = {
        "darwin": [],
        # zig's headers serve many releases of a system, and these macros select the release.
        "freebsd": ["-D__FreeBSD_version=1400500"],
        "glibc": ["-D__GLIBC_MINOR__=" + target.zig_target.rpartition(".")[2]],
        "mingw": WINDOWS_DEFINES + ["-Wno-pragma-pack"],
        "musl": [],
    }[libc_of(target)]
    return _may_be_unused(["-nostdinc"] + _search_last(root, c_header_folders(target)) + libc_flags + [
        "-fno-omit-frame-pointer",
        # Without this flag, debug information contains the sandbox's path.
        "-ffile-compilation-dir=.",
    ] + ([] if target.windows else ["-fasynchronous-unwind-tables", "-fstack-protector"]))

def link_flags(target, root):
    """Chooses the flags of a link.

    Args:
      target: a release platform.
      root: zig's repository.

    Returns:
      All of them but the sysroot and, for Windows, the linker.
    """
    if target.os == "macos":
        return ["--zig=%s/bin/zig" % root, "--zig-target=" + target.zig_target, "-Wl,-dead_strip"]
    common = _may_be_unused(["-fuse-ld=lld", "--rtlib=libgcc", "--unwindlib=libgcc", "-fno-sanitize-link-runtime", "-Wl,--gc-sections"])
    for_windows = ["-Wl,--zig=" + root, "-Wl,--icf=safe,--enable-stdcall-fixup,--stack=16777216"]
    for_elf = [
        "--ld-path=%s/bin/ld" % root,
        "-Wl,--build-id=none,-O2,-z,now",
        # musl takes the size of a thread's stack from here, and its default is too small for drivers.
        "-Wl,-z,stack-size=16777216",
    ]
    return common + (for_windows if target.windows else for_elf)
