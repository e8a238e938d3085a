"""An OpenCL driver for tests, with the platforms, devices and failures that you describe.

docs/fake-driver.md is the reference.
"""

load("@rules_cc//cc:defs.bzl", "cc_binary")
load("//loader:flags.bzl", "DROP_UNUSED_CODE", "HIDDEN_SYMBOLS", "HIDE_CXX_SYMBOLS", "LANGUAGE", "PLUGIN_VERSION_SCRIPT", "exports_by_def_file")
load("//testing/fake_driver:description.bzl", "description_source", "helper_result")

_COMMON_ATTRIBUTES = ["compatible_with", "deprecation", "features", "tags", "target_compatible_with", "testonly", "visibility"]

_EXPORTS = Label("//testing/fake_driver:exports.def")

def fake_platform(**attributes):
    """One platform, for the `platforms` of fake_opencl_driver."""
    return helper_result("fake_platform", attributes)

def fake_device(**attributes):
    """One device, for the `devices` of fake_platform or fake_opencl_driver."""
    return helper_result("fake_device", attributes)

def fake_failure(**attributes):
    """Calls of one function that fail, for the `failures` of fake_opencl_driver."""
    return helper_result("fake_failure", attributes)

def fake_opencl_driver(name, platforms = None, devices = None, failures = None, defer_commands = None, **kwargs):
    """Builds libNAME.so or NAME.dll: a driver that needs no other file.

    Args:
      name: the target's name.
      platforms: a list of fake_platform(). By default there is one platform.
      devices: in place of `platforms`, the fake_device() list of that one platform. By default it has one GPU.
      failures: a list of fake_failure().
      defer_commands: whether commands stay queued until the program flushes or waits.
      **kwargs: the attributes that all rules have, such as `visibility` and `tags`.
    """
    common = {key: kwargs.pop(key) for key in _COMMON_ATTRIBUTES if key in kwargs}
    description_source(
        name = name + "_description",
        driver = name,
        attributes = dict(kwargs, platforms = platforms, devices = devices, failures = failures, defer_commands = defer_commands),
        compatible_with = common.get("compatible_with"),
        tags = ["manual"],
        visibility = ["//visibility:private"],
    )

    # This is not a bare_binary, because that macro has labels that would be resolved in the
    # caller's module.
    cc_binary(
        name = name,
        srcs = [name + "_description"],
        copts = LANGUAGE + HIDDEN_SYMBOLS + ["-w"],
        features = ["-cxx_runtime"] + (common.pop("features", None) or []),
        linkshared = True,
        deps = [Label("//testing/fake_driver:driver")],
        **(common | exports_by_def_file(_EXPORTS, [PLUGIN_VERSION_SCRIPT], DROP_UNUSED_CODE + HIDE_CXX_SYMBOLS))
    )
