"""Builds targets for another platform within one Bazel command."""

def _set_platform_impl(_settings, attr):
    return {"//command_line_option:platforms": [str(attr.platform)]}

set_platform = transition(
    implementation = _set_platform_impl,
    inputs = [],
    outputs = ["//command_line_option:platforms"],
)

def _built_for_impl(ctx):
    files = []
    for file in ctx.files.srcs:
        link = ctx.actions.declare_file(ctx.label.name + "/" + file.basename)
        ctx.actions.symlink(output = link, target_file = file)
        files.append(link)
    return [DefaultInfo(files = depset(files), runfiles = ctx.runfiles(files))]

built_for = rule(
    implementation = _built_for_impl,
    doc = "Gathers the files of `srcs`, built for `platform`, in a folder named after the target.",
    attrs = {
        "platform": attr.label(mandatory = True),
        "srcs": attr.label_list(allow_files = True, cfg = set_platform),
    },
)
