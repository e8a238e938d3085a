"""A slow kernel, a failed build and three leaked buffers. Prints its own measure of each kernel."""

import gc
import os
import sys

import numpy
import pyopencl as cl

SOURCE = """
kernel void fill(global float* values) { values[get_global_id(0)] = 1; }
kernel void integrate(global float* values) {
  float sum = values[get_global_id(0)];
  for (int step = 0; step < 20000; ++step) sum = sum * 0.999f + sin(sum);
  values[get_global_id(0)] = sum;
}
"""


def work():
    context = cl.create_some_context(interactive=False)
    queue = cl.CommandQueue(context, properties=cl.command_queue_properties.PROFILING_ENABLE)
    program = cl.Program(context, SOURCE).build()
    values = numpy.zeros(256, numpy.float32)
    buffer = cl.Buffer(context, cl.mem_flags.READ_WRITE, values.nbytes)
    for name in ["fill", "integrate"]:
        event = cl.Kernel(program, name)(queue, values.shape, None, buffer)
        event.wait()
        print(name, event.profile.end - event.profile.start)
    cl.enqueue_copy(queue, values, buffer)

    try:
        cl.Program(context, "kernel void broken() { undeclared = 1; }").build()
    except cl.RuntimeError:
        pass

    return [cl.Buffer(context, cl.mem_flags.READ_ONLY, size) for size in [1 << 20, 4096, 16]]


leaked = work()
gc.collect()
sys.stdout.flush()
# Exit at once, since Python would release the leaked objects in a normal exit.
os._exit(0)
