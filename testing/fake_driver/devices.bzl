"""Turns a fake_device() into the answers to all of its queries."""

load(":queries.bzl", "DEVICE_QUERIES", "attribute_type")
load(":values.bzl", "answer", "answer_of_type", "attributes_of", "cxx_version", "read_extra_queries", "read_version", "string_answer", "versioned_names_answer")

_DEFAULT_NAMES = {"accelerator": "Fake accelerator", "cpu": "Fake CPU", "custom": "Fake custom device", "gpu": "Fake GPU"}

_ATTRIBUTES = DEVICE_QUERIES | {
    "double_support": attribute_type("cl_bool"),
    "extra_queries": attribute_type("any"),
    "half_support": attribute_type("cl_bool"),
    "name": attribute_type("string"),
    "type": attribute_type("enumeration", list(_DEFAULT_NAMES)),
    "version": attribute_type("string"),
}

# OpenCL 1.1 and later require these.
_USUAL_EXTENSIONS = ["cl_khr_byte_addressable_store"] + [
    "cl_khr_%s_int32_%s_atomics" % (space, level)
    for space in ["global", "local"]
    for level in ["base", "extended"]
]

_PRECISIONS = {"double_support": "cl_khr_fp64", "half_support": "cl_khr_fp16"}

_GIB = 1024 * 1024 * 1024

def _settle_extensions(errors, path, given):
    listed = given.get("extensions", _USUAL_EXTENSIONS + ["cl_khr_fp64"] * int(given.get("double_support", True)))
    values = {"extensions": list(listed)}
    for attribute, extension in _PRECISIONS.items():
        values[attribute] = given.get(attribute, extension in listed)
        if values[attribute] and extension not in listed:
            values["extensions"].append(extension)
        elif extension in listed and not values[attribute]:
            errors.append("%s.%s is False, but extensions has %s" % (path, attribute, extension))
    return values

