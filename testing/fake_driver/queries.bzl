"""The standard queries of clGetDeviceInfo, with their types and the answers of a default device.

A query's attribute in fake_device is its name in lower case, without CL_DEVICE_ or CL_.
"""

def _query(type, default, since = (1, 0), least = 0, names = None, needs = None):
    """One query.

    Args:
      type: a key of the types in values.bzl.
      default: the answer, or None if devices.bzl works it out from other attributes.
      since: the first version of OpenCL that has the query.
      least: the smallest number that makes sense.
      names: for an enumeration or a bit field, the constants that it may have.
      needs: a Boolean attribute. If that is false, the answer is zero.

    Returns:
      A struct of the arguments.
    """
    return struct(type = type, default = default, since = since, least = least, names = names, needs = needs)

def _prefixed(prefix, names):
    return [prefix + name for name in names.split(" ")]

def _bits(names, default, **kwargs):
    return _query("bit field", default, names = names, **kwargs)

_FP = _prefixed("CL_FP_", "ROUND_TO_NEAREST INF_NAN DENORM ROUND_TO_ZERO ROUND_TO_INF FMA SOFT_FLOAT CORRECTLY_ROUNDED_DIVIDE_SQRT")
_QUEUE = _prefixed("CL_QUEUE_", "OUT_OF_ORDER_EXEC_MODE_ENABLE PROFILING_ENABLE")
_ATOMIC = _prefixed("CL_DEVICE_ATOMIC_", "ORDER_RELAXED SCOPE_WORK_GROUP ORDER_ACQ_REL ORDER_SEQ_CST SCOPE_WORK_ITEM SCOPE_DEVICE SCOPE_ALL_DEVICES")
_DOMAINS = _prefixed("CL_DEVICE_AFFINITY_DOMAIN_", "NUMA L4_CACHE L3_CACHE L2_CACHE L1_CACHE NEXT_PARTITIONABLE")

def _image_limit(type, default, since = (1, 0)):
    return _query(type, default, since, needs = "image_support")

def _vector_widths(kind, since):
    return {
        "%s_vector_width_%s" % (kind, type): _query("cl_uint", 1, since, least = 1)
        for type in ["char", "short", "int", "long", "float"]
    } | {
        kind + "_vector_width_double": _query("cl_uint", 1, since, needs = "double_support"),
        kind + "_vector_width_half": _query("cl_uint", 1, (1, 1), needs = "half_support"),
    }

