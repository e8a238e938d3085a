"""One archive of a library and everything beneath it, for linking outside Bazel."""

load("@rules_cc//cc:defs.bzl", "CcInfo")
load("@rules_cc//cc:find_cc_toolchain.bzl", "find_cc_toolchain")

def _static_archive_impl(ctx):
    toolchain = find_cc_toolchain(ctx)
    objects = [
        object
        for linker_input in ctx.attr.library[CcInfo].linking_context.linker_inputs.to_list()
        for library in linker_input.libraries
        for object in library.pic_objects or library.objects
    ]
    archive = ctx.actions.declare_file("%s/%s" % (ctx.label.name, ctx.attr.file))
    ctx.actions.run(
        # q keeps members of the same name, and D leaves out times and owners.
        arguments = [ctx.actions.args().add("qcsD").add(archive).add_all(objects)],
        executable = toolchain.ar_executable,
        inputs = depset(objects, transitive = [toolchain.all_files]),
        mnemonic = "StaticArchive",
        outputs = [archive],
        use_default_shell_env = True,
    )
    return [DefaultInfo(files = depset([archive]))]

static_archive = rule(
    implementation = _static_archive_impl,
    attrs = {
        "file": attr.string(mandatory = True),
        "library": attr.label(providers = [CcInfo], mandatory = True),
        "_cc_toolchain": attr.label(default = "@bazel_tools//tools/cpp:current_cc_toolchain"),
    },
    toolchains = ["@bazel_tools//tools/cpp:toolchain_type"],
)
