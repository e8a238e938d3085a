"""Lets a config_setting test whether the target's compiler takes Microsoft's flags or gcc's."""

load("@rules_cc//cc:find_cc_toolchain.bzl", "find_cc_toolchain")

# The names that toolchains give to cl.exe and clang-cl. Bazel's own toolchains use the first two.
_MSVC_STYLE_NAMES = ["msvc-cl", "clang-cl", "cl", "msvc"]

def _compiler_style_impl(ctx):
    is_msvc_style = find_cc_toolchain(ctx).compiler in _MSVC_STYLE_NAMES
    return [config_common.FeatureFlagInfo(value = "msvc" if is_msvc_style else "gcc")]

compiler_style = rule(
    implementation = _compiler_style_impl,
    doc = "Has the value msvc or gcc.",
    attrs = {"_cc_toolchain": attr.label(default = "@bazel_tools//tools/cpp:current_cc_toolchain")},
    toolchains = ["@bazel_tools//tools/cpp:toolchain_type"],
)

def msvc_style_setting(name, **conditions):
    """A config_setting that also needs Windows, and a compiler that takes Microsoft's flags.

    It consults the C++ toolchain only for Windows, so other platforms need no C++ toolchain.

    Args:
      name: the target's name.
      **conditions: as for config_setting.
    """
    native.config_setting(
        name = name + "_on_windows",
        constraint_values = ["@platforms//os:windows"] + conditions.pop("constraint_values", []),
        flag_values = {Label(":compiler_style"): "msvc"} | conditions.pop("flag_values", {}),
        **conditions
    )
    is_windows = Label(":is_windows")
    native.alias(name = name, actual = select({is_windows: name + "_on_windows", "//conditions:default": is_windows}))
