"""This rule puts a library and all its dependencies in one archive, for linking outside Bazel."""

load("@rules_cc//cc:action_names.bzl", "ACTION_NAMES")
load("@rules_cc//cc:defs.bzl", "CcInfo", "cc_common")
load(":toolchain_tools.bzl", "cc_tool_rule", "find_cc_tool")

def objects_of(library):
    """Returns the object files of a C++ target and of all its dependencies."""
    return [
        object
        for linker_input in library[CcInfo].linking_context.linker_inputs.to_list()
        for linked in linker_input.libraries
        for object in linked.pic_objects or linked.objects
    ]

def _static_archive_impl(ctx):
    archiver = find_cc_tool(ctx, ACTION_NAMES.cpp_link_static_library)
    objects = objects_of(ctx.attr.library)
    archive = ctx.actions.declare_file("%s/%s" % (ctx.label.name, ctx.attr.file))

    # The toolchain knows its archiver's flags, whether that is ar or lib.exe.
    action = {
        "action_name": ACTION_NAMES.cpp_link_static_library,
        "feature_configuration": archiver.features,
        "variables": cc_common.create_link_variables(
            cc_toolchain = archiver.toolchain,
            feature_configuration = archiver.features,
            is_using_linker = False,
            output_file = archive.path,
        ),
    }
    ctx.actions.run(
        arguments = [ctx.actions.args().add_all(cc_common.get_memory_inefficient_command_line(**action)).add_all(objects)],
        env = cc_common.get_environment_variables(**action),
        executable = archiver.path,
        inputs = depset(objects, transitive = [archiver.toolchain.all_files]),
        mnemonic = "StaticArchive",
        outputs = [archive],
        use_default_shell_env = True,
    )
    return [DefaultInfo(files = depset([archive]))]

static_archive = cc_tool_rule(
    implementation = _static_archive_impl,
    attrs = {
        "file": attr.string(mandatory = True),
        "library": attr.label(providers = [CcInfo], mandatory = True),
    },
)
