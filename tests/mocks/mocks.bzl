"""Mock libraries, for either operating system."""

load("//loader:defs.bzl", "bare_plugin")
load("//platforms:platforms.bzl", "by_os")

def mock_library(name, exports, linkopts = [], **kwargs):
    """A bare_plugin with a .def file made from `exports`.

    Args:
      name: the target's name.
      exports: the functions that it exports.
      linkopts: as for cc_binary.
      **kwargs: as for cc_binary.
    """
    native.genrule(
        name = name + "_exports",
        outs = [name + ".def"],
        cmd = "printf '%%s\\n' EXPORTS %s > $@" % " ".join(exports),
    )
    bare_plugin(
        name = name,
        linkopts = linkopts + by_os(posix = ["-Wl,-Bsymbolic"]),
        windows_exports = name + ".def",
        **kwargs
    )