DEVICE_QUERIES = _vector_widths("preferred", (1, 0)) | _vector_widths("native", (1, 1)) | {
    "address_bits": _query("cl_uint", 64),
    "atomic_fence_capabilities": _bits(_ATOMIC, _ATOMIC[:3], since = (3, 0)),
    "atomic_memory_capabilities": _bits(_ATOMIC, _ATOMIC[:2], since = (3, 0)),
    "available": _query("cl_bool", True),
    "built_in_kernels": _query("names", [], (1, 2)),
    "compiler_available": _query("cl_bool", True),
    "device_enqueue_capabilities": _bits(_prefixed("CL_DEVICE_QUEUE_", "SUPPORTED REPLACEABLE_DEFAULT"), [], since = (3, 0)),
    "double_fp_config": _bits(_FP, _FP[:6], needs = "double_support"),
    "driver_version": _query("string", "1.0"),
    "endian_little": _query("cl_bool", True),
    "error_correction_support": _query("cl_bool", False),
    "execution_capabilities": _bits(["CL_EXEC_KERNEL", "CL_EXEC_NATIVE_KERNEL"], ["CL_EXEC_KERNEL"]),
    "extensions": _query("names", None),
    "generic_address_space_support": _query("cl_bool", False, (3, 0)),
    "global_mem_cache_size": _query("cl_ulong", 1024 * 1024),
    "global_mem_cache_type": _query("enumeration", "CL_READ_WRITE_CACHE", names = ["CL_NONE", "CL_READ_ONLY_CACHE", "CL_READ_WRITE_CACHE"]),
    "global_mem_cacheline_size": _query("cl_uint", 64),
    "global_mem_size": _query("cl_ulong", None, least = 1),
    "global_variable_preferred_total_size": _query("size_t", 0, (2, 0)),
    "half_fp_config": _bits(_FP, _FP[:2], needs = "half_support"),
    "host_unified_memory": _query("cl_bool", None, (1, 1)),
    "il_version": _query("names", [], (2, 1)),
    "image2d_max_height": _image_limit("size_t", 16384),
    "image2d_max_width": _image_limit("size_t", 16384),
    "image3d_max_depth": _image_limit("size_t", 2048),
    "image3d_max_height": _image_limit("size_t", 2048),
    "image3d_max_width": _image_limit("size_t", 2048),
    "image_base_address_alignment": _image_limit("cl_uint", 0, (2, 0)),
    "image_max_array_size": _image_limit("size_t", 2048, (1, 2)),
    "image_max_buffer_size": _image_limit("size_t", 65536, (1, 2)),
    "image_pitch_alignment": _image_limit("cl_uint", 0, (2, 0)),
    "image_support": _query("cl_bool", True),
    "latest_conformance_version_passed": _query("string", "v0000-01-01-00", (3, 0)),
    "linker_available": _query("cl_bool", None, (1, 2)),
    "local_mem_size": _query("cl_ulong", 64 * 1024),
    "local_mem_type": _query("enumeration", None, names = ["CL_LOCAL", "CL_GLOBAL", "CL_NONE"]),
    "max_clock_frequency": _query("cl_uint", 1000),
    "max_compute_units": _query("cl_uint", 8, least = 1),
    "max_constant_args": _query("cl_uint", 8),
    "max_constant_buffer_size": _query("cl_ulong", None),
    "max_global_variable_size": _query("size_t", 0, (2, 0)),
    "max_mem_alloc_size": _query("cl_ulong", None, least = 1),
    "max_num_sub_groups": _query("cl_uint", 0, (2, 1)),
    "max_on_device_events": _query("cl_uint", 0, (2, 0)),
    "max_on_device_queues": _query("cl_uint", 0, (2, 0)),
    "max_parameter_size": _query("size_t", 1024),
    "max_pipe_args": _query("cl_uint", 0, (2, 0)),
    "max_read_image_args": _image_limit("cl_uint", 128),
    "max_read_write_image_args": _image_limit("cl_uint", 0, (2, 0)),
    "max_samplers": _image_limit("cl_uint", 16),
    "max_work_group_size": _query("size_t", None, least = 1),
    "max_work_item_dimensions": _query("cl_uint", None, least = 1),
    "max_work_item_sizes": _query("sizes", None, least = 1),
    "max_write_image_args": _image_limit("cl_uint", 64),
    "mem_base_addr_align": _query("cl_uint", 1024, least = 8),
    "min_data_type_align_size": _query("cl_uint", 128),
    "non_uniform_work_group_support": _query("cl_bool", False, (3, 0)),
    "opencl_c_features": _query("names", None, (3, 0)),
    "opencl_c_version": _query("string", None, (1, 1)),
    "partition_affinity_domain": _bits(_DOMAINS, [], since = (1, 2)),
    "partition_max_sub_devices": _query("cl_uint", 0, (1, 2)),
    "pipe_max_active_reservations": _query("cl_uint", 0, (2, 0)),
    "pipe_max_packet_size": _query("cl_uint", 0, (2, 0)),
    "pipe_support": _query("cl_bool", False, (3, 0)),
    "preferred_global_atomic_alignment": _query("cl_uint", 0, (2, 0)),
    "preferred_interop_user_sync": _query("cl_bool", True, (1, 2)),
    "preferred_local_atomic_alignment": _query("cl_uint", 0, (2, 0)),
    "preferred_platform_atomic_alignment": _query("cl_uint", 0, (2, 0)),
    "preferred_work_group_size_multiple": _query("size_t", None, (3, 0), least = 1),
    "printf_buffer_size": _query("size_t", 1024 * 1024, (1, 2)),
    "profile": _query("string", None, names = ["FULL_PROFILE", "EMBEDDED_PROFILE"]),
    "profiling_timer_resolution": _query("size_t", 1),
    "queue_on_device_max_size": _query("cl_uint", 0, (2, 0)),
    "queue_on_device_preferred_size": _query("cl_uint", 0, (2, 0)),
    "queue_on_device_properties": _bits(_QUEUE, [], since = (2, 0)),
    "queue_properties": _bits(_QUEUE, _QUEUE),
    "single_fp_config": _bits(_FP, _FP[:6]),
    "sub_group_independent_forward_progress": _query("cl_bool", False, (2, 1)),
    "svm_capabilities": _bits(_prefixed("CL_DEVICE_SVM_", "COARSE_GRAIN_BUFFER FINE_GRAIN_BUFFER FINE_GRAIN_SYSTEM ATOMICS"), None, since = (2, 0)),
    "vendor": _query("string", None),
    "vendor_id": _query("cl_uint", 0),
    "work_group_collective_functions_support": _query("cl_bool", False, (3, 0)),
}

PLATFORM_QUERIES = {
    "extensions": _query("names", []),
    "host_timer_resolution": _query("cl_ulong", 1, (2, 1)),
    "icd_suffix_khr": _query("string", "FAKE"),
    "profile": _query("string", "FULL_PROFILE", names = DEVICE_QUERIES["profile"].names),
    "vendor": _query("string", "Switchyard"),
}

def attribute_type(type, names = None, least = 0):
    """The type of an attribute that is no query, in the form that values.bzl checks."""
    return _query(type, None, least = least, names = names)
