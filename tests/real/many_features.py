"""A correct PyOpenCL program that uses most kinds of object and command, and prints its results."""

import threading

import numpy
import pyopencl as cl
import pyopencl.array
import pyopencl.scan
import pyopencl.tools

context = cl.Context(cl.get_platforms()[0].get_devices()[:1])
queue = cl.CommandQueue(context, properties=cl.command_queue_properties.PROFILING_ENABLE)
flags = cl.mem_flags
values = numpy.arange(1000, dtype=numpy.int32)

pool = cl.tools.MemoryPool(cl.tools.ImmediateAllocator(queue))
array = cl.array.to_device(queue, values, allocator=pool, async_=True)
print(cl.array.sum(array * 3 + 1).get(), array[10:20].get())
print(cl.scan.InclusiveScanKernel(context, numpy.int32, "a+b", "0")(array.copy()).get()[-1])

program = cl.Program(
    context,
    """
    kernel void twice(global int* out) { out[get_global_id(0)] *= 2; }
    kernel void sample(read_only image2d_t image, sampler_t sampler, global uint* out) {
      out[0] = read_imageui(image, sampler, (int2)(1, 1)).x;
    }""",
).build()
buffer = cl.Buffer(context, flags.COPY_HOST_PTR, hostbuf=values)
called = threading.Event()
event = program.twice(queue, values.shape, None, buffer)
event.set_callback(cl.command_execution_status.COMPLETE, lambda status: called.set())
mapped, _ = cl.enqueue_map_buffer(queue, buffer, cl.map_flags.READ, 0, (4,), numpy.int32)
print(mapped, called.wait(60), event.command_queue.context == context, buffer.size)
mapped.base.release(queue)

pixels = numpy.arange(64, dtype=numpy.uint8).reshape(4, 4, 4)
image = cl.image_from_array(context, pixels, 4)
sampler = cl.Sampler(context, False, cl.addressing_mode.CLAMP, cl.filter_mode.NEAREST)
program.sample(queue, (1,), None, image, sampler, buffer)
cl.enqueue_copy(queue, values, buffer, is_blocking=False).wait()
print(values[:3])
