"""The BUILD file of zig's repository: a C++ toolchain for each release platform."""

load("//platforms:platforms.bzl", "RELEASE_PLATFORMS")
load("//toolchains:config.bzl", "driver_toolchain")
load(":actions.bzl", "built_once", "zig_program", "zig_runtime")

def _split(target):
    """Returns the CPU and the C library (glibc, musl or mingw) of a release platform."""
    cpu, _, abi = target.zig_target.split("-")
    if target.windows:
        return cpu, "mingw"
    return cpu, ("musl" if abi == "musl" else "glibc")

def _headers(target):
    """A sandbox links each input, so a target gets only its own share of zig's headers."""
    cpu, libc = _split(target)
    family = {"riscv64": "riscv", "x86_64": "x86"}.get(cpu, cpu)
    kernel = [family + "-linux-any", "any-linux-any"]
    c_folders = {
        "glibc": [family + "-linux-gnu", "generic-glibc"] + kernel,
        "mingw": ["any-windows-any"],
        "musl": [cpu + "-linux-musl", "generic-musl"] + kernel,
    }[libc]
    folders = ["include", "libcxx/include", "libcxxabi/include", "libunwind/include"]
    return native.glob(["lib/zig/%s/**" % folder for folder in folders + ["libc/include/" + name for name in c_folders]])

def _runtime_sources(target):
    folders = ["c", "compiler_rt", "libc/" + _split(target)[1], "libcxx", "libcxxabi", "libunwind", "std"]
    return native.glob(["lib/zig/*.zig"] + ["lib/zig/%s/**" % folder for folder in folders])

def _import_definitions(target):
    """What zig makes an import library from, when a link names a system DLL."""
    own = {"aarch64": "libarm64", "x86": "lib32", "x86_64": "lib64"}[_split(target)[0]]
    return native.glob(["lib/zig/libc/mingw/%s/**" % folder for folder in ["def-include", "lib-common", own]], allow_empty = True)

def _compile_flags(target):
    return [
        "-target",
        target.zig_target,
        # Unoptimised, zig turns on checks that need its runtime.
        "-fno-sanitize=undefined",
        # Or debug information names the sandbox.
        "-ffile-compilation-dir=.",
        # A DLL may have no runtime at all. With zig, no later flag can undo this one.
    ] + (["-fno-stack-protector"] if target.windows else [])

def _link_flags(target):
    if target.windows:
        # With no -O, zig would build its sanitizer's runtime for the link.
        return ["-target", target.zig_target, "-O2"]

    # With a sysroot, zig's clang and lld link as they do anywhere, and take all their usual flags.
    return [
        "--no-default-config",
        "--target=" + target.clang_target,
        "-fuse-ld=lld",
        "--ld-path=%s/bin/ld.lld" % native.package_relative_label(":all").workspace_root,
        "--rtlib=libgcc",
        "--unwindlib=none",
        "-fno-sanitize-link-runtime",
        "-Wl,--as-needed,--build-id=none,--gc-sections,-O2,-z,now",
        # musl takes the size of a thread's stack from here, and its default is too small for drivers.
        "-Wl,-z,stack-size=16777216",
    ]

def _toolchain(name, target):
    native.filegroup(name = name + "_compiler_files", srcs = [":tools"] + _headers(target))
    zig_runtime(
        name = name + "_sysroot",
        srcs = [name + "_compiler_files"] + _runtime_sources(target),
        zig = "bin/zig",
        zig_target = target.zig_target,
    )
    built_once(name = name + "_runtime", actual = name + "_sysroot")
    driver_toolchain(
        name = name,
        compile_flags = _compile_flags(target),
        compiler_files = [name + "_compiler_files"],
        cxx_runtime = ["-lc++"],
        family = "clang",
        include_directories = ["%crosstool_top%/lib/zig"],
        link_flags = _link_flags(target),
        linker = "link_windows" if target.windows else "clang",
        linker_files = _import_definitions(target) if target.windows else [],
        runtime = name + "_runtime",
        # On Windows, symbols and debug information are in the .pdb file and not in the program.
        strip = None if target.windows else ":strip",
        strip_flags = ["-s"],
        tools = [":tools"],
        windows = target.windows,
        writes_pdb = target.windows,
    )

# buildifier: disable=unnamed-macro
def zig_toolchains(host):
    """Declares a toolchain named after each release platform.

    Args:
      host: the release platform whose programs run where zig does.
    """
    native.filegroup(name = "tools", srcs = native.glob(["bin/*", "lib/*.so.*"], allow_empty = True))
    zig_program(
        name = "strip_elf",
        src = Label(":strip_elf.cc"),
        compile_flags = _compile_flags(RELEASE_PLATFORMS[host]) + ["-std=c++20", "-O2", "-g0"],
        compiler = "bin/c++",
        link_flags = _link_flags(RELEASE_PLATFORMS[host]) + ["-lc++"],
        linker = "bin/clang",
        runtime = host + "_sysroot",
        toolchain_files = [host + "_compiler_files"],
    )
    built_once(name = "strip", actual = ":strip_elf")
    for name, target in RELEASE_PLATFORMS.items():
        _toolchain(name, target)
