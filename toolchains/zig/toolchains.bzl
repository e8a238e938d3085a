"""The BUILD file of zig's repository: a C++ toolchain for each of ZIG_PLATFORMS."""

load("//platforms:platforms.bzl", "RELEASE_PLATFORMS", "WINDOWS_CPUS", "ZIG_PLATFORMS")
load("//toolchains:config.bzl", "driver_toolchain")
load("//toolchains/clang_cl:toolchain.bzl", "clang_cl_toolchain")
load(":actions.bzl", "built_once", "zig_program", "zig_resource_compiler", "zig_runtime")
load(":features.bzl", "zig_config")
load(":header_lists.bzl", "any_case_overlay", "system_module_map")
load(":targets.bzl", "CXX_HEADER_FOLDERS", "WINDOWS_HEADER_FOLDER", "c_header_folders", "compile_flags", "cpu_of", "cxx_flags", "libc_of", "link_flags", "target_flags")

_FINAL_COMPILE_FLAGS = [
    # zig's runtime for -fsanitize=undefined lacks these two checks.
    "-fno-sanitize=function,vptr",
    "-Wno-builtin-macro-redefined",
    '-D__DATE__="redacted"',
    '-D__TIME__="redacted"',
    '-D__TIMESTAMP__="redacted"',
]

def _root():
    return native.package_relative_label(":all").workspace_root

def _files_under(folders):
    return native.glob([folder + "/**" for folder in folders], allow_empty = True)

def _zig_sources(folders):
    return native.glob(["lib/zig/*.zig"]) + _files_under(["lib/zig/" + folder for folder in folders + ["compiler_rt", "std"]])

def _system_dll_exports(target):
    """What system_import_library.sh reads."""
    own = {"aarch64": "libarm64", "x86": "lib32", "x86_64": "lib64"}[cpu_of(target)]
    return _files_under(["lib/zig/libc/mingw/" + folder for folder in ["def-include", "lib-common", own]])

def _linking(target):
    """The attributes of zig_config that differ by the format of files, and what else a link reads."""
    if target.os == "macos":
        script = Label(":link_for_macos.sh")
        return struct(attributes = {"link_driver": script}, files = [script] + _files_under(["lib/zig/libc/darwin"]))

    # Symbols and debug information are in the .pdb file, so there is nothing to strip.
    if target.os == "windows":
        script = Label(":system_import_library.sh")
        return struct(
            attributes = {"header_overlay": ":windows_header_overlay", "linker": ":mingw_ld", "system_import_library": script},
            files = [":mingw_ld", script] + _system_dll_exports(target),
        )
    script = Label(":ld_with_debug_file.sh")
    return struct(
        attributes = {"final_link_flags": ["-Wl,--as-needed"], "ld_with_debug_file": script, "linker": "bin/ld", "strip": ":strip_elf"},
        files = [script],
    )

def _toolchain(name, target):
    # The sandbox makes a link for each input file, which is slow, so each target gets only the headers that
    # it needs.
    native.filegroup(name = name + "_headers", srcs = _files_under(CXX_HEADER_FOLDERS + c_header_folders(target)))
    system_module_map(name = name + "_module_map", headers = name + "_headers")
    zig_runtime(
        name = name + "_sysroot",
        srcs = [":zig", name + "_headers"] + _zig_sources(["c", "libc/" + libc_of(target), "libcxx", "libcxxabi", "libunwind"]),
        system_files = [Label(":runtime/%s.sh" % target.os)] + ([Label(":stack_guard_windows.c")] if target.windows else []),
        zig = "bin/zig",
        zig_target = target.zig_target,
    )
    built_once(name = name + "_runtime", actual = name + "_sysroot")

    linking = _linking(target)
    zig_config(
        name = name + "_config",
        compile_flags = compile_flags(target, _root()),
        cxx_flags = cxx_flags(target, _root()),
        cxx_runtime = ["-lc++"],
        family = "clang",
        final_compile_flags = _FINAL_COMPILE_FLAGS,
        flags = target_flags(target),
        include_directories = ["%crosstool_top%/lib/zig"],
        link_flags = link_flags(target, _root()),
        runtime = name + "_runtime",
        strip_flags = select({Label(":never_strip"): [], "//conditions:default": ["-s"]}),
        os = target.os,
        **linking.attributes
    )
    driver_toolchain(
        name = name,
        compiler_files = [name + "_headers"] + ([":windows_header_overlay"] if target.windows else []),
        linker_files = [name + "_runtime"] + linking.files,
        module_map = name + "_module_map",
        strip_files = [linking.attributes["strip"]] if "strip" in linking.attributes else [],
        supports_header_parsing = True,
        tools = [":tools"],
    )

def _host_program(name, host):
    """Builds NAME.cc of this package for the machine that runs zig."""
    target = RELEASE_PLATFORMS[host]
    zig_program(
        name = name + "_program",
        src = Label(":%s.cc" % name),
        compile_flags = target_flags(target) + cxx_flags(target, _root()) + compile_flags(target, _root()) + ["-std=c++20"],
        compiler = "bin/cc",
        link_flags = target_flags(target) + link_flags(target, _root()) + ["-s", "-Wl,--as-needed", "-lc++"],
        runtime = host + "_sysroot",
        toolchain_files = [":tools", host + "_headers"],
    )
    built_once(name = name, actual = name + "_program")

def _resource_tools(host):
    """What windows_resources uses."""
    zig_resource_compiler(
        name = "resource_compiler_program",
        srcs = [":zig"] + _zig_sources(["compiler/aro", "compiler/resinator"]),
        zig = "bin/zig",
        zig_target = cpu_of(RELEASE_PLATFORMS[host]) + "-linux",
    )
    built_once(name = "resource_compiler", actual = ":resource_compiler_program", visibility = ["//visibility:public"])
    native.filegroup(
        name = "resource_preprocessor_files",
        srcs = [":tools"] + _files_under(c_header_folders(RELEASE_PLATFORMS["windows_x86_64"])),
        visibility = ["//visibility:public"],
    )
    native.exports_files(["bin/cpp"])

# buildifier: disable=unnamed-macro
def zig_toolchains(host):
    """Declares a toolchain named after each of ZIG_PLATFORMS, and clang_cl_CPU for Windows.

    Args:
      host: the release platform whose programs run where zig does.
    """
    native.filegroup(name = "zig", srcs = ["bin/zig"] + native.glob(["lib/*.so.*"], allow_empty = True))
    native.filegroup(name = "tools", srcs = [":zig"] + native.glob(["bin/*"]))
    any_case_overlay(
        name = "windows_headers_in_any_case",
        folder = WINDOWS_HEADER_FOLDER,
        headers = _files_under([WINDOWS_HEADER_FOLDER]),
    )
    built_once(name = "windows_header_overlay", actual = ":windows_headers_in_any_case", visibility = ["//visibility:public"])
    _host_program("mingw_ld", host)
    _host_program("strip_elf", host)
    _resource_tools(host)
    for name, target in ZIG_PLATFORMS.items():
        _toolchain(name, target)
    for cpu in WINDOWS_CPUS:
        name = "windows_" + cpu
        clang_cl_toolchain("clang_cl_" + cpu, RELEASE_PLATFORMS[name], _root(), name + "_headers", name + "_sysroot")
