"""Checks the description of a fake driver, and generates the C++ file that holds it."""

load(":devices.bzl", "read_device")
load(":emit.bzl", "emit")
load(":failures.bzl", "read_failure")
load(":queries.bzl", "PLATFORM_QUERIES", "attribute_type")
load(":values.bzl", "answer", "answer_of_type", "attributes_of", "check_attributes", "cxx_version", "read_extra_queries", "read_version", "string_answer", "versioned_names_answer")

_PLATFORM_ATTRIBUTES = PLATFORM_QUERIES | {
    "devices": attribute_type("list"),
    "extra_queries": attribute_type("any"),
    "name": attribute_type("string"),
    "version": attribute_type("string"),
}

_DRIVER_ATTRIBUTES = {
    "defer_commands": attribute_type("cl_bool"),
    "devices": attribute_type("list"),
    "failures": attribute_type("list"),
    "platforms": attribute_type("list"),
}

def helper_result(helper, attributes):
    """Makes the value that fake_platform, fake_device and fake_failure return.

    The value is checked later, when the target's name is known.
    """
    return struct(helper = helper, attributes = attributes)

def _read_platform(errors, path, given):
    """`path` is empty for the platform that the driver's own `devices` stands for."""
    values = {name: query.default for name, query in PLATFORM_QUERIES.items()} | given
    if "cl_khr_icd" not in values["extensions"]:
        values["extensions"] = ["cl_khr_icd"] + values["extensions"]
    version = read_version(errors, path + "version", given.get("version", "3.0"))
    answers = [string_answer("CL_PLATFORM_VERSION", version.text)]
    for name, query in PLATFORM_QUERIES.items():
        if query.since <= version.number:
            answers.append(answer_of_type("CL_PLATFORM_" + name.upper(), query.type, values[name], path + name))
        elif name in given:
            errors.append("%s%s needs OpenCL %d.%d, but the platform's version is %d.%d" % ((path, name) + query.since + version.number))
    if version.number >= (3, 0):
        answers += [
            answer("CL_PLATFORM_NUMERIC_VERSION", "cl_version", [cxx_version(version.number)]),
            versioned_names_answer("CL_PLATFORM_EXTENSIONS_WITH_VERSION", [(name, (1, 0)) for name in values["extensions"]]),
        ]
    inherited = struct(vendor = values["vendor"], profile = values["profile"], version = version)
    return struct(
        name = given.get("name", "Fake platform"),
        version = version.number,
        answers = answers,
        extra_answers = read_extra_queries(errors, path + "extra_queries", given.get("extra_queries", {})),
        devices = [
            read_device(errors, "%sdevices[%d]" % (path, index), device, inherited)
            for index, device in enumerate(given.get("devices", [helper_result("fake_device", {})]))
        ],
    )

def describe(target, attributes):
    """Reads the attributes of a fake_opencl_driver.

    Args:
      target: the target's label, for messages.
      attributes: the attributes that make up the description.

    Returns:
      A struct of `errors`, which has a message for each fault, and `source`, which is the C++ file.
    """
    errors = []
    given = check_attributes(errors, "", attributes, _DRIVER_ATTRIBUTES)
    if "platforms" not in given:
        platforms = [_read_platform(errors, "", {"devices": given["devices"]} if "devices" in given else {})]
    else:
        if "devices" in given:
            errors.append("devices cannot be used with platforms; give each fake_platform() its own devices")
        platforms = []
        for index, platform in enumerate(given["platforms"]):
            path = "platforms[%d]" % index
            platforms.append(_read_platform(errors, path + ".", attributes_of(errors, path, platform, "fake_platform", _PLATFORM_ATTRIBUTES)))
    failures = [read_failure(errors, "failures[%d]" % index, failure) for index, failure in enumerate(given.get("failures", []))]
    prefix = "fake_opencl_driver %s: " % target
    return struct(
        errors = [prefix + error for error in errors],
        source = "" if errors else emit(prefix, platforms, failures, given.get("defer_commands", False)),
    )

def _source_file_impl(ctx):
    if ctx.attr.errors:
        fail("\n".join([""] + ctx.attr.errors))
    file = ctx.actions.declare_file(ctx.label.name + ".cc")
    ctx.actions.write(file, ctx.attr.source)
    return [DefaultInfo(files = depset([file]))]

# A rule reports the faults, so that a bad description does not break the rest of its package.
_source_file = rule(
    implementation = _source_file_impl,
    attrs = {"errors": attr.string_list(), "source": attr.string()},
)

def description_source(name, driver, attributes, **kwargs):
    """Generates NAME.cc, which defines the `description` of description.h.

    Args:
      name: the target's name.
      driver: the name of the target in this package that error messages name.
      attributes: as for describe.
      **kwargs: as for any rule.
    """
    description = describe("//%s:%s" % (native.package_name(), driver), attributes)
    _source_file(name = name, errors = description.errors, source = description.source, **kwargs)
