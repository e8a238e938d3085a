"""Lists the platforms, forks, and runs scale.py in the child, as a pool of workers would."""

import os
import pathlib
import runpy
import sys

import pyopencl

pyopencl.get_platforms()
if os.fork() == 0:
    runpy.run_path(pathlib.Path(__file__).with_name("scale.py"))
else:
    sys.exit(os.waitstatus_to_exitcode(os.wait()[1]))
