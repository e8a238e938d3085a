"""Builds a tool and its libraries as C++20, whatever the consumer's own flags say."""

_CXXOPT = "//command_line_option:cxxopt"
_STANDARD = "-std=c++20"

def _cxx20_impl(settings, _attr):
    flags = settings[_CXXOPT]
    return {_CXXOPT: flags if flags[-1:] == [_STANDARD] else flags + [_STANDARD]}

# Abseil's types depend on the language standard, so copts on our own targets would not do.
_cxx20 = transition(implementation = _cxx20_impl, inputs = [_CXXOPT], outputs = [_CXXOPT])

def _cxx20_tool_impl(ctx):
    link = ctx.actions.declare_file(ctx.label.name)
    ctx.actions.symlink(output = link, target_file = ctx.executable.binary, is_executable = True)
    return [DefaultInfo(executable = link)]

cxx20_tool = rule(
    implementation = _cxx20_tool_impl,
    attrs = {"binary": attr.label(cfg = _cxx20, executable = True, mandatory = True)},
    executable = True,
)
