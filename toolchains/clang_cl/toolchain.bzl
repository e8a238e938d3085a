"""A C++ toolchain with Microsoft's flags and ABI, for zig's repository to declare."""

load("@rules_cc//cc:action_names.bzl", "ACTION_NAMES")
load("@rules_cc//cc:cc_toolchain_config_lib.bzl", "action_config", "artifact_name_pattern", "feature", "flag_group", "flag_set", "variable_with_value")
load("@rules_cc//cc:defs.bzl", "CcToolchainConfigInfo", "cc_common")
load("//toolchains:config.bzl", "driver_toolchain", "tool_from_file")
load("//toolchains:flag_sets.bzl", "LINK_ACTIONS", "SHARED_LINK_ACTIONS", "flags_for")
load("//toolchains/zig:actions.bzl", "built_once")
load("//toolchains/zig:targets.bzl", "CXX_HEADER_FOLDERS", "WINDOWS_DEFINES", "c_header_folders", "cxx_defines")

_COMPILE_ACTIONS = [ACTION_NAMES.c_compile, ACTION_NAMES.cpp_compile]
_ARCHIVE_ACTIONS = [ACTION_NAMES.cpp_link_static_library]

_OWN_HEADERS = Label(":headers")

# Macros that libc++ needs in addition to cxx_defines.
CLANG_CL_CXX_DEFINES = [
    "-D_LIBCPP_NO_AUTO_LINK",
    "-D_LIBCPP_NO_VCRUNTIME",
    # In Microsoft's standard library, the iterators of array and string_view are classes and not pointers.
    # These macros make libc++ do the same.
    "-D_LIBCPP_ABI_USE_WRAP_ITER_IN_STD_ARRAY",
    "-D_LIBCPP_ABI_USE_WRAP_ITER_IN_STD_STRING_VIEW",
]

# The pedantic warnings catch code that cl.exe would refuse, since cl.exe has none of clang's
# extensions.
_WARNINGS = ["/WX", "-Wpedantic", "-Wno-missing-field-initializers"] + [
    # .bazelrc gives every compiler -std=c++20. tests/bazel/msvc_test.sh refuses gcc's flags.
    "-Wno-unknown-argument",
]

def _driver_flags(target, root):
    """What follows `zig clang` in every compile. `root` is zig's repository."""
    own_folder = "/".join([part for part in [_OWN_HEADERS.workspace_root, _OWN_HEADERS.package, "include"] if part])
    folders = [own_folder] + ["%s/%s" % (root, folder) for folder in CXX_HEADER_FOLDERS + c_header_folders(target)]
    return [
        "--driver-mode=cl",
        "--no-default-config",
        "--target=" + target.clang_target.replace("-gnu", "-msvc"),
        "/X",
        "/Brepro",
    ] + WINDOWS_DEFINES + ["/imsvc" + folder for folder in folders]

def _libraries_impl(ctx):
    folder = ctx.actions.declare_directory(ctx.label.name)
    ctx.actions.run(
        arguments = [ctx.file.zig.path, ctx.file.sysroot.path, ctx.files._sources[0].dirname, folder.path] + ctx.attr.flags,
        executable = ctx.file._script,
        inputs = ctx.files.compiler_files + ctx.files.sysroot + ctx.files._sources,
        mnemonic = "ClangClLibraries",
        outputs = [folder],
        use_default_shell_env = True,
    )
    return [DefaultInfo(files = depset([folder]))]

_libraries = rule(
    implementation = _libraries_impl,
    attrs = {
        "compiler_files": attr.label_list(allow_files = True),
        "flags": attr.string_list(),
        "sysroot": attr.label(allow_single_file = True, mandatory = True),
        "zig": attr.label(allow_single_file = True, mandatory = True),
        "_script": attr.label(default = ":build_libraries.sh", allow_single_file = True),
        "_sources": attr.label(default = ":runtime_sources"),
    },
)

def _each(actions, prefix, variable):
    return flags_for(actions, ["%s%%{%s}" % (prefix, variable)], for_each = variable)

def _compile_flags(ctx):
    return (
        flags_for(_COMPILE_ACTIONS, ["clang"] + ctx.attr.driver_flags) +
        # An object names no C runtime, so the release's libraries suit /MD and /MT alike.
        flags_for(_COMPILE_ACTIONS, ["/Zl"]) +
        flags_for([ACTION_NAMES.cpp_compile], ctx.attr.cxx_flags) +
        _each(_COMPILE_ACTIONS, "/D", "preprocessor_defines") +
        _each(_COMPILE_ACTIONS, "/I", "quote_include_paths") +
        _each(_COMPILE_ACTIONS, "/I", "include_paths") +
        _each(_COMPILE_ACTIONS, "/imsvc", "system_include_paths") +
        _each(_COMPILE_ACTIONS, "", "user_compile_flags") +
        flags_for(_COMPILE_ACTIONS, _WARNINGS) +
        flags_for(_COMPILE_ACTIONS, ["/c", "%{source_file}"], given = "source_file") +
        flags_for(_COMPILE_ACTIONS, ["/Fo%{output_file}"], given = "output_file")
    )

