"""Icons, manifests, version information and other resources of Windows programs."""

load("@rules_cc//cc:defs.bzl", "cc_library")
load("//platforms:platforms.bzl", "RELEASE_PLATFORMS", "by_os")
load("//platforms:windows_cpu.bzl", "WINDOWS_CPU_ATTRIBUTES", "windows_cpu")
load("//toolchains/zig:header_lists.bzl", "any_case_flags")
load("//toolchains/zig:targets.bzl", "compile_flags", "target_flags")

# For each processor: the release platform, and Microsoft's name for the processor.
_MACHINES = {"aarch64": ("windows_aarch64", "ARM64"), "x86_32": ("windows_i686", "X86"), "x86_64": ("windows_x86_64", "X64")}

def _search_folders(ctx, script):
    """Lists the folders in which to look for the files that a script names.

    A name may be relative to the script's folder or to the repository's root, or be a base name.
    """
    files = [script] + ctx.files.data
    tops = ["/".join([part for part in [file.root.path, file.owner.workspace_root] if part]) or "." for file in files]
    package = "/".join([part for part in [ctx.label.workspace_root, ctx.label.package] if part]) or "."
    return depset([script.dirname, package, ctx.bin_dir.path + "/" + package] + tops + [file.dirname for file in files]).to_list()

def _compile(ctx, script, name):
    platform, machine = _MACHINES[windows_cpu(ctx)]
    target = RELEASE_PLATFORMS[platform]
    folders = _search_folders(ctx, script)

    # The resource compiler uses the #line directives to recognise a header's C declarations, and
    # skips those declarations.
    preprocessed = ctx.actions.declare_file(name + ".i")
    ctx.actions.run(
        arguments = [
            ctx.actions.args()
                .add_all(target_flags(target) + compile_flags(target, ctx.file._preprocessor.owner.workspace_root))
                .add_all(any_case_flags(ctx.file._header_overlay))
                .add_all(ctx.attr.defines + ["RC_INVOKED"], format_each = "-D%s")
                .add_all(folders, format_each = "-I%s")
                .add_all(["-fuse-line-directives", "-xc", script, "-o", preprocessed]),
        ],
        executable = ctx.file._preprocessor,
        inputs = [script, ctx.file._header_overlay] + ctx.files.data + ctx.files._preprocessor_files,
        mnemonic = "ResourcePreprocess",
        outputs = [preprocessed],
        progress_message = "Preprocessing %{input}",
    )
    object = ctx.actions.declare_file(name + ".o")
    ctx.actions.run(
        arguments = [
            # The compiler's first argument is the folder of zig's headers, which only its own
            # preprocessor needs.
            ctx.actions.args()
                .add_all(["unused", "/:no-preprocess", "/:auto-includes", "none", "/x", "/c65001"])
                .add_all(["/:input-format", "rc", "/:output-format", "coff", "/:target", machine])
                .add_all(folders, before_each = "/i")
                .add_all(["--", preprocessed, object]),
        ],
        executable = ctx.file._compiler,
        inputs = [preprocessed, script] + ctx.files.data,
        mnemonic = "ResourceCompile",
        outputs = [object],
        progress_message = "Compiling " + script.short_path,
    )
    return object

def _resource_objects_impl(ctx):
    objects = [
        _compile(ctx, script, "%s/%d_%s" % (ctx.label.name, index, script.basename))
        for index, script in enumerate(ctx.files.srcs)
    ]
    return [DefaultInfo(files = depset(objects))]

_resource_objects = rule(
    implementation = _resource_objects_impl,
    attrs = {
        "data": attr.label_list(allow_files = True),
        "defines": attr.string_list(),
        "srcs": attr.label_list(allow_empty = False, allow_files = [".rc"], mandatory = True),
        "_compiler": attr.label(default = "@switchyard_zig//:resource_compiler", allow_single_file = True),
        "_header_overlay": attr.label(default = "@switchyard_zig//:windows_header_overlay", allow_single_file = True),
        "_preprocessor": attr.label(default = "@switchyard_zig//:bin/cpp", allow_single_file = True),
        "_preprocessor_files": attr.label(default = "@switchyard_zig//:resource_preprocessor_files"),
    } | WINDOWS_CPU_ATTRIBUTES,
)

def windows_resources(name, srcs, data = [], defines = [], **kwargs):
    """Compiles .rc files into a library for a program's or a DLL's `deps`. It is empty on other systems.

    Args:
      name: the target's name.
      srcs: the .rc files.
      data: what they include or name: headers, icons, manifests and so on.
      defines: macros for them, each NAME or NAME=VALUE.
      **kwargs: the attributes that all rules have.
    """
    _resource_objects(
        name = name + "_objects",
        srcs = srcs,
        data = data,
        defines = defines,
        tags = ["manual"],
        testonly = kwargs.get("testonly"),
        visibility = ["//visibility:private"],
    )
    cc_library(
        name = name,
        srcs = by_os(windows = [name + "_objects"]),
        # No code refers to a resource, so the linker would otherwise drop it.
        alwayslink = True,
        linkstatic = True,
        **kwargs
    )
