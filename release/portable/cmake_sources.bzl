"""The libraries' source files, with a CMake script for each platform that lists them and their flags.

It only analyses the libraries. Nothing is compiled for any of the platforms.
"""

load("//release:package.bzl", "TreeInfo")
load(":library_parts.bzl", "LibraryPartsInfo", "library_parts")

_LIBRARIES = ["shared", "static", "optional"]

# On Linux, the last two flags hide every declaration that is not in POSIX from the plain POSIX build. On
# other systems they would hide dladdr too.
_CHECKING_FLAGS = ["-D_CRT_SECURE_NO_WARNINGS", "-pedantic-errors", "-D_XOPEN_SOURCE=700", "-U_GNU_SOURCE"]

_MODE = "//command_line_option:compilation_mode"
_PLATFORMS = "//command_line_option:platforms"

def _each_platform_impl(_settings, attr):
    # A debug build would leave out the flags that make the tail calls.
    return {name: {_MODE: "fastbuild", _PLATFORMS: [str(Label(platform))]} for name, platform in attr.platforms.items()}

_each_platform = transition(implementation = _each_platform_impl, inputs = [], outputs = [_MODE, _PLATFORMS])

def _path(file):
    """Its path from the top of the module. Generated files go beside the others."""
    return file.short_path.split("/", 2)[2] if file.short_path.startswith("../") else file.short_path

def _unique(items):
    return {item: None for item in items}.keys()

def _only_checks_the_code(flag):
    """The CMake build turns every warning off, and must not follow --//loader:warnings_are_errors."""
    return flag in _CHECKING_FLAGS or any([flag.startswith(start) for start in ["-W", "-w", "/W", "/w"]])

def _compile_settings(part):
    """Returns a part's source file properties. Defines that take a Bazel flag are options in CMake."""
    return (
        ("COMPILE_OPTIONS", tuple([flag for flag in part.copts if not _only_checks_the_code(flag)])),
        ("COMPILE_DEFINITIONS", tuple([define.replace('\\"', '"') for define in part.local_defines if "$(" not in define])),
    )

def _link_option(flag, inputs):
    for file in inputs:
        package, _, name = _path(file).rpartition("/")
        flag = flag.replace("$(location //%s:%s)" % (package, name), "${PROJECT_SOURCE_DIR}/" + _path(file))
    if "$(" in flag:
        fail("CMake cannot expand the linker flag " + flag)
    return flag

def _system_library(flag):
    """Undoes system_libraries of //loader:flags.bzl. Returns None for any other flag."""
    if flag.startswith("-l"):
        return flag.removeprefix("-l")
    return flag.removeprefix("-DEFAULTLIB:").removesuffix(".lib") if flag.startswith("-DEFAULTLIB:") else None

def _is_chosen_by_cmake(flag):
    """CMake names the library. And a user's flags may add a sanitizer, whose symbols stay undefined."""
    return flag.startswith("-Wl,-soname") or flag == "-Wl,-z,defs"

def _command(start, arguments):
    return "%s%s)\n" % (start, "".join(['\n  "%s"' % argument.replace('"', '\\"') for argument in arguments]))

def _compiled_paths(part):
    return [_path(file) for file in part.sources if file.extension not in ["h", "inc"]]

def _library_commands(library, parts):
    flags = _unique([_link_option(flag, part.linker_inputs) for part in parts for flag in part.linkopts])
    lists = {
        "link_options": [flag for flag in flags if not _system_library(flag) and not _is_chosen_by_cmake(flag)],
        "sources": sorted(_unique([path for part in parts for path in _compiled_paths(part)])),
        "system_libraries": [_system_library(flag) for flag in flags if _system_library(flag)],
    }
    return [_command("set(%s_%s" % (library, name), values) for name, values in lists.items()]

def _flag_commands(parts):
    paths_by_setting = {}
    for part in parts:
        for setting in _compile_settings(part):
            paths_by_setting.setdefault(setting, []).extend(_compiled_paths(part))
    return [
        _command("set_property(SOURCE", sorted(_unique(paths)) + ["PROPERTY", name] + list(values))
        for (name, values), paths in paths_by_setting.items()
        if paths and values
    ]

def _cmake_sources_impl(ctx):
    files = {}
    for platform in ctx.attr.platforms:
        commands = ["# Generated from Switchyard's Bazel build. Do not edit.\n"]
        all_parts = []
        for library in _LIBRARIES:
            parts = getattr(ctx.split_attr, library)[platform][LibraryPartsInfo].parts.to_list()
            commands += _library_commands(library, parts)
            all_parts += parts
        script = ctx.actions.declare_file("%s/%s.cmake" % (ctx.label.name, platform))
        ctx.actions.write(script, "\n".join(commands + _flag_commands(all_parts)))
        files["cmake/generated/" + script.basename] = script

        # A generated file is the same for every platform, so the first one serves.
        for part in all_parts:
            for file in part.sources + part.linker_inputs:
                files.setdefault(_path(file), file)
    return [DefaultInfo(files = depset(files.values())), TreeInfo(files = files)]

cmake_sources = rule(
    implementation = _cmake_sources_impl,
    doc = """For each of `shared`, `static` and `optional`, a script sets the CMake variables
    NAME_sources, NAME_link_options and NAME_system_libraries. It also gives each source file its flags.""",
    attrs = {
        "platforms": attr.string_dict(mandatory = True, doc = "The label of a platform, for each script's name."),
    } | {library: attr.label(aspects = [library_parts], cfg = _each_platform, mandatory = True) for library in _LIBRARIES},
)
