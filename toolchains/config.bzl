"""One C++ toolchain configuration for every compiler driver that takes gcc's flags.

Bazel adds the features that all such drivers share, such as those that name a link's inputs.
"""

load("@rules_cc//cc:action_names.bzl", "ACTION_NAMES")
load("@rules_cc//cc:cc_toolchain_config_lib.bzl", "action_config", "artifact_name_pattern", "feature", "feature_set", "flag_group", "flag_set", "tool", "tool_path")
load("@rules_cc//cc:defs.bzl", "CcToolchainConfigInfo", "cc_common", "cc_toolchain")
load(":flag_sets.bzl", "COMPILE_ACTIONS", "CXX_ACTIONS", "C_ACTIONS", "LINK_ACTIONS", "PREPROCESSED_ACTIONS", "flags_for")

# Bazel defines these features, and leaves it to each action to turn them on.
_COMPILE_FEATURES = ["compiler_input_flags", "compiler_output_flags"]
_LINK_FEATURES = [
    "shared_flag",
    "linkstamps",
    "output_execpath_flags",
    "runtime_library_search_directories",
    "library_search_directories",
    "libraries_to_link",
    "linker_param_file",
]

def tool_from_file(file):
    """This is tool(tool = FILE), which rules_cc 0.0.4 does not have yet."""
    return struct(type_name = "tool", tool = file, path = None, with_features = [], execution_requirements = [])

def _action_configs(ctx):
    def configs(actions, implies, program):
        return [
            action_config(action_name = action, enabled = True, implies = implies, tools = [program])
            for action in actions
        ]

    link_driver = tool_from_file(ctx.file.link_driver) if ctx.file.link_driver else tool(path = "bin/cc")
    strip = action_config(
        action_name = ACTION_NAMES.strip,
        enabled = True,
        flag_sets = [flag_set(flag_groups = [
            flag_group(flags = ["%{stripopts}"], iterate_over = "stripopts"),
            flag_group(flags = ["-o", "%{output_file}", "%{input_file}"]),
        ])],
        tools = [tool_from_file(ctx.file.strip)],
    ) if ctx.file.strip else None
    return (
        configs(C_ACTIONS, _COMPILE_FEATURES, tool(path = "bin/cc")) +
        configs(CXX_ACTIONS, _COMPILE_FEATURES, tool(path = "bin/c++")) +
        configs([ACTION_NAMES.cpp_link_static_library], ["archiver_flags", "linker_param_file"], tool(path = "bin/" + ctx.attr.archiver)) +
        configs(LINK_ACTIONS, _LINK_FEATURES, link_driver) +
        ([strip] if strip else [])
    )

def _always(name, flag_sets = []):
    return feature(name = name, enabled = True, flag_sets = flag_sets)

def _features(ctx, more_features):
    """Flags come in the order of these features, so the user's own replace the toolchain's."""
    attr = ctx.attr
    common = attr.flags + ([] if attr.os == "windows" else ["-fPIC"])
    defaults = [
        _always(
            "default_compile_flags",
            flags_for(CXX_ACTIONS, ["-std=c++20"] + attr.cxx_flags) +
            flags_for(COMPILE_ACTIONS, common + attr.compile_flags + ["-ffunction-sections", "-fdata-sections"]),
        ),
        _always(
            "default_link_flags",
            flags_for(LINK_ACTIONS, attr.flags + attr.link_flags) + flags_for(LINK_ACTIONS, attr.strip_flags, unless = "dbg"),
        ),
        feature(name = "dbg", flag_sets = flags_for(COMPILE_ACTIONS, ["-g"])),
        feature(name = "opt", flag_sets = flags_for(COMPILE_ACTIONS, ["-O2", "-DNDEBUG"])),
        # This replaces Bazel's own feature, whose -S would make lld keep the symbols.
        _always("strip_debug_symbols", flags_for(LINK_ACTIONS, attr.strip_flags or ["-Wl,-S"], given = "strip_debug_symbols")),
    ]
    if attr.os == "windows":
        defaults += [_always("targets_windows"), _always("copy_dynamic_libraries_to_binary")]
    if not attr.strip:
        defaults.append(_always("no_stripping"))
    return defaults + more_features + [
        _always("user_compile_flags", flags_for(COMPILE_ACTIONS, ["%{user_compile_flags}"], for_each = "user_compile_flags")),
        _always("unfiltered_compile_flags", flags_for(PREPROCESSED_ACTIONS, attr.final_compile_flags)),
        _always("user_link_flags", flags_for(LINK_ACTIONS, ["%{user_link_flags}"], for_each = "user_link_flags")),
        _always("final_link_flags", flags_for(LINK_ACTIONS, attr.final_link_flags)),
        # A target that must not link the C++ runtime turns off either of these two features.
        _always("default_link_libs"),
        feature(
            name = "cxx_runtime",
            enabled = True,
            flag_sets = flags_for(LINK_ACTIONS, attr.cxx_runtime),
            requires = [feature_set(["default_link_libs"])],
        ),
    ]

