"""Builds a program that runs during the build, whatever the consumer's flags and compilers are."""

load("//loader:flags.bzl", "LANGUAGE")

_CXXOPT = "//command_line_option:cxxopt"
_ZIG_BUILDS_TOOLS = "//toolchains:zig_builds_tools"

def _tool_settings_impl(settings, attr):
    flags = settings[_CXXOPT]
    return {
        # Abseil's types depend on the language standard, so Abseil must get the same flag as our own targets.
        _CXXOPT: flags if flags[-len(attr.language):] == attr.language else flags + attr.language,
        _ZIG_BUILDS_TOOLS: attr.prefer_zig or settings[_ZIG_BUILDS_TOOLS],
    }

_tool_settings = transition(
    implementation = _tool_settings_impl,
    inputs = [_CXXOPT, _ZIG_BUILDS_TOOLS],
    outputs = [_CXXOPT, _ZIG_BUILDS_TOOLS],
)

def _build_tool_impl(ctx):
    # cmd.exe runs a program only if its name has the usual extension.
    ending = ".exe" if ctx.executable.binary.extension == "exe" else ""
    link = ctx.actions.declare_file(ctx.label.name + ending)
    ctx.actions.symlink(output = link, target_file = ctx.executable.binary, is_executable = True)
    return [DefaultInfo(executable = link)]

_build_tool = rule(
    implementation = _build_tool_impl,
    attrs = {
        "binary": attr.label(cfg = _tool_settings, executable = True, mandatory = True),
        "language": attr.string_list(mandatory = True),
        "prefer_zig": attr.bool(),
    },
    executable = True,
)

def build_tool(name, binary, prefer_zig = False, **kwargs):
    """Builds a program and its libraries as C++20.

    Args:
      name: the target's name.
      binary: the program.
      prefer_zig: whether to use zig and not the host's compiler, if //toolchains:all is registered.
      **kwargs: the attributes that all rules have.
    """
    _build_tool(name = name, binary = binary, language = LANGUAGE, prefer_zig = prefer_zig, **kwargs)
