"""This rule gives a file a second name, as a symbolic link."""

def _symbolic_link_impl(ctx):
    ctx.actions.symlink(output = ctx.outputs.out, target_file = ctx.file.src)

symbolic_link = rule(
    implementation = _symbolic_link_impl,
    attrs = {
        "out": attr.output(mandatory = True),
        "src": attr.label(allow_single_file = True, mandatory = True),
    },
)
