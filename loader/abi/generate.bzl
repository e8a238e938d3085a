"""Runs the generators."""

def _generated_files_impl(ctx):
    folder = ctx.outputs.outs[0].dirname
    ctx.actions.run(
        arguments = [ctx.file.registry.path, str(ctx.attr.dll_revision), folder] + [file.path for file in ctx.files.cl_xml],
        executable = ctx.executable.generator,
        inputs = ctx.files.registry + ctx.files.cl_xml,
        mnemonic = "GenerateFromRegistry",
        outputs = ctx.outputs.outs,
        use_default_shell_env = True,
    )

generated_files = rule(
    implementation = _generated_files_impl,
    attrs = {
        "cl_xml": attr.label(allow_files = True, doc = "One file, or none."),
        "dll_revision": attr.int(mandatory = True),
        "generator": attr.label(cfg = "exec", executable = True, mandatory = True),
        "outs": attr.output_list(mandatory = True),
        "registry": attr.label(allow_single_file = True, mandatory = True),
    },
)

def _constant_names_impl(ctx):
    ctx.actions.run(
        arguments = [ctx.outputs.out.path] + sorted([header.path for header in ctx.files.headers]),
        executable = ctx.executable.generator,
        inputs = ctx.files.headers,
        mnemonic = "NameConstants",
        outputs = [ctx.outputs.out],
        use_default_shell_env = True,
    )

constant_names = rule(
    implementation = _constant_names_impl,
    doc = "Writes the names of the constants in the Khronos headers, by type.",
    attrs = {
        "generator": attr.label(cfg = "exec", executable = True, mandatory = True),
        "headers": attr.label(allow_files = True, mandatory = True),
        "out": attr.output(mandatory = True),
    },
)
