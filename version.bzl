"""The project's version. Every artifact takes it from here."""

VERSION = "0.3.0"

# The last part of the DLL's version, 3.1.REVISION.0. Driver installers replace a system
# OpenCL.dll that has a lower one, so it follows OpenCL and not VERSION. Raise it each release.
DLL_REVISION = 3
