"""The import library of OpenCL.dll."""

load("@rules_cc//cc:find_cc_toolchain.bzl", "find_cc_toolchain")

def _import_library_impl(ctx):
    toolchain = find_cc_toolchain(ctx)

    # A C++ toolchain has no place for dlltool, but every mingw keeps it beside ar.
    dlltool = toolchain.ar_executable.removesuffix("ar") + "dlltool"
    ctx.actions.run(
        # -k makes each decorated symbol import the plain name.
        arguments = ["-m", ctx.attr.machine, "-k", "-d", ctx.file.definitions.path, "-l", ctx.outputs.out.path],
        executable = dlltool,
        inputs = depset([ctx.file.definitions], transitive = [toolchain.all_files]),
        mnemonic = "ImportLibrary",
        outputs = [ctx.outputs.out],
        use_default_shell_env = True,
    )

import_library = rule(
    implementation = _import_library_impl,
    attrs = {
        "definitions": attr.label(allow_single_file = [".def"], mandatory = True),
        "machine": attr.string(mandatory = True, doc = "The processor, as dlltool names it."),
        "out": attr.output(mandatory = True),
        "_cc_toolchain": attr.label(default = "@bazel_tools//tools/cpp:current_cc_toolchain"),
    },
    toolchains = ["@bazel_tools//tools/cpp:toolchain_type"],
)
