"""Runs a checked kernel on each device that PyOpenCL lists, and on each in a context made from a type."""

import re

import numpy
import pyopencl


def run_on(context, device):
    """Returns the kind of PoCL device that it was."""
    queue = pyopencl.CommandQueue(context, device)
    result = numpy.zeros(64, dtype=numpy.int32)
    buffer = pyopencl.Buffer(context, pyopencl.mem_flags.WRITE_ONLY, result.nbytes)
    source = "kernel void twice(global int* x) { x[get_global_id(0)] = 2 * get_global_id(0); }"
    pyopencl.Program(context, source).build(devices=[device]).twice(queue, result.shape, None, buffer)
    pyopencl.enqueue_copy(queue, result, buffer)
    assert (result == 2 * numpy.arange(64)).all()
    return re.match("basic|pthread|cpu-minimal|cpu", device.name).group()


(platform,) = pyopencl.get_platforms()
print("listed", *[run_on(pyopencl.Context([device]), device) for device in platform.get_devices()])
by_type = pyopencl.Context(dev_type=pyopencl.device_type.CPU)
print("by type", *[run_on(by_type, device) for device in by_type.devices])
