"""A C++ test that sees only the OpenCL drivers that it names, and no others on the machine."""

load("@rules_cc//cc:defs.bzl", "CcInfo", "cc_library", "cc_test")
load("//loader:library_with_files.bzl", "library_with_files")

_HostDriversInfo = provider("Marks the target that stands for the machine's own drivers.", fields = [])

def _host_drivers_impl(ctx):
    return [DefaultInfo(files = depset(ctx.files.libraries)), _HostDriversInfo()]

host_drivers = rule(
    implementation = _host_drivers_impl,
    attrs = {"libraries": attr.label_list(doc = "The drivers that it takes to reach them.")},
)

# The environment variables with which a machine may name its drivers.
_HOST_VARIABLES = ["OCL_ICD_ADD_VENDORS", "OCL_ICD_FILENAMES", "OCL_ICD_VENDORS", "OPENCL_VENDOR_PATH"]

def _is_shared_library(file):
    before_version, _, version = file.basename.partition(".so.")
    return file.extension in ["dll", "so"] or (before_version != "" and version.replace(".", "").isdigit())

def _libraries_of(target, attribute):
    """Returns a list of the one shared library that `target` stands for."""
    if _HostDriversInfo in target and attribute == "drivers":
        return target[DefaultInfo].files.to_list()
    libraries = [file for file in target[DefaultInfo].files.to_list() if _is_shared_library(file)]
    if not libraries and CcInfo in target:
        # A cc_import has no outputs.
        libraries = [
            library.resolved_symlink_dynamic_library or library.dynamic_library
            for linker_input in target[CcInfo].linking_context.linker_inputs.to_list()
            for library in linker_input.libraries
            if linker_input.owner == target.label and library.dynamic_library
        ]
    if len(libraries) != 1:
        fail(
            "%s must give one shared library, but gives %d. " % (target.label, len(libraries)) +
            "In a filegroup, put that library in `srcs` and the files that it needs in `data`.",
            attr = attribute,
        )
    return libraries

_DESCRIPTION = """\
#include "testing/test_environment.h"

namespace {{
const char* const kDrivers[] = {drivers};
const char* const kLayers[] = {layers};
const char* const kSettings[] = {settings};
const char* const kKeptVariables[] = {kept_variables};
}}

const switchyard::testing::TestEnvironment switchyard::testing::kTestEnvironment = {{
    kDrivers, kLayers, kSettings, kKeptVariables, {settings_file}, {empty_file}, {has_host_drivers}}};
"""

def _c_string(text):
    return 'R"switchyard(%s)switchyard"' % text

def _c_list(items):
    return "{%s}" % ", ".join([_c_string(item) for item in items] + ["nullptr"])

def _runfile_path(ctx, file):
    path = file.short_path
    return path.removeprefix("../") if path.startswith("../") else ctx.workspace_name + "/" + path

def _description_impl(ctx):
    drivers = [file for target in ctx.attr.drivers for file in _libraries_of(target, "drivers")]
    layers = [file for target in ctx.attr.layers for file in _libraries_of(target, "layers")]
    empty_file = ctx.actions.declare_file(ctx.label.name + "_files/empty")
    ctx.actions.write(empty_file, "")
    settings_file = ctx.file.settings_file or empty_file

    source = ctx.actions.declare_file(ctx.label.name + ".cc")
    ctx.actions.write(source, _DESCRIPTION.format(
        drivers = _c_list([_runfile_path(ctx, file) for file in drivers]),
        empty_file = _c_string(_runfile_path(ctx, empty_file)),
        has_host_drivers = json.encode(any([_HostDriversInfo in target for target in ctx.attr.drivers])),
        kept_variables = _c_list(ctx.attr.test_env.keys() + ctx.attr.test_env_inherit),
        layers = _c_list([_runfile_path(ctx, file) for file in layers]),
        settings = _c_list([text for setting in ctx.attr.settings.items() for text in setting]),
        settings_file = _c_string(_runfile_path(ctx, settings_file)),
    ))
    runfiles = ctx.runfiles(drivers + layers + ctx.files.drivers + ctx.files.layers + [empty_file, settings_file])
    runfiles = runfiles.merge_all([
        files
        for target in ctx.attr.drivers + ctx.attr.layers
        for files in [target[DefaultInfo].default_runfiles, target[DefaultInfo].data_runfiles]
        if files
    ])
    return [DefaultInfo(files = depset([source]), runfiles = runfiles)]

_description = rule(
    implementation = _description_impl,
    doc = "The source that defines kTestEnvironment. Its runfiles are all that it names.",
    attrs = {
        "drivers": attr.label_list(allow_files = True),
        "layers": attr.label_list(allow_files = True),
        "settings": attr.string_dict(),
        "settings_file": attr.label(allow_single_file = True),
        "test_env": attr.string_dict(),
        "test_env_inherit": attr.string_list(),
    },
)

def _names_host_drivers(drivers):
    return type(drivers) == "list" and Label(":host_drivers") in [native.package_relative_label(driver) for driver in drivers]

def opencl_test(name, drivers = [Label(":fake_gpu")], layers = [], settings = {}, deps = [], env_inherit = [], linkstatic = True, **kwargs):
    """A cc_test with the loader, which sees only the given drivers, layers and settings.

    Args:
      name: the test's name.
      drivers: each is a fake_opencl_driver, @switchyard//testing:host_drivers, or any target that
        gives one shared library and has the rest of its files as runfiles.
      layers: shared libraries likewise. The last is called first.
      settings: the loader's settings, as a dict of names and values or as the label of a file.
      deps: as for cc_test. The loader and its headers are added.
      env_inherit: as for cc_test.
      linkstatic: as for cc_test. The static initialisers of shared libraries run before the set-up.
      **kwargs: as for cc_test.
    """
    helper = {"tags": ["manual"], "testonly": True, "visibility": ["//visibility:private"]}
    is_file = type(settings) in ["Label", "string"]
    _description(
        name = name + "_opencl_description",
        drivers = drivers,
        layers = layers,
        settings = {} if is_file else settings,
        settings_file = settings if is_file else None,
        test_env = kwargs.get("env"),
        test_env_inherit = env_inherit,
        **helper
    )
    cc_library(
        name = name + "_opencl_environment",
        srcs = [name + "_opencl_description"],
        data = [name + "_opencl_description"],
        deps = [Label(":test_environment")],
        alwayslink = True,
        linkstatic = True,
        **helper
    )

    # The loader is added under a separate target name, since `deps` may list the loader too.
    library_with_files(
        name = name + "_opencl",
        headers = Label("//:headers"),
        deps = [name + "_opencl_environment", Label("//:opencl")],
        **helper
    )
    cc_test(
        name = name,
        env_inherit = env_inherit + (_HOST_VARIABLES if _names_host_drivers(drivers) else []),
        linkstatic = linkstatic,
        deps = deps + [name + "_opencl"],
        **kwargs
    )
