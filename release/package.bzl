"""Release archives. A layout is data, and one program packs it."""

load("//platforms:built_for.bzl", "set_platform")
load("//platforms:platforms.bzl", "SUPPORTED_SYSTEMS")

TreeInfo = provider(
    "Files that keep their own folders in an archive.",
    fields = {"files": "Each file, by its path from the folder that the layout gives the target."},
)

def _places(target, destination):
    if TreeInfo in target:
        return [(file, destination + path) for path, file in target[TreeInfo].files.items()]
    return [(file, destination + file.basename if destination.endswith("/") else destination) for file in target.files.to_list()]

def _package_impl(ctx):
    inputs = []
    layout = []
    for target, destination in ctx.attr.files.items():
        for file, path in _places(target, destination):
            inputs.append(file)
            layout.append("file\t%s\t%s" % (file.path, path))
    for target, folder in ctx.attr.debug_files.items():
        inputs += target.files.to_list()
        layout += ["debug\t%s\t%s" % (file.path, folder) for file in target.files.to_list()]
    for target in ctx.attr.files.keys() + ctx.attr.debug_files.keys():
        if not target.files.to_list():
            fail("%s has no file to pack. The release needs zig's toolchains." % target.label)
    layout += ["link\t%s\t%s" % (points_to, link) for link, points_to in ctx.attr.links.items()]
    layout_file = ctx.actions.declare_file(ctx.label.name + ".layout")
    ctx.actions.write(layout_file, "\n".join(layout) + "\n")
    ctx.actions.run(
        arguments = [layout_file.path, ctx.outputs.out.path],
        executable = ctx.executable._pack,
        inputs = inputs + [layout_file],
        mnemonic = "Package",
        outputs = [ctx.outputs.out],
        use_default_shell_env = True,
    )

_package = rule(
    implementation = _package_impl,
    attrs = {
        "debug_files": attr.label_keyed_string_dict(),
        "files": attr.label_keyed_string_dict(allow_files = True),
        "links": attr.string_dict(),
        "out": attr.output(mandatory = True),
        "platform": attr.label(mandatory = True),
        "_pack": attr.label(default = "//release/packer:pack", cfg = "exec", executable = True),
    },
    # The transition is on the rule, because Bazel 9 crashes on a transition of `files`.
    cfg = set_platform,
)

def release_package(name, out, platform, files, links = {}, debug_files = {}):
    """A .tar.gz, .zip or .deb.

    Args:
      name: the target's name.
      out: the file's name, whose ending picks the format.
      platform: what to build `files` for.
      files: where each target's files go: a path, or a folder that ends in a slash. For a
        target with TreeInfo it is a folder, or empty for the top.
      links: symbolic links, and what each points to.
      debug_files: for each target of ELF debug files, the folder that is to have them by build ID.
    """
    _package(
        name = name + "_package",
        out = out,
        debug_files = debug_files,
        files = files,
        links = links,
        platform = platform,
        tags = ["manual"],
    )

    # A rule that changes its own platform cannot see that the command line's platform is unsupported.
    native.filegroup(name = name, srcs = [out], target_compatible_with = SUPPORTED_SYSTEMS)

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