def _link_inputs():
    name = "%{libraries_to_link.name}"
    is_whole = "libraries_to_link.is_whole_archive"

    def of_type(type, groups):
        return flag_group(expand_if_equal = variable_with_value(name = "libraries_to_link.type", value = type), flag_groups = groups)

    plain = [flag_group(flags = [name])]
    return [flag_set(actions = LINK_ACTIONS + _ARCHIVE_ACTIONS, flag_groups = [flag_group(
        expand_if_available = "libraries_to_link",
        flag_groups = [
            of_type("object_file", plain),
            of_type("interface_library", plain),
            of_type("static_library", [
                flag_group(expand_if_false = is_whole, flags = [name]),
                flag_group(expand_if_true = is_whole, flags = ["/WHOLEARCHIVE:" + name]),
            ]),
        ],
        iterate_over = "libraries_to_link",
    )])]

def _link_flags(ctx):
    return (
        # `zig lib` would name each member by its path in Bazel's output.
        flags_for(_ARCHIVE_ACTIONS, ["ar", "--format=coff", "qcsD", "%{output_execpath}"], given = "output_execpath") +
        flags_for(LINK_ACTIONS, ["lld-link", "/Brepro", "/WX", "/OPT:REF,ICF", "/LIBPATH:" + ctx.file.libraries.path]) +
        flags_for(LINK_ACTIONS, ["/DEFAULTLIB:msvcrt.lib", "/DEFAULTLIB:kernel32.lib"]) +
        flags_for(SHARED_LINK_ACTIONS, ["/DLL"]) +
        flags_for(SHARED_LINK_ACTIONS, ["/DEF:%{def_file_path}"], given = "def_file_path") +
        flags_for(SHARED_LINK_ACTIONS, ["/IMPLIB:%{interface_library_output_path}"], given = "interface_library_output_path") +
        flags_for(LINK_ACTIONS, ["/OUT:%{output_execpath}"], given = "output_execpath") +
        _link_inputs() +
        _each(LINK_ACTIONS, "", "user_link_flags")
    )

# Features with no flags. Bazel itself changes its behaviour when a toolchain has them.
_MARKS = [
    "copy_dynamic_libraries_to_binary",
    "has_configured_linker_path",
    "no_dotd_file",
    "no_legacy_features",
    "no_stripping",
    "supports_interface_shared_libraries",
    "targets_windows",
]

_ENDINGS = {
    "alwayslink_static_library": ".lo.lib",
    "dynamic_library": ".dll",
    "executable": ".exe",
    "interface_library": ".if.lib",
    "object_file": ".obj",
    "static_library": ".lib",
}

def _config_impl(ctx):
    flags = feature(name = "all_flags", enabled = True, flag_sets = _compile_flags(ctx) + _link_flags(ctx))
    return cc_common.create_cc_toolchain_config_info(
        ctx = ctx,
        # zig's first argument picks the tool.
        action_configs = [
            action_config(action_name = action, enabled = True, tools = [tool_from_file(ctx.file.zig)])
            for action in _COMPILE_ACTIONS + _ARCHIVE_ACTIONS + LINK_ACTIONS
        ],
        artifact_name_patterns = [
            artifact_name_pattern(category_name = category, prefix = "", extension = ending)
            for category, ending in _ENDINGS.items()
        ],
        compiler = "clang-cl",
        features = [feature(name = name, enabled = True) for name in _MARKS] + [flags],
        target_cpu = "any",
        target_libc = "msvcrt",
        target_system_name = ctx.label.name,
        toolchain_identifier = ctx.label.name,
    )

_config = rule(
    implementation = _config_impl,
    attrs = {
        "cxx_flags": attr.string_list(),
        "driver_flags": attr.string_list(),
        "libraries": attr.label(allow_single_file = True, mandatory = True),
        "zig": attr.label(allow_single_file = True, mandatory = True),
    },
    provides = [CcToolchainConfigInfo],
)

def clang_cl_toolchain(name, target, root, headers, sysroot):
    """Declares a cc_toolchain, and NAME_libraries, the folder that its links search.

    Args:
      name: its name.
      target: a release platform for Windows.
      root: zig's repository.
      headers: that platform's headers.
      sysroot: that platform's zig_runtime.
    """
    driver_flags = _driver_flags(target, root)
    _libraries(
        name = name + "_library_folder",
        compiler_files = [":zig", headers, _OWN_HEADERS],
        flags = driver_flags + ["/W4", "/WX"],
        sysroot = sysroot,
        zig = "bin/zig",
    )
    built_once(name = name + "_libraries", actual = name + "_library_folder", visibility = ["//visibility:public"])
    _config(
        name = name + "_config",
        cxx_flags = cxx_defines(target) + CLANG_CL_CXX_DEFINES,
        driver_flags = driver_flags,
        libraries = name + "_libraries",
        zig = "bin/zig",
    )
    driver_toolchain(
        name = name,
        compiler_files = [headers, _OWN_HEADERS],
        linker_files = [name + "_libraries"],
        tools = [":zig"],
    )
