"""Release archives. A layout is data, and one script packs it."""

load("//platforms:built_for.bzl", "set_platform")

def _package_impl(ctx):
    inputs = []
    layout = []
    for target, destination in ctx.attr.files.items():
        for file in target.files.to_list():
            inputs.append(file)
            layout.append("file\t%s\t%s" % (file.path, destination + file.basename if destination.endswith("/") else destination))
    layout += ["link\t%s\t%s" % (points_to, link) for link, points_to in ctx.attr.links.items()]
    layout_file = ctx.actions.declare_file(ctx.label.name + ".layout")
    ctx.actions.write(layout_file, "\n".join(layout) + "\n")
    ctx.actions.run(
        arguments = [layout_file.path, ctx.outputs.out.path],
        executable = ctx.file._pack,
        inputs = inputs + [layout_file],
        mnemonic = "Package",
        outputs = [ctx.outputs.out],
        use_default_shell_env = True,
    )

release_package = rule(
    implementation = _package_impl,
    doc = "A .tar.gz, .zip or .deb, by the name of `out`.",
    attrs = {
        "files": attr.label_keyed_string_dict(
            allow_files = True,
            cfg = set_platform,
            doc = "Where each target's files go: a path, or a folder that ends in a slash.",
        ),
        "links": attr.string_dict(doc = "Symbolic links, and what each points to."),
        "out": attr.output(mandatory = True),
        "platform": attr.label(mandatory = True),
        "_pack": attr.label(default = ":pack.sh", allow_single_file = True),
    },
)

def _filled_template_impl(ctx):
    ctx.actions.expand_template(
        output = ctx.outputs.out,
        substitutions = {"@%s@" % key: value for key, value in ctx.attr.values.items()},
        template = ctx.file.template,
    )

filled_template = rule(
    implementation = _filled_template_impl,
    doc = "A file with each @KEY@ replaced.",
    attrs = {
        "out": attr.output(mandatory = True),
        "template": attr.label(allow_single_file = True, mandatory = True),
        "values": attr.string_dict(),
    },
)
