"""The shared library for glibc has a budget for its size, so it is optimised as a whole.

Its objects are then bitcode, which only our own linker is sure to read. So they are built in a
configuration of their own, and the static library and the tools keep ordinary objects.
"""

load("@rules_cc//cc:defs.bzl", "CcInfo")

_FLAG = "//loader:whole_library"

_BITCODE_COPTS = [
    "-flto",
    "-fno-plt",
    # That flag means nothing on 32-bit ARM.
    "-Wno-unused-command-line-argument",
    # A frame pointer saves more in unwind tables than it costs. The call path has no frames.
    "-fno-omit-frame-pointer",
    "-momit-leaf-frame-pointer",
    # Only functions with a buffer of characters get a canary. The strong form would add 6 KB. zig
    # knows only that form, so this goes straight to its clang.
    "-Xclang",
    "-stack-protector",
    "-Xclang",
    "1",
]

def if_small_build(small, otherwise):
    """Chooses `small` for the release's own compiler and C library, unless it is a debug build."""
    return select({
        Label("//loader:small_fastbuild_build"): small,
        Label("//loader:small_opt_build"): small,
        "//conditions:default": otherwise,
    })

def small_copts(calls_drivers, is_hot):
    """For a library that may be beneath `as_bitcode`. The arguments are those of bare_library."""

    # zig would turn a plain -Oz into -Os.
    smallest = [] if is_hot else ["-Xclang", "-Oz"]
    no_tables = [] if calls_drivers else ["-fno-asynchronous-unwind-tables", "-fno-unwind-tables"]
    return select({
        Label("//loader:bitcode_build"): _BITCODE_COPTS + smallest + no_tables,
        "//conditions:default": [],
    })

SMALL_LINKOPTS = [
    "-Wl,--icf=all",
    # The inliner overrates the size of a call, and in a large frame each access to a local is longer.
    "-Wl,-mllvm,-inline-call-penalty=0",
    "-Wl,-mllvm,-inline-max-stacksize=64",
]

_to_bitcode = transition(implementation = lambda _settings, _attr: {_FLAG: True}, inputs = [], outputs = [_FLAG])

as_bitcode = rule(
    implementation = lambda ctx: [ctx.attr.library[0][CcInfo]],
    doc = "Stands for `library` and all beneath it, compiled for link-time optimisation.",
    attrs = {"library": attr.label(cfg = _to_bitcode, mandatory = True, providers = [CcInfo])},
    provides = [CcInfo],
)
