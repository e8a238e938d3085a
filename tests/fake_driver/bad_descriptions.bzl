"""Each fault in a description gives one message, which names the target and the attribute."""

load("//testing:fake_opencl_driver.bzl", "fake_device", "fake_failure", "fake_platform")
load("//testing/fake_driver:description.bzl", "describe")

def _device(**attributes):
    return {"devices": [fake_device(**attributes)]}

def _platform(**attributes):
    return {"platforms": [fake_platform(), fake_platform(**attributes)]}

def _failure(function = "clFinish", error = "CL_OUT_OF_RESOURCES", **attributes):
    return {"failures": [fake_failure(function = function, error = error, **attributes)]}

# Each message's start, with the attributes that cause it.
_CASES = {
    "devices cannot be used with platforms": {"devices": [], "platforms": []},
    "devices must be of type list": {"devices": fake_device()},
    "devices[0] must be a fake_device(), but is fake_platform": {"devices": [fake_platform()]},
    "devices[0].address_bits must be 32 or 64": _device(address_bits = 48),
    "devices[0].double_support is False, but extensions has cl_khr_fp64": _device(double_support = False, extensions = ["cl_khr_fp64"]),
    "devices[0].extensions must be of type list": _device(extensions = "cl_khr_fp64"),
    "devices[0].extensions[0] must be one name": _device(extensions = ["cl_a cl_b"]),
    'devices[0].extra_queries["CL_X"] must be a pair': _device(extra_queries = {"CL_X": 3}),
    'devices[0].extra_queries["warp"] must have a CL_ name': _device(extra_queries = {"warp": ("cl_uint", 3)}),
    "devices[0].extra_queries[7] must be from 0 to 255": _device(extra_queries = {7: ("cl_uchar", [1, 256])}),
    "devices[0].global_mem_size must be from 1 to": _device(global_mem_size = -1),
    "devices[0].global_mem_size must be of type int": _device(global_mem_size = "4 GB"),
    "devices[0].global_memory_size is no attribute (did you mean global_mem_size?)": _device(global_memory_size = 1),
    "devices[0].il_version must have names such as": _device(il_version = ["SPIR-V"]),
    "devices[0].image2d_max_width is set, but image_support is False": _device(image_support = False, image2d_max_width = 8),
    "devices[0].image_support must be of type bool": _device(image_support = 1),
    "devices[0].linker_available is False": _device(linker_available = False),
    "devices[0].max_compute_units must be from 1 to 4294967295": _device(max_compute_units = 4294967296),
    "devices[0].max_mem_alloc_size is 9, which is more than the global_mem_size of 8": _device(global_mem_size = 8, max_mem_alloc_size = 9),
    "devices[0].max_work_item_sizes has 2 items": _device(max_work_item_sizes = [8, 8]),
    "devices[0].max_work_item_sizes has 3 items, but max_work_item_dimensions is 4": _device(max_work_item_sizes = [8, 8, 8], max_work_item_dimensions = 4),
    "devices[0].max_work_item_sizes[1] is 128, which is more": _device(max_work_group_size = 64, max_work_item_sizes = [64, 128, 1]),
    "devices[0].mem_base_addr_align must be a power of two": _device(mem_base_addr_align = 24),
    "devices[0].pipe_support needs OpenCL 3.0": _device(version = "1.2", pipe_support = True),
    "devices[0].single_fp_config[0] must be one of CL_FP_": _device(single_fp_config = ["CL_FP_FAST"]),
    "devices[0].type must be one of accelerator, cpu, custom, gpu": _device(type = "fpga"),
    "devices[0].version is 3.1, which is newer than its platform's 3.0": _device(version = "3.1"),
    "failure is no attribute (did you mean failures?)": {"failure": []},
    "failures[0].calls is empty": _failure(calls = []),
    "failures[0].calls must be from 1": _failure(calls = 0),
    'failures[0].error is "CL_BUILD_ERROR", which is no OpenCL error': _failure(error = "CL_BUILD_ERROR"),
    "failures[0].error is missing": _failure(error = None),
    "failures[0].error must be a negative": _failure(error = 5),
    'failures[0].function is "Finish", which is no OpenCL function': _failure(function = "Finish"),
    "failures[0].function is clSVMFree, which has no way": _failure(function = "clSVMFree"),
    "failures[0].function is missing": _failure(function = None),
    "failures[0].in_event is only for": _failure(in_event = True),
    "failures[0].log is only for": _failure(log = "oops"),
    "failures[0].source_contains is only for": _failure(source_contains = "x"),
    'platforms[0] must be a fake_platform(), but is "Acme"': {"platforms": ["Acme"]},
    "platforms[1].devices[1].name must be of type string": _platform(devices = [fake_device(), fake_device(name = 7)]),
    "platforms[1].host_timer_resolution needs OpenCL 2.1": _platform(version = "2.0", host_timer_resolution = 1),
    "platforms[1].version must be one of 1.0": _platform(version = "1.3"),
}

def _bad_descriptions_test_impl(ctx):
    complaints = []
    for start, attributes in _CASES.items():
        errors = describe("//app:driver", attributes).errors
        if len(errors) != 1 or not errors[0].startswith("fake_opencl_driver //app:driver: " + start):
            complaints.append("expected [%s], got %s" % (start, errors))
    script = ctx.actions.declare_file(ctx.label.name + ".sh")
    ctx.actions.write(script, "#!/bin/sh\ncat <<'END'\n%s\nEND\nexit %d\n" % ("\n".join(complaints), min(len(complaints), 1)), is_executable = True)
    return [DefaultInfo(executable = script)]

bad_descriptions_test = rule(implementation = _bad_descriptions_test_impl, test = True)
