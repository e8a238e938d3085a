"""The import library of a DLL, made with no help from the C++ toolchain."""

_CPUS = ["aarch64", "x86_32", "x86_64"]

def _import_library_impl(ctx):
    cpus = [cpu for cpu in _CPUS if ctx.target_platform_has_constraint(getattr(ctx.attr, "_" + cpu)[platform_common.ConstraintValueInfo])]
    if not cpus:
        fail("For Windows, the platform's processor must be one of: " + ", ".join(_CPUS))
    ctx.actions.run(
        arguments = [cpus[0], ctx.file.definitions.path, ctx.outputs.out.path],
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
    } | {"_" + cpu: attr.label(default = "@platforms//cpu:" + cpu) for cpu in _CPUS},
)
