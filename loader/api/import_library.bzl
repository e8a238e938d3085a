"""The import library of OpenCL.dll."""

load("@rules_cc//cc:find_cc_toolchain.bzl", "find_cc_toolchain")

_MACHINES = {"_aarch64": "arm64", "_x86_32": "i386", "_x86_64": "i386:x86-64"}

def _import_library_impl(ctx):
    machine = [
        name
        for cpu, name in _MACHINES.items()
        if ctx.target_platform_has_constraint(getattr(ctx.attr, cpu)[platform_common.ConstraintValueInfo])
    ][0]
    toolchain = find_cc_toolchain(ctx)

    # A C++ toolchain has no place for dlltool, but every mingw keeps it beside ar.
    dlltool = toolchain.ar_executable.removesuffix("ar") + "dlltool"
    ctx.actions.run(
        # -k makes each decorated symbol import the plain name.
        arguments = ["-m", machine, "-k", "-d", ctx.file.definitions.path, "-l", ctx.outputs.out.path],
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
        "out": attr.output(mandatory = True),
        "_cc_toolchain": attr.label(default = "@bazel_tools//tools/cpp:current_cc_toolchain"),
    } | {cpu: attr.label(default = "@platforms//cpu:" + cpu[1:]) for cpu in _MACHINES},
    toolchains = ["@bazel_tools//tools/cpp:toolchain_type"],
)
