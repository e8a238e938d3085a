# The toolchain that Bazel itself sets up on Windows, here with the programs of tests/msvc/tools.sh.
# msvc_test.sh fills in their folder.

load("@bazel_tools//tools/cpp:windows_cc_toolchain_config.bzl", "cc_toolchain_config")
load("@rules_cc//cc:defs.bzl", "cc_toolchain")

WINDOWS = [
    "@platforms//cpu:x86_64",
    "@platforms//os:windows",
]

platform(
    name = "windows",
    constraint_values = WINDOWS,
)

filegroup(name = "nothing")

# When the toolchain names its compiler msvc-cl, clang-cl gets the flags that cl.exe would get.
[
    (
        cc_toolchain_config(
            name = compiler + "_config",
            abi_libc_version = "local",
            abi_version = "local",
            archiver_flags = ["/MACHINE:X64"],
            compiler = compiler,
            cpu = "x64_windows",
            cxx_builtin_include_directories = ["/"],
            dbg_mode_debug_flag = "/DEBUG",
            default_link_flags = ["/MACHINE:X64"],
            fastbuild_mode_debug_flag = "/DEBUG",
            host_system_name = "local",
            msvc_cl_path = "@TOOLS@/clang-cl",
            msvc_env_path = "/usr/bin:/bin",
            msvc_env_tmp = "/tmp",
            msvc_lib_path = "@TOOLS@/llvm-lib",
            msvc_link_path = "@TOOLS@/lld-link",
            target_libc = "msvcrt",
            target_system_name = "local",
            tool_paths = {name: "/bin/false" for name in [
                "ar",
                "cpp",
                "gcc",
                "gcov",
                "ld",
                "nm",
                "objdump",
                "strip",
            ]},
            toolchain_identifier = compiler,
        ),
        cc_toolchain(
            name = compiler + "_toolchain",
            all_files = ":nothing",
            compiler_files = ":nothing",
            dwp_files = ":nothing",
            linker_files = ":nothing",
            objcopy_files = ":nothing",
            strip_files = ":nothing",
            supports_param_files = True,
            toolchain_config = compiler + "_config",
        ),
        toolchain(
            name = compiler,
            target_compatible_with = WINDOWS,
            toolchain = compiler + "_toolchain",
            toolchain_type = "@bazel_tools//tools/cpp:toolchain_type",
        ),
    )
    for compiler in [
        "clang-cl",
        "msvc-cl",
    ]
]
