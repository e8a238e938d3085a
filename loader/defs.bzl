"""Rules for code that runs with no C++ runtime: all that shares a process with drivers."""

load("@rules_cc//cc:defs.bzl", "cc_binary", "cc_library")
load("//:version.bzl", "VERSION")
load("//platforms:platforms.bzl", "LINUX_ONLY", "SUPPORTED_SYSTEMS", "WINDOWS_ONLY", "by_os")

VERSION_DEFINE = 'SWITCHYARD_VERSION=\\"%s\\"' % VERSION

WARNINGS = select({
    Label("//loader:strict"): [
        "-Wall",
        "-Wextra",
        "-Werror",
        "-Wno-missing-field-initializers",
        # Older Abseil headers use these.
        "-Wno-deprecated-builtins",
    ],
    # A consumer's --copt reaches our files too, and may make an error of any warning at all.
    "//conditions:default": ["-w"],
})

# libc++'s headers then include only what they must, which nearly halves the time to compile.
LEAN_HEADERS = "-D_LIBCPP_REMOVE_TRANSITIVE_INCLUDES"

# For all of our code that ships. OpenCL.dll has no C runtime to check a stack with. With 32-bit
# sizes, stat and readdir fail on large file systems.
SHIPPED_COPTS = by_os(linux = ["-fstack-protector-strong"]) + select({
    "@platforms//cpu:armv7": ["-D_FILE_OFFSET_BITS=64"],
    "@platforms//cpu:x86_32": ["-D_FILE_OFFSET_BITS=64"],
    "//conditions:default": [],
})

_COPTS = WARNINGS + SHIPPED_COPTS + [
    LEAN_HEADERS,
    "-std=c++20",
    "-fno-exceptions",
    "-fno-rtti",
    "-fvisibility=hidden",
    "-fvisibility-inlines-hidden",
    "-ffunction-sections",
    "-fdata-sections",
] + by_os(
    # Application callbacks may throw through our frames.
    linux = ["-fPIC", "-funwind-tables"],
    # Vista's API, so that a newer call cannot become an import.
    windows = ["-U_WIN32_WINNT", "-D_WIN32_WINNT=0x0600", "-DWIN32_LEAN_AND_MEAN", "-DUNICODE"],
)

# The call path needs its tail calls even in a consumer's default, unoptimised build.
_OPTIMISED = select({
    Label("//loader:debug_build"): [],
    Label("//loader:hardened_build"): [],
    "//conditions:default": ["-Os", "-fomit-frame-pointer"],
})

def bare_library(name, copts = [], target_compatible_with = SUPPORTED_SYSTEMS, **kwargs):
    """A static cc_library that may use only the parts of C++ that vanish at compile time."""
    cc_library(
        name = name,
        copts = _COPTS + _OPTIMISED + copts,
        linkstatic = True,
        target_compatible_with = target_compatible_with,
        **kwargs
    )

def bare_binary(name, copts = [], linkopts = [], target_compatible_with = SUPPORTED_SYSTEMS, **kwargs):
    """A program or shared library, linked without the C++ runtime so that any use of it fails."""
    cc_binary(
        name = name,
        copts = _COPTS + _OPTIMISED + copts,
        features = ["-cxx_runtime"],
        linkopts = ["-Wl,--gc-sections"] + linkopts,
        target_compatible_with = target_compatible_with,
        **kwargs
    )

def bare_plugin(name, windows_exports, additional_linker_inputs = [], linkopts = [], visibility = None, **kwargs):
    """A driver or layer. `name` is libNAME.so or NAME.dll, as the platform has it.

    Args:
      name: the target's name.
      windows_exports: a .def file, which keeps stdcall names plain.
      additional_linker_inputs: as for cc_binary.
      linkopts: as for cc_binary.
      visibility: who may use it.
      **kwargs: as for cc_binary.
    """
    files = {"linux": "lib%s.so" % name, "windows": name + ".dll"}
    for os, file in files.items():
        bare_binary(
            name = file,
            additional_linker_inputs = additional_linker_inputs + [windows_exports],
            linkopts = linkopts + (["$(location %s)" % windows_exports] if os == "windows" else []),
            linkshared = True,
            target_compatible_with = WINDOWS_ONLY if os == "windows" else LINUX_ONLY,
            **kwargs
        )
    native.alias(name = name, actual = by_os(**files), visibility = visibility)
