"""These macros build "bare" code, which runs with no C++ runtime.

The loader, the layers and other code that shares a process with drivers are built this way.
"""

load("@rules_cc//cc:defs.bzl", "cc_binary", "cc_library")
load("//platforms:platforms.bzl", "SUPPORTED_SYSTEMS", "WINDOWS_ONLY", "by_os", "only_on")
load("//toolchains/zig:symbols.bzl", "shipped_features")
load(":flags.bzl", "BARE_COPTS", "DROP_UNUSED_CODE", "HIDE_CXX_SYMBOLS", "PLUGIN_VERSION_SCRIPT", "exports_by_def_file")

def bare_library(name, copts = [], target_compatible_with = SUPPORTED_SYSTEMS, **kwargs):
    """A static cc_library that may use only the parts of C++ that vanish at compile time."""
    cc_library(
        name = name,
        copts = BARE_COPTS + copts,
        features = shipped_features(),
        linkstatic = True,
        target_compatible_with = target_compatible_with,
        **kwargs
    )

def bare_binary(name, copts = [], features = [], linkopts = [], target_compatible_with = SUPPORTED_SYSTEMS, **kwargs):
    """A program or shared library that is linked without the C++ runtime, and so cannot use it."""
    cc_binary(
        name = name,
        copts = BARE_COPTS + copts,
        features = ["-cxx_runtime"] + shipped_features() + features,
        linkopts = DROP_UNUSED_CODE + linkopts,
        target_compatible_with = target_compatible_with,
        **kwargs
    )

def bare_dll(name, exports, additional_linker_inputs = [], linkopts = [], **kwargs):
    """A bare_binary that is a DLL. `exports` is a .def file, which keeps stdcall names plain."""
    bare_binary(
        name = name,
        linkshared = True,
        target_compatible_with = WINDOWS_ONLY,
        **(kwargs | exports_by_def_file(exports, additional_linker_inputs, linkopts))
    )

def bare_plugin(name, windows_exports, additional_linker_inputs = [], linkopts = [], visibility = None, **kwargs):
    """Builds a driver or layer. `name` becomes an alias for libNAME.so, or NAME.dll on Windows.

    Args:
      name: the target's name.
      windows_exports: the .def file that lists the DLL's exports.
      additional_linker_inputs: as for cc_binary.
      linkopts: as for cc_binary.
      visibility: the visibility of the alias.
      **kwargs: as for cc_binary.
    """
    files = {"posix": "lib%s.so" % name, "windows": name + ".dll"}
    bare_binary(
        name = files["posix"],
        additional_linker_inputs = additional_linker_inputs + [PLUGIN_VERSION_SCRIPT],
        linkopts = linkopts + HIDE_CXX_SYMBOLS,
        linkshared = True,
        target_compatible_with = only_on("android", "freebsd", "linux", "macos"),
        **kwargs
    )
    bare_dll(name = files["windows"], exports = windows_exports, additional_linker_inputs = additional_linker_inputs, linkopts = linkopts, **kwargs)
    native.alias(name = name, actual = by_os(**files), visibility = visibility)
