"""This rule makes a C++ dependency that also produces chosen files under `bazel build`."""

load("@rules_cc//cc:defs.bzl", "CcInfo", "cc_common")

def _library_with_files_impl(ctx):
    runfiles = ctx.runfiles().merge_all([dep[DefaultInfo].default_runfiles for dep in ctx.attr.deps])
    links = [CcInfo(linking_context = dep[CcInfo].linking_context) for dep in ctx.attr.deps]
    return [
        DefaultInfo(files = depset(ctx.files.files), runfiles = runfiles),
        # The headers are passed as "direct", so that layering_check lets a dependent include them.
        cc_common.merge_cc_infos(cc_infos = links, direct_cc_infos = [target[CcInfo] for target in [ctx.attr.headers] + ctx.attr.more_headers]),
    ]

library_with_files = rule(
    implementation = _library_with_files_impl,
    doc = "Gives a C++ target `headers` to include and `deps` to link, and `bazel build` the `files`.",
    attrs = {
        "deps": attr.label_list(providers = [CcInfo], doc = "Libraries to link. Dependents do not get their headers."),
        "files": attr.label_list(allow_files = True),
        "headers": attr.label(providers = [CcInfo], mandatory = True),
        "more_headers": attr.label_list(providers = [CcInfo], doc = "More targets that are treated like `headers`."),
    },
    provides = [CcInfo],
)