def config_info(ctx, more_features = [], more_tools = []):
    """Configures a toolchain.

    Args:
      ctx: the context of a rule with CONFIG_ATTRIBUTES.
      more_features: those that only this kind of compiler has.
      more_tools: programs in bin/, other than the compiler and the archiver.

    Returns:
      A CcToolchainConfigInfo.
    """
    macos_names = [artifact_name_pattern(category_name = "dynamic_library", prefix = "lib", extension = ".dylib")]
    windows_names = [
        artifact_name_pattern(category_name = "executable", prefix = "", extension = ".exe"),
        artifact_name_pattern(category_name = "dynamic_library", prefix = "", extension = ".dll"),
        artifact_name_pattern(category_name = "interface_library", prefix = "", extension = ".if.lib"),
    ]

    # Bazel requires a path for each of these tools.
    tools = {name: "/bin/false" for name in ["cpp", "ld", "nm", "objdump", "strip"]}
    tools |= {"ar": "bin/" + ctx.attr.archiver, "gcc": "bin/cc"} | {name: "bin/" + name for name in more_tools}
    return cc_common.create_cc_toolchain_config_info(
        ctx = ctx,
        action_configs = _action_configs(ctx),
        artifact_name_patterns = {"macos": macos_names, "windows": windows_names}.get(ctx.attr.os, []),
        compiler = ctx.attr.family,
        cxx_builtin_include_directories = ctx.attr.include_directories,
        features = _features(ctx, more_features),
        target_cpu = "any",
        target_libc = "any",
        target_system_name = ctx.label.name,
        tool_paths = [tool_path(name = name, path = path) for name, path in tools.items()],
        toolchain_identifier = ctx.label.name,
    )

CONFIG_ATTRIBUTES = {
    "archiver": attr.string(default = "ar", doc = "Its name in bin/."),
    "compile_flags": attr.string_list(),
    "cxx_flags": attr.string_list(doc = "For C++ alone, before compile_flags."),
    "cxx_runtime": attr.string_list(),
    "family": attr.string(),
    "final_compile_flags": attr.string_list(doc = "After the user's."),
    "final_link_flags": attr.string_list(doc = "After the user's."),
    "flags": attr.string_list(doc = "For compiling and linking."),
    "include_directories": attr.string_list(),
    "link_driver": attr.label(allow_single_file = True, doc = "The program that links, if not bin/cc."),
    "link_flags": attr.string_list(),
    "os": attr.string(default = "linux"),
    "strip": attr.label(allow_single_file = True, doc = "With none, NAME.stripped is a copy."),
    "strip_flags": attr.string_list(doc = "For links other than those of -c dbg."),
}

driver_config = rule(
    implementation = lambda ctx: config_info(ctx),
    attrs = CONFIG_ATTRIBUTES,
    provides = [CcToolchainConfigInfo],
)

def driver_toolchain(name, tools, compiler_files = [], linker_files = [], strip_files = [], **kwargs):
    """Declares a cc_toolchain.

    Args:
      name: its name. Its configuration is the target NAME_config.
      tools: the files that every action needs.
      compiler_files: those that compiling needs too.
      linker_files: those that linking needs too.
      strip_files: those that making NAME.stripped needs too.
      **kwargs: as for cc_toolchain.
    """
    inputs = {
        "all": compiler_files + linker_files + strip_files,
        "ar": [],
        "as": compiler_files,
        "compiler": compiler_files,
        "dwp": [],
        "linker": linker_files,
        "objcopy": [],
        "strip": strip_files,
    }
    for kind, files in inputs.items():
        native.filegroup(name = "%s_%s_inputs" % (name, kind), srcs = tools + files)
    cc_toolchain(
        name = name,
        # zig's command.sh must see each flag.
        supports_param_files = False,
        toolchain_config = name + "_config",
        visibility = ["//visibility:public"],
        **(kwargs | {kind + "_files": "%s_%s_inputs" % (name, kind) for kind in inputs})
    )

def offer_toolchain(name, toolchain, constraints, settings = [], host_constraints = []):
    """Lets platform resolution pick `toolchain` for targets with `constraints` and `settings`."""
    native.toolchain(
        name = name,
        exec_compatible_with = ["@platforms//os:linux"] + host_constraints,
        target_compatible_with = constraints,
        target_settings = settings,
        toolchain = toolchain,
        toolchain_type = "@bazel_tools//tools/cpp:toolchain_type",
    )

def offer_zig_for_any_libc(name, cpu, **kwargs):
    """Offers zig for Linux platforms with that processor that name no C library."""
    offer_toolchain(
        name = name,
        constraints = ["@platforms//os:linux", "@platforms//cpu:" + {"i686": "x86_32"}.get(cpu, cpu), "//platforms:any_libc"],
        toolchain = "@switchyard_zig//:linux_" + cpu,
        **kwargs
    )

# The processors that zig itself runs on.
HOST_CPUS = ["aarch64", "x86_64"]
