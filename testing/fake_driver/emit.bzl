"""Writes a checked description as C++.

Starlark cannot read the registry of functions or the Khronos headers. So the file has assertions
for the names that come from those, with messages like those of the other checks.
"""

load(":values.bzl", "cxx_string", "cxx_version")

_FILE = """// Generated from the attributes of a fake_opencl_driver. Do not edit.
#include "testing/fake_driver/description.h"

namespace switchyard::fake {{
namespace {{

{definitions}

}}  // namespace

constinit Description description = {{{platforms}, {failures}, {defers}}};

}}  // namespace switchyard::fake
"""

def _assertion(condition, message):
    return "static_assert(%s, %s);" % (condition, cxx_string(message))

def _require_constant(name, stand_in, message):
    """Returns C++ that fails with `message` if the constant `name` is not defined.

    A plain number needs no check. After the error, the constant is defined as `stand_in`, so that
    the compiler reports no further errors about it.
    """
    return "#ifndef %s\n#error %s\n#define %s %d\n#endif" % (name, cxx_string(message), name, stand_in) if name.startswith("CL_") else ""

def _array(lines, type, name, items):
    """Defines an array if there are items, and returns what initialises a span of them."""
    if not items:
        return "{}"
    lines.append("constexpr %s %s[] = {\n    %s};" % (type, name, ",\n    ".join(items)))
    return name

def _info(lines, prefix, owner, handle):
    items = []
    for answer in handle.extra_answers:
        lines.append(_require_constant(answer.name, 0, "%s%s has %s, which is not in the OpenCL headers; give its number instead" % (prefix, answer.path, answer.name)))

    # The driver uses the first answer that it finds for a query, so an extra answer overrides a
    # standard answer.
    for index, answer in enumerate(handle.extra_answers + handle.answers):
        if not answer.items:
            items.append("{%s, nullptr, 0}" % answer.name)
            continue
        for item in answer.items if answer.type == "size_t" else []:
            lines.append(_assertion(item + " <= SIZE_MAX", "%s%s is too large for this platform's size_t" % (prefix, answer.path)))
        array = "%s_answer%d" % (owner, index)
        lines.append("constexpr %s %s[] = {%s};" % (answer.type, array, ", ".join(answer.items)))
        items.append("{%s, %s, sizeof(%s)}" % (answer.name, array, array))
    return _array(lines, "Info", owner + "_info", items)

def _handle(type, name, handle, fields):
    common = [".table = &kFakeTable", ".name = " + cxx_string(handle.name), ".version = " + cxx_version(handle.version)]
    return "constinit %s %s = {{%s}};" % (type, name, ", ".join(common + fields))

def _platform(lines, prefix, name, platform):
    lines.append("extern _cl_platform_id %s;" % name)
    devices = []
    for index, device in enumerate(platform.devices):
        device_name = "%s_device%d" % (name, index)
        devices.append("&" + device_name)
        fields = [
            ".type = " + device.type,
            ".platform = &" + name,
            ".info = " + _info(lines, prefix, device_name, device),
            ".work_group_size_multiple = %dU" % device.work_group_size_multiple,
        ]
        lines.append(_handle("_cl_device_id", device_name, device, fields))
    fields = [".info = " + _info(lines, prefix, name, platform), ".devices = " + _array(lines, "cl_device_id", name + "_devices", devices)]
    lines.append(_handle("_cl_platform_id", name, platform, fields))
    return "&" + name

def _failure(lines, prefix, failure):
    where = prefix + failure.path
    no_error = "%s.error is %s, which is no OpenCL error" % (where, failure.error)
    lines.extend([
        _assertion(
            "[]<typename Table>(Table*) { return requires { &Table::%s; }; }(static_cast<DispatchTable*>(nullptr))" % failure.function,
            "%s.function is %s, which is no OpenCL function" % (where, failure.function),
        ),
        _require_constant(failure.error, -1, no_error),
        _assertion(failure.error + " < 0", no_error),
    ])
    fields = [failure.error, "Failure::Stage::" + failure.stage, cxx_string(failure.log), cxx_string(failure.source_contains)]
    return ["{%s}" % ", ".join([cxx_string(failure.function), first, last] + fields) for first, last in failure.ranges]

def emit(prefix, platforms, failures, defers_commands):
    """Writes the file.

    Args:
      prefix: what each message starts with.
      platforms: the checked platforms, with their devices.
      failures: the checked failures.
      defers_commands: as in description.h.

    Returns:
      The file's text.
    """
    lines = []
    failure_items = [item for failure in failures for item in _failure(lines, prefix, failure)]
    platform_items = [_platform(lines, prefix, "platform%d" % index, platform) for index, platform in enumerate(platforms)]
    spans = {
        "failures": _array(lines, "Failure", "failures", failure_items),
        "platforms": _array(lines, "cl_platform_id", "platforms", platform_items),
    }
    return _FILE.format(definitions = "\n".join([line for line in lines if line]), defers = str(defers_commands).lower(), **spans)
