"""One C++ toolchain configuration for every driver that takes gcc's flags."""

load("@rules_cc//cc:action_names.bzl", "ACTION_NAMES")
load(
    "@rules_cc//cc:cc_toolchain_config_lib.bzl",
    "action_config",
    "artifact_name_pattern",
    "feature",
    "flag_group",
    "flag_set",
    "tool",
    "tool_path",
    "with_feature_set",
)
load("@rules_cc//cc:defs.bzl", "CcToolchainConfigInfo", "cc_common", "cc_toolchain")

_C_ACTIONS = [ACTION_NAMES.c_compile, ACTION_NAMES.assemble, ACTION_NAMES.preprocess_assemble]
_CXX_ACTIONS = [ACTION_NAMES.cpp_compile, ACTION_NAMES.linkstamp_compile]
_COMPILE_ACTIONS = _C_ACTIONS + _CXX_ACTIONS
_LINK_ACTIONS = [
    ACTION_NAMES.cpp_link_executable,
    ACTION_NAMES.cpp_link_dynamic_library,
    ACTION_NAMES.cpp_link_nodeps_dynamic_library,
]

# Bazel defines these features, and leaves it to each action to turn them on.
_COMPILE_FEATURES = ["user_compile_flags", "compiler_input_flags", "compiler_output_flags"]
_LINK_FEATURES = [
    "shared_flag",
    "output_execpath_flags",
    "runtime_library_search_directories",
    "library_search_directories",
    "libraries_to_link",
    "user_link_flags",
    "linker_param_file",
]

def _flags(actions, flags, unless = None):
    if not flags:
        return []
    return [flag_set(
        actions = actions,
        flag_groups = [flag_group(flags = flags)],
        with_features = [with_feature_set(not_features = [unless])] if unless else [],
    )]

def _action_configs():
    def configs(actions, implies, name, **options):
        return [
            action_config(action_name = action, enabled = True, implies = implies, tools = [tool(path = "bin/" + name, **options)])
            for action in actions
        ]

    return (
        configs(_C_ACTIONS, _COMPILE_FEATURES, "cc") +
        configs(_CXX_ACTIONS, _COMPILE_FEATURES, "c++") +
        configs([ACTION_NAMES.cpp_link_static_library], ["archiver_flags", "linker_param_file"], "ar") +
        # zig's linker keeps the runtimes that it builds, and a sandbox would forbid that.
        configs(_LINK_ACTIONS, _LINK_FEATURES, "link", execution_requirements = ["no-sandbox"])
    )

def _features(attr):
    common = attr.flags + ([] if attr.windows else ["-fPIC"])
    features = [
        feature(
            name = "default_compile_flags",
            enabled = True,
            flag_sets = _flags(_COMPILE_ACTIONS, common + attr.compile_flags + ["-ffunction-sections", "-fdata-sections"]) +
                        _flags(_COMPILE_ACTIONS, ["-g0"], unless = "dbg") +
                        _flags(_CXX_ACTIONS, ["-std=c++20"]),
        ),
        feature(
            name = "default_link_flags",
            enabled = True,
            flag_sets = _flags(_LINK_ACTIONS, attr.flags + attr.link_flags) +
                        _flags(_LINK_ACTIONS, attr.strip_flags, unless = "dbg"),
        ),
        feature(name = "dbg", flag_sets = _flags(_COMPILE_ACTIONS + _LINK_ACTIONS, ["-g"])),
        feature(name = "opt", flag_sets = _flags(_COMPILE_ACTIONS, ["-O2", "-DNDEBUG"])),
        # Last on the link line. Targets that must live without it say features = ["-cxx_runtime"].
        feature(name = "cxx_runtime", enabled = True, flag_sets = _flags(_LINK_ACTIONS, attr.cxx_runtime)),
    ]
    if attr.windows:
        features += [feature(name = name, enabled = True) for name in ["targets_windows", "copy_dynamic_libraries_to_binary"]]
    return features

def _config_impl(ctx):
    windows_names = [
        artifact_name_pattern(category_name = "executable", prefix = "", extension = ".exe"),
        artifact_name_pattern(category_name = "dynamic_library", prefix = "", extension = ".dll"),
    ]
    return cc_common.create_cc_toolchain_config_info(
        ctx = ctx,
        action_configs = _action_configs(),
        artifact_name_patterns = windows_names if ctx.attr.windows else [],
        compiler = ctx.attr.family,
        cxx_builtin_include_directories = ctx.attr.include_directories,
        features = _features(ctx.attr),
        target_cpu = "any",
        target_libc = "any",
        target_system_name = ctx.label.name,
        # Bazel insists on all of these, though no action here runs the last five.
        tool_paths = [tool_path(name = "ar", path = "bin/ar"), tool_path(name = "gcc", path = "bin/cc")] + [
            tool_path(name = name, path = "/bin/false")
            for name in ["cpp", "ld", "nm", "objdump", "strip"]
        ],
        toolchain_identifier = ctx.label.name,
    )

_config = rule(
    implementation = _config_impl,
    attrs = {
        "compile_flags": attr.string_list(),
        "cxx_runtime": attr.string_list(),
        "family": attr.string(),
        "flags": attr.string_list(doc = "For compiling and linking."),
        "include_directories": attr.string_list(),
        "link_flags": attr.string_list(),
        "strip_flags": attr.string_list(),
        "windows": attr.bool(),
    },
    provides = [CcToolchainConfigInfo],
)

def driver_toolchain(name, **config):
    """Declares a cc_toolchain in a package whose bin/ has cc, c++, link, ar and dlltool.

    Args:
      name: its name.
      **config: flags and facts about the target.
    """
    _config(name = name + "_config", **config)
    native.filegroup(name = name + "_tools", srcs = native.glob(["bin/*"]))
    cc_toolchain(
        name = name,
        supports_param_files = False,
        toolchain_config = name + "_config",
        visibility = ["//visibility:public"],
        **{
            kind + "_files": name + "_tools"
            for kind in ["all", "ar", "as", "compiler", "dwp", "linker", "objcopy", "strip"]
        }
    )

def offer_toolchain(name, toolchain, constraints):
    """Lets platform resolution pick `toolchain` for targets with `constraints`."""
    native.toolchain(
        name = name,
        exec_compatible_with = ["@platforms//os:linux"],
        target_compatible_with = constraints,
        toolchain = toolchain,
        toolchain_type = "@bazel_tools//tools/cpp:toolchain_type",
    )
