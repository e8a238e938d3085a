"""Makes the first OpenCL call while another thread multiplies matrices."""

import os
import threading

import numpy
import pyopencl


def multiply_for_ever(begun):
    matrix = numpy.ones((400, 400))
    while True:
        matrix @ matrix
        begun.set()


begun = threading.Event()
threading.Thread(target=multiply_for_ever, args=[begun], daemon=True).start()
begun.wait()
print([platform.name for platform in pyopencl.get_platforms()], flush=True)
# The other thread may be inside the BLAS library, whose exit handler would wait for it.
os._exit(0)
