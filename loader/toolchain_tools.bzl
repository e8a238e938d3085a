"""These functions let a custom rule run a program of the C++ toolchain, such as the archiver."""

load("@rules_cc//cc:defs.bzl", "cc_common")
load("@rules_cc//cc:find_cc_toolchain.bzl", "find_cc_toolchain")

def cc_tool_rule(attrs, **kwargs):
    """A rule whose implementation may call find_cc_tool."""
    return rule(
        attrs = attrs | {"_cc_toolchain": attr.label(default = "@bazel_tools//tools/cpp:current_cc_toolchain")},
        fragments = ["cpp"],
        toolchains = ["@bazel_tools//tools/cpp:toolchain_type"],
        **kwargs
    )

def find_cc_tool(ctx, action_name):
    """Asks the toolchain, as Bazel's own rules do, which program it has for an action.

    Args:
      ctx: the context of a cc_tool_rule.
      action_name: one of ACTION_NAMES.

    Returns:
      A struct with the program's `path`, and the `toolchain` and `features` that selected it.
    """
    toolchain = find_cc_toolchain(ctx)
    features = cc_common.configure_features(
        cc_toolchain = toolchain,
        ctx = ctx,
        requested_features = ctx.features,
        unsupported_features = ctx.disabled_features,
    )
    return struct(
        features = features,
        path = cc_common.get_tool_for_action(action_name = action_name, feature_configuration = features),
        toolchain = toolchain,
    )