def _settle_limits(given):
    """Works out the limits that depend on one another. An omitted limit suits the given ones."""
    memory = given.get("global_mem_size", max(4 * _GIB, given.get("max_mem_alloc_size", 0), given.get("max_constant_buffer_size", 0)))
    allocation = given.get("max_mem_alloc_size", max(memory // 4, 1))
    group = given.get("max_work_group_size", max([256, given.get("preferred_work_group_size_multiple", 0)] + given.get("max_work_item_sizes", [])))
    sizes = given.get("max_work_item_sizes", [group] * given.get("max_work_item_dimensions", 3))
    return {
        "global_mem_size": memory,
        "max_constant_buffer_size": min(64 * 1024, allocation, memory),
        "max_mem_alloc_size": allocation,
        "max_work_group_size": group,
        "max_work_item_dimensions": len(sizes),
        "max_work_item_sizes": sizes,
        "preferred_work_group_size_multiple": min(32, group),
    }

def _check_limits(errors, path, values):
    sizes = values["max_work_item_sizes"]
    for attribute, value, limit in [
        ("max_mem_alloc_size", values["max_mem_alloc_size"], "global_mem_size"),
        ("max_constant_buffer_size", values["max_constant_buffer_size"], "global_mem_size"),
        ("preferred_work_group_size_multiple", values["preferred_work_group_size_multiple"], "max_work_group_size"),
    ] + [("max_work_item_sizes[%d]" % axis, size, "max_work_group_size") for axis, size in enumerate(sizes)]:
        if value > values[limit]:
            errors.append("%s.%s is %d, which is more than the %s of %d" % (path, attribute, value, limit, values[limit]))
    if len(sizes) != values["max_work_item_dimensions"]:
        errors.append("%s.max_work_item_sizes has %d items, but max_work_item_dimensions is %d" % (path, len(sizes), values["max_work_item_dimensions"]))
    elif len(sizes) < (1 if values["type"] == "custom" else 3):
        errors.append("%s.max_work_item_sizes has %d items, but a device of type %s needs more dimensions" % (path, len(sizes), values["type"]))
    if values["address_bits"] not in [32, 64]:
        errors.append("%s.address_bits must be 32 or 64, but is %d" % (path, values["address_bits"]))
    if values["mem_base_addr_align"] & (values["mem_base_addr_align"] - 1):
        errors.append("%s.mem_base_addr_align must be a power of two, but is %d" % (path, values["mem_base_addr_align"]))
    if values["compiler_available"] and not values["linker_available"]:
        errors.append("%s.linker_available is False, but a device with compiler_available has a linker" % path)

def _settle(errors, path, given, platform, version):
    """The value of every attribute."""
    values = {"type": "gpu"} | {name: query.default for name, query in DEVICE_QUERIES.items()} | given
    precisions = _settle_extensions(errors, path, given)
    is_cpu = values["type"] == "cpu"
    values |= _settle_limits(given) | {
        "host_unified_memory": is_cpu,
        "linker_available": values["compiler_available"],
        "local_mem_type": "CL_GLOBAL" if is_cpu else "CL_LOCAL",
        "name": _DEFAULT_NAMES[values["type"]],
        "opencl_c_features": ["__opencl_c_int64"] + ["__opencl_c_fp64"] * int(precisions["double_support"]) + ["__opencl_c_images"] * int(values["image_support"]),
        "opencl_c_version": "OpenCL C %d.%d fake" % ((2, 0) if version[0] == 2 else min(version, (1, 2))),
        "profile": platform.profile,
        "svm_capabilities": ["CL_DEVICE_SVM_COARSE_GRAIN_BUFFER"] * int(version[0] == 2),
        "vendor": platform.vendor,
    } | given | precisions
    for name, query in DEVICE_QUERIES.items():
        if name in given and version < query.since and name != "preferred_work_group_size_multiple":
            errors.append("%s.%s needs OpenCL %d.%d, but the device's version is %d.%d" % ((path, name) + query.since + version))
        if query.needs and not values[query.needs]:
            if given.get(name):
                errors.append("%s.%s is set, but %s is False" % (path, name, query.needs))
            values[name] = [] if query.type == "bit field" else 0
    _check_limits(errors, path, values)
    return values

def _il_with_version(errors, path, name):
    language, _, version = name.rpartition("_")
    parts = version.split(".")
    if language and len(parts) == 2 and all([part.isdigit() for part in parts]):
        return (language, (int(parts[0]), int(parts[1])))
    errors.append('%s.il_version must have names such as "SPIR-V_1.2", but has %r' % (path, name))
    return (name, (1, 0))

def _answer_for(name, value, path):
    query = "CL_DRIVER_VERSION" if name == "driver_version" else "CL_DEVICE_" + name.upper()
    if name == "built_in_kernels":
        return string_answer(query, ";".join(value))
    if name == "opencl_c_features":
        return versioned_names_answer(query, [(feature, (3, 0)) for feature in value])
    return answer_of_type(query, DEVICE_QUERIES[name].type, value, "%s.%s" % (path, name))

def _fixed_answers(errors, path, values, version):
    """The answers that have no attribute of their own."""
    answers = [string_answer("CL_DEVICE_VERSION", version.text)]
    if version.number >= (1, 2):
        answers += [
            answer("CL_DEVICE_PARENT_DEVICE", "cl_device_id", ["nullptr"]),
            answer("CL_DEVICE_PARTITION_PROPERTIES", "cl_device_partition_property", ["0"]),
            answer("CL_DEVICE_PARTITION_TYPE", "cl_device_partition_property", ["0"]),
            answer("CL_DEVICE_REFERENCE_COUNT", "cl_uint", ["1"]),
        ]
    ils = [_il_with_version(errors, path, name) for name in values["il_version"]]
    if version.number >= (3, 0):
        languages = [(1, 0), (1, 1), (1, 2), (3, 0)] * int(values["compiler_available"])
        answers += [
            answer("CL_DEVICE_NUMERIC_VERSION", "cl_version", [cxx_version(version.number)]),
            versioned_names_answer("CL_DEVICE_EXTENSIONS_WITH_VERSION", [(name, (1, 0)) for name in values["extensions"]]),
            versioned_names_answer("CL_DEVICE_BUILT_IN_KERNELS_WITH_VERSION", [(name, (1, 0)) for name in values["built_in_kernels"]]),
            versioned_names_answer("CL_DEVICE_ILS_WITH_VERSION", ils),
            versioned_names_answer("CL_DEVICE_OPENCL_C_ALL_VERSIONS", [("OpenCL C", number) for number in languages]),
        ]
    return answers

def read_device(errors, path, device, platform):
    """Checks and completes one device.

    Args:
      errors: the messages so far.
      path: where the device is in the description.
      device: what fake_device() returned.
      platform: a struct of the platform's `vendor`, `profile` and `version`.

    Returns:
      A struct of what `Device` in description.h needs.
    """
    given = attributes_of(errors, path, device, "fake_device", _ATTRIBUTES)
    version = read_version(errors, path + ".version", given["version"]) if "version" in given else platform.version
    if version.number > platform.version.number:
        errors.append("%s.version is %d.%d, which is newer than its platform's %d.%d" % ((path,) + version.number + platform.version.number))
    values = _settle(errors, path, given, platform, version.number)
    answers = [
        _answer_for(name, values[name], path)
        for name, query in DEVICE_QUERIES.items()
        # The query for half precision belongs to the extension.
        if query.since <= version.number and (name != "half_fp_config" or values["half_support"])
    ] + _fixed_answers(errors, path, values, version)
    return struct(
        name = values["name"],
        version = version.number,
        type = "CL_DEVICE_TYPE_" + values["type"].upper(),
        work_group_size_multiple = values["preferred_work_group_size_multiple"],
        answers = answers,
        extra_answers = read_extra_queries(errors, path + ".extra_queries", given.get("extra_queries", {})),
    )
