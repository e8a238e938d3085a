"""The standard features of Bazel's own toolchains, as zig's have them. docs/toolchains.md lists all."""

load("@rules_cc//cc:action_names.bzl", "ACTION_NAMES")
load("@rules_cc//cc:cc_toolchain_config_lib.bzl", "feature", "feature_set")
load("@rules_cc//cc:defs.bzl", "CcToolchainConfigInfo")
load("//toolchains:config.bzl", "CONFIG_ATTRIBUTES", "config_info")
load("//toolchains:flag_sets.bzl", "COMPILE_ACTIONS", "LINK_ACTIONS", "PREPROCESSED_ACTIONS", "SHARED_LINK_ACTIONS", "flags_for")
load(":header_lists.bzl", "any_case_flags")
load(":repository.bzl", "OTHER_TOOLS")
load(":symbols.bzl", "SHIPPED_FEATURE", "SYMBOLS_FEATURE")

_REFUSED = {
    name: "zig has no runtime for it"
    for name in ["asan", "coverage", "cs_fdo_instrument", "fdo_instrument", "lsan", "msan", "tsan"]
} | {
    name: "zig has no tools for profiles"
    for name in ["autofdo", "cs_fdo_optimize", "fdo_optimize", "fdo_prefetch_hints", "memprof_optimize", "propeller_optimize", "xbinaryfdo"]
} | {
    "archive_param_file": "links and archives get their arguments directly",
    "supports_dynamic_linker": "each library would get its own C++ runtime, so use cc_shared_library",
    "symbol_check": "zig has no nm",
    "thin_lto": "use --copt=-flto=thin --linkopt=-flto=thin",
}
_REFUSED_ON_POSIX = {"fully_static_link": "a static program cannot load an OpenCL driver"}
_REFUSED_ON_WINDOWS = {"static_link_msvcrt": "the C runtime is Windows's own Universal C Runtime"}

def _refusals(reasons):
    """Bazel stops, and prints the text, when two features that are on provide the same text."""
    messages = {
        name: "'Switchyard's cross toolchains do not support the feature %s: %s'" % (name, reason)
        for name, reason in reasons.items()
    }
    return [feature(name = name, provides = [message]) for name, message in messages.items()] + [
        feature(name = "refuse_unsupported_features", enabled = True, provides = messages.values()),
    ]

def _optional(name, compile = [], link = []):
    return feature(name = name, flag_sets = flags_for(COMPILE_ACTIONS, compile) + flags_for(LINK_ACTIONS, link))

_SOURCE_ACTIONS = [ACTION_NAMES.c_compile, ACTION_NAMES.cpp_compile]
_MODULE_ACTIONS = _SOURCE_ACTIONS + [ACTION_NAMES.cpp_header_parsing]

_HEADER_CHECKS = [
    feature(name = "module_maps", enabled = True),
    feature(name = "use_module_maps", flag_sets = flags_for(
        _MODULE_ACTIONS,
        ["-fmodule-name=%{module_name}", "-fmodule-map-file=%{module_map_file}", "-Xclang", "-fno-cxx-modules"],
        given = "module_name",
    )),
    feature(
        name = "layering_check",
        flag_sets = flags_for(_MODULE_ACTIONS, ["-fmodules-strict-decluse", "-Wprivate-header"]) +
                    flags_for(_MODULE_ACTIONS, ["-fmodule-map-file=%{dependent_module_map_files}"], for_each = "dependent_module_map_files"),
        implies = ["use_module_maps"],
    ),
    # Bazel wants an output file, and clang writes only its diagnostics when it checks syntax.
    feature(name = "parse_headers", flag_sets = flags_for(
        [ACTION_NAMES.cpp_header_parsing],
        ["-xc++-header", "-fsyntax-only", "--serialize-diagnostics", "%{output_file}"],
    )),
]

_FOR_EVERY_TARGET = _HEADER_CHECKS + [
    _optional("disable_assertions", compile = ["-DNDEBUG"]),
    _optional("smaller_binary", link = ["-Wl,--icf=all"]),
    _optional("treat_warnings_as_errors", compile = ["-Werror"], link = ["-Wl,--fatal-warnings"]),
    _optional("ubsan", compile = ["-fsanitize=undefined", "-fno-sanitize-recover=all"]),
    feature(name = "external_include_paths", flag_sets = flags_for(COMPILE_ACTIONS, ["-isystem", "%{external_include_paths}"], for_each = "external_include_paths")),
    feature(name = "generate_linkmap", flag_sets = flags_for(LINK_ACTIONS, ["-Wl,-Map=%{output_execpath}.map"], given = "output_execpath")),
    feature(name = "serialized_diagnostics_file", flag_sets = flags_for(_SOURCE_ACTIONS, ["--serialize-diagnostics", "%{serialized_diagnostics_file}"], given = "serialized_diagnostics_file")),
    # These features have no flags. Bazel itself changes its behaviour when a toolchain has them.
    feature(name = "compiler_param_file"),
    feature(name = "gcc_quoting_for_param_files", enabled = True),
    feature(name = "prefer_pic_for_opt_binaries"),
    feature(name = "supports_start_end_lib"),
    feature(name = "system_include_paths"),
]

# symbols.bzl describes these features. The toolchains for macOS lack them, since macOS has no symbols
# archive.
_FOR_SYMBOLS_ARCHIVES = [
    feature(name = SYMBOLS_FEATURE),
    feature(name = SHIPPED_FEATURE, requires = [feature_set([SYMBOLS_FEATURE])], implies = ["generate_pdb_file"]),
]

