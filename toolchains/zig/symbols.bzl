"""Debug information for the release's symbols archives, and for no other code.

A target gets it only if it has both of the features below, which only zig's toolchains know. The
binary is stripped as usual, and its debug information is in the output group `pdb_file`.
"""

# This feature is on for the whole build of a release or of a loader under test. It is off when
# another project builds Switchyard.
SYMBOLS_FEATURE = "switchyard_symbols"

# This feature is on for each target whose code is in a release.
SHIPPED_FEATURE = "switchyard_shipped"

def shipped_features():
    """Returns the `features` of a C++ target in the calling package. Tests use the loader's macros too."""
    return [SHIPPED_FEATURE] if native.package_name().partition("/")[0] in ["loader", "tools"] else []
