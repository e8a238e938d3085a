"""Defines the macro that builds each folder of cldoctor as a library."""

load("@rules_cc//cc:defs.bzl", "cc_library")
load("//loader:flags.bzl", "TOOL_COPTS", "VERSION_DEFINE")
load("//platforms:platforms.bzl", "LINUX_OR_WINDOWS", "NOT_FOR_MSVC", "by_os")
load("//toolchains/zig:symbols.bzl", "shipped_features")

def doctor_library(name, deps = [], visibility = None):
    """Builds the sources in the folder `name` as a library.

    Files called *_linux.cc or *_windows.cc are compiled only for that system.

    Args:
      name: the target's name, and the folder's.
      deps: its dependencies, in addition to those that every folder has.
      visibility: the target's visibility.
    """
    linux = native.glob([name + "/*_linux.cc"], allow_empty = True)
    windows = native.glob([name + "/*_windows.cc"], allow_empty = True)
    cc_library(
        name = name,
        srcs = native.glob([name + "/*.cc"], exclude = linux + windows) + by_os(linux = linux, windows = windows),
        hdrs = native.glob([name + "/*.h"]),
        copts = TOOL_COPTS,
        features = shipped_features(),
        linkstatic = True,
        local_defines = [VERSION_DEFINE],
        target_compatible_with = LINUX_OR_WINDOWS + NOT_FOR_MSVC,
        visibility = visibility,
        deps = deps + [
            "//loader/base",
            "//loader/discovery",
            "//loader/os",
            "//loader/settings",
            "//loader/os:for_tools",
            "@switchyard_fmt//:fmt",
        ],
    )