_FOR_ELF = _FOR_SYMBOLS_ARCHIVES + _refusals(_REFUSED | _REFUSED_ON_POSIX) + [
    feature(name = "per_object_debug_info", enabled = True, flag_sets = flags_for(COMPILE_ACTIONS, ["-g", "-gsplit-dwarf"], given = "per_object_debug_info_file")),
    feature(name = "set_soname", flag_sets = flags_for(SHARED_LINK_ACTIONS, ["-Wl,-soname,%{runtime_solib_name}"], given = "runtime_solib_name")),
    feature(name = "supports_pic"),
]

def _elf_features(ctx):
    # Bazel declares a link's file of debug information only for a feature of this name. For other
    # projects' targets the feature stays off, as with Bazel's own toolchain for Linux.
    return _FOR_ELF + [feature(
        name = "generate_pdb_file",
        # The debuggers of the oldest systems that we support do not read DWARF 5, and elfutils
        # finds a line only through the table of address ranges.
        flag_sets = flags_for(COMPILE_ACTIONS, ["-g", "-gdwarf-4", "-gdwarf-aranges"]) + flags_for(LINK_ACTIONS, [
            "--ld-path=" + ctx.file.ld_with_debug_file.path,
            "-Wl,--linker=" + ctx.file.linker.path,
        ]),
        requires = [feature_set([SHIPPED_FEATURE])],
    )]

def _macos_features(_ctx):
    return _refusals(_REFUSED | _REFUSED_ON_POSIX) + [
        feature(name = "set_install_name", enabled = True, flag_sets = flags_for(
            SHARED_LINK_ACTIONS,
            ["-Wl,-install_name,@rpath/%{runtime_solib_name}"],
            given = "runtime_solib_name",
        )),
    ]

_PDB_COMPILE_FLAGS = ["-g", "-gcodeview", "-gno-codeview-command-line"]

_FOR_WINDOWS = _FOR_SYMBOLS_ARCHIVES + _refusals(_REFUSED | _REFUSED_ON_WINDOWS) + [
    feature(name = "def_file", enabled = True, flag_sets = flags_for(SHARED_LINK_ACTIONS, ["-Wl,%{def_file_path}"], given = "def_file_path")),
    # The linker writes each DLL's import library, so Bazel's script for that is left out.
    feature(name = "supports_interface_shared_libraries", enabled = True),
    feature(name = "has_configured_linker_path", enabled = True),
    feature(name = "dynamic_library_linker_tool"),
    feature(name = "build_interface_libraries", enabled = True, requires = [feature_set(["supports_interface_shared_libraries"])], flag_sets = flags_for(
        SHARED_LINK_ACTIONS,
        ["-Wl,--out-implib=%{interface_library_output_path}"],
        given = "interface_library_output_path",
    )),
    # Bazel's program that lists the symbols runs only on Windows. The second feature stops Bazel
    # from running it, and the linker does the work.
    feature(
        name = "windows_export_all_symbols",
        flag_sets = flags_for(SHARED_LINK_ACTIONS, ["-Wl,--export-all-without-def"]),
        implies = ["no_windows_export_all_symbols"],
    ),
    feature(
        name = "no_windows_export_all_symbols",
        flag_sets = flags_for(SHARED_LINK_ACTIONS, ["-Wl,--exclude-all-symbols"], unless = "windows_export_all_symbols"),
    ),
    # The flag does not exist. clang's error prints it, which tells the user the cause.
    feature(name = "per_object_debug_info", enabled = True, flag_sets = flags_for(
        COMPILE_ACTIONS,
        ["--fission-is-not-supported-for-Windows"],
        given = "per_object_debug_info_file",
    )),
]

def _windows_features(ctx):
    return _FOR_WINDOWS + [
        feature(
            name = "generate_pdb_file",
            enabled = ctx.var["COMPILATION_MODE"] == "dbg",
            flag_sets = flags_for(COMPILE_ACTIONS, _PDB_COMPILE_FLAGS) + flags_for(LINK_ACTIONS, ["-Wl,--pdb="]),
        ),
        feature(name = "headers_in_any_case", enabled = True, flag_sets = flags_for(PREPROCESSED_ACTIONS, any_case_flags(ctx.file.header_overlay))),
        feature(name = "mingw_linker", enabled = True, flag_sets = flags_for(LINK_ACTIONS, [
            "--ld-path=" + ctx.file.linker.path,
            "-Wl,--system-import-library=" + ctx.file.system_import_library.path,
        ])),
    ]

def _zig_config_impl(ctx):
    runtime = feature(name = "zig_runtime", enabled = True, flag_sets = flags_for(LINK_ACTIONS, ["--sysroot=" + ctx.file.runtime.path]))
    for_system = {"freebsd": _elf_features, "linux": _elf_features, "macos": _macos_features, "windows": _windows_features}[ctx.attr.os](ctx)
    return config_info(ctx, more_features = [runtime] + _FOR_EVERY_TARGET + for_system, more_tools = OTHER_TOOLS)

zig_config = rule(
    implementation = _zig_config_impl,
    attrs = CONFIG_ATTRIBUTES | {
        "header_overlay": attr.label(allow_single_file = True, doc = "For Windows: an any_case_overlay."),
        "ld_with_debug_file": attr.label(allow_single_file = True, doc = "For ELF: that script."),
        "linker": attr.label(allow_single_file = True, doc = "lld, or for Windows mingw_ld."),
        "runtime": attr.label(allow_single_file = True, mandatory = True, doc = "The sysroot of links."),
        "system_import_library": attr.label(allow_single_file = True, doc = "For Windows: the linker's script."),
    },
    provides = [CcToolchainConfigInfo],
)
