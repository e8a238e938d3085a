"""The toolchains of installed compilers. Each compiler's repository calls the macro here."""

load(":config.bzl", "driver_config", "driver_toolchain")

# Without this flag, gcc reports headers with their symbolic links resolved, and Bazel treats those
# paths as undeclared files.
_GCC_FLAGS = ["-fno-canonical-system-headers"]

def _host(family, flags = [], compile_flags = []):
    return struct(family = family, flags = flags, compile_flags = compile_flags)

# The keys are values of //platforms:compiler.
HOST_COMPILERS = {
    "asan": _host("clang", ["-fsanitize=address,undefined"], ["-fno-sanitize-recover=all"]),
    "clang": _host("clang"),
    "fuzzer": _host("clang", ["-fsanitize=fuzzer,address,undefined"], ["-O1", "-fno-sanitize-recover=all"]),
    "gcc": _host("gcc"),
    # The hardening flags that distributions add. loader/defs.bzl also builds the loader unoptimised
    # here, since unoptimised standard headers are what refer to the C++ runtime.
    "hardened": _host("gcc", [], ["-D_GLIBCXX_ASSERTIONS", "-fstack-clash-protection", "-fstack-protector-strong"]),
    "tsan": _host("clang", ["-fsanitize=thread"]),
}

def _toolchain(name, **config):
    driver_config(name = name + "_config", strip = "bin/strip", **config)
    driver_toolchain(name = name, tools = native.glob(["bin/*"]))

# buildifier: disable=unnamed-macro
def system_toolchains(family, include_directories):
    """Declares the toolchains of one installed compiler.

    Args:
      family: gcc, clang or mingw-gcc.
      include_directories: where its own headers are.
    """
    common = {"family": family, "include_directories": include_directories}
    if family == "mingw-gcc":
        _toolchain(
            name = "mingw",
            archiver = "gcc-ar",
            compile_flags = _GCC_FLAGS,
            cxx_runtime = ["-lstdc++"],
            # --enable-stdcall-fixup matches the plain names in a .def file with stdcall symbols.
            link_flags = ["-static", "-Wl,--no-insert-timestamp", "-Wl,--enable-stdcall-fixup"],
            strip_flags = ["-s"],
            os = "windows",
            **common
        )
    for name, host in HOST_COMPILERS.items():
        if host.family == family:
            _toolchain(
                name = name,
                compile_flags = host.compile_flags + (_GCC_FLAGS if family == "gcc" else []),
                # The link runs as C, so clang leaves out its sanitizers' C++ parts unless told.
                cxx_runtime = ["-lstdc++", "-lm"] + (["-fsanitize-link-c++-runtime"] if host.flags else []),
                flags = host.flags,
                **common
            )
