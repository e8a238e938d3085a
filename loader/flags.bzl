"""This file holds the compiler and linker flags of Switchyard's own code.

Flags that depend on the compiler belong here. A compiler takes either gcc's flags or Microsoft's.
cl.exe and clang-cl take Microsoft's.
"""

load("//:version.bzl", "VERSION")
load("//platforms:platforms.bzl", "by_compiler", "by_os")

VERSION_DEFINE = 'SWITCHYARD_VERSION=\\"%s\\"' % VERSION

WARNINGS = select({
    Label("//loader:strict"): [
        "-Wall",
        "-Wextra",
        "-Werror",
        "-Wno-missing-field-initializers",
        # Older Abseil headers use these.
        "-Wno-deprecated-builtins",
    ],
    # Nobody has checked which warnings cl.exe gives, so they are not errors. //toolchains/clang_cl
    # turns clang-cl's warnings into errors.
    Label("//loader:strict_by_msvc"): ["/W4", "-D_CRT_SECURE_NO_WARNINGS"],
    # By default all warnings are off. The --copt of a project that depends on Switchyard applies to
    # our files too, and could turn any warning into an error. Microsoft's compilers also accept -w.
    "//conditions:default": ["-w"],
})

# For generated functions that ignore their parameters.
ALLOW_UNUSED_PARAMETERS = by_compiler(gcc = ["-Wno-unused-parameter"], msvc = ["/wd4100"])

# Without /utf-8, cl.exe reads sources in the code page of the machine that builds.
LANGUAGE = by_compiler(gcc = ["-std=c++20"], msvc = ["/std:c++20", "/utf-8"])

FOR_SPEED = by_compiler(gcc = ["-O2"], msvc = ["/O2"])
HIDDEN_SYMBOLS = by_compiler(gcc = ["-fvisibility=hidden", "-fvisibility-inlines-hidden"])

# This linker flag drops unused functions. _SHIPPED_COPTS puts each function in its own section for
# that purpose.
DROP_UNUSED_CODE = by_compiler(gcc = ["-Wl,--gc-sections"], apple = ["-Wl,-dead_strip"], msvc = ["/OPT:REF"])

# This linker flag binds a shared library's references to its own exports inside the library. Only
# ELF needs the flag.
BIND_LOCALLY = by_os(macos = [], posix = ["-Wl,-Bsymbolic"])

# HIDE_CXX_SYMBOLS is a linker flag for a driver or layer. It applies plugin.map, which explains
# why.
PLUGIN_VERSION_SCRIPT = Label(":plugin.map")
HIDE_CXX_SYMBOLS = by_os(macos = [], posix = ["-Wl,--version-script=$(location %s)" % PLUGIN_VERSION_SCRIPT])

# For all of our code that ships.
_SHIPPED_COPTS = WARNINGS + LANGUAGE + [
    # With this macro, libc++'s headers include only what they need, which nearly halves the compile
    # time.
    "-D_LIBCPP_REMOVE_TRANSITIVE_INCLUDES",
] + by_compiler(
    gcc = ["-ffunction-sections", "-fdata-sections"],
    msvc = ["/Gy", "/Gw"],
) + by_os(
    # Windows gets no stack protector, because OpenCL.dll has no C runtime to do the check.
    posix = ["-fstack-protector-strong"],
    windows = ["-DNOMINMAX", "-DUNICODE", "-DWIN32_LEAN_AND_MEAN"],
) + select({
    # With 32-bit sizes, stat and readdir fail on large file systems.
    "@platforms//cpu:armv7": ["-D_FILE_OFFSET_BITS=64"],
    "@platforms//cpu:x86_32": ["-D_FILE_OFFSET_BITS=64"],
    "//conditions:default": [],
})

# For cldoctor, which is ordinary C++. It needs MinGW's headers on Windows, for getopt.
TOOL_COPTS = _SHIPPED_COPTS + ["-fexceptions"]

_GCC_WITHOUT_RUNTIME = ["-fno-exceptions", "-fno-rtti"]

# For code with no C++ runtime.
BARE_COPTS = _SHIPPED_COPTS + HIDDEN_SYMBOLS + by_compiler(
    # Application callbacks may throw through our frames.
    gcc = _GCC_WITHOUT_RUNTIME + ["-fPIC", "-funwind-tables"],
    # Only Windows Vista's API is declared, so that the code cannot import a newer function.
    mingw = _GCC_WITHOUT_RUNTIME + ["-U_WIN32_WINNT", "-D_WIN32_WINNT=0x0600"],
    msvc = ["/EHs-c-", "/GR-"],
) + select({
    Label("//loader:debug_build"): [],
    Label("//loader:debug_build_by_msvc"): [],
    Label("//loader:hardened_build"): [],
    # The call path needs its tail calls even in a consumer's default, unoptimised build.
    Label("//platforms:is_msvc_style"): ["/O1"],
    "//conditions:default": ["-Os", "-fomit-frame-pointer"],
}) + select({
    # On Linux, the C library then declares only what every POSIX system has.
    Label("//platforms:plain_posix"): ["-U_GNU_SOURCE", "-D_XOPEN_SOURCE=700"],
    "//conditions:default": [],
})

# For the optional library, which is C99. Microsoft's compilers have no flag for that standard.
C99_COPTS = WARNINGS + by_compiler(
    # Application callbacks may throw through our frames.
    gcc = ["-std=c99", "-fvisibility=hidden", "-ffunction-sections", "-fdata-sections", "-fPIC", "-funwind-tables", "-fstack-protector-strong"],
    # Only Windows Vista's API is declared, so that the code cannot import a newer function.
    mingw = ["-std=c99", "-fvisibility=hidden", "-ffunction-sections", "-fdata-sections", "-U_WIN32_WINNT", "-D_WIN32_WINNT=0x0600"],
    msvc = ["/utf-8", "/Gy", "/Gw"],
) + select({
    Label("//loader:strict"): ["-pedantic-errors"],
    Label("//loader:strict_by_msvc"): [],
    "//conditions:default": [],
}) + select({
    Label("//loader:debug_build"): [],
    Label("//loader:debug_build_by_msvc"): [],
    Label("//platforms:is_msvc_style"): ["/O1"],
    "//conditions:default": ["-Os"],
})

def system_libraries(linux = [], windows = []):
    """Returns the linkopts for libraries of each system, given by plain names such as "dl".

    Android takes those of Linux. macOS and FreeBSD have the same functions in their C library.
    """
    for_linux = ["-l" + name for name in linux]
    return by_os(android = for_linux, linux = for_linux) + by_compiler(
        mingw = ["-l" + name for name in windows],
        msvc = ["-DEFAULTLIB:%s.lib" % name for name in windows],
    )

def library_name_flags(name):
    """Returns the linkopts that store a shared library's file name in it. A DLL needs none."""
    return by_os(macos = ["-Wl,-install_name,@rpath/" + name], posix = ["-Wl,-soname," + name])

def exports_by_def_file(file, additional_linker_inputs = [], linkopts = []):
    """Makes a DLL export what a .def file lists. On other systems the file is not used.

    Args:
      file: the label of the .def file.
      additional_linker_inputs: the target's other linker inputs.
      linkopts: the target's other linker options.

    Returns:
      Attributes for cc_binary.
    """
    return {
        "additional_linker_inputs": additional_linker_inputs + [file],
        # Few toolchains with gcc's flags have the feature behind win_def_file.
        "linkopts": linkopts + by_compiler(mingw = ["$(location %s)" % file]),
        "win_def_file": by_compiler(gcc = None, msvc = file),
    }
