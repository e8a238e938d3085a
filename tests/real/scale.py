"""A PyOpenCL program that checks its kernel's result, and prints the loaders that it has mapped."""

import numpy
import pyopencl

context = pyopencl.Context(pyopencl.get_platforms()[0].get_devices())
queue = pyopencl.CommandQueue(context)
values = numpy.arange(1000, dtype=numpy.float32)
flags = pyopencl.mem_flags.READ_WRITE | pyopencl.mem_flags.COPY_HOST_PTR
buffer = pyopencl.Buffer(context, flags, hostbuf=values)
source = "kernel void scale(global float* x) { x[get_global_id(0)] = 3 * x[get_global_id(0)] + 1; }"
pyopencl.Program(context, source).build().scale(queue, values.shape, None, buffer)
result = numpy.empty_like(values)
pyopencl.enqueue_copy(queue, result, buffer)
assert (result == 3 * values + 1).all()

with open("/proc/self/maps") as maps:
    print(*{line.split(maxsplit=5)[-1].strip() for line in maps if "libOpenCL" in line})
