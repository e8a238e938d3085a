"""This rule writes the import library of a DLL without using the C++ toolchain."""

load("//platforms:windows_cpu.bzl", "WINDOWS_CPU_ATTRIBUTES", "windows_cpu")

def _import_library_impl(ctx):
    ctx.actions.run(
        arguments = [windows_cpu(ctx), ctx.file.definitions.path, ctx.outputs.out.path],
        executable = ctx.executable._writer,
        inputs = [ctx.file.definitions],
        mnemonic = "ImportLibrary",
        outputs = [ctx.outputs.out],
    )

import_library = rule(
    implementation = _import_library_impl,
    attrs = {
        "definitions": attr.label(allow_single_file = [".def"], mandatory = True),
        "out": attr.output(mandatory = True),
        "_writer": attr.label(cfg = "exec", default = "//loader/codegen:write_import_library", executable = True),
    } | WINDOWS_CPU_ATTRIBUTES,
)
