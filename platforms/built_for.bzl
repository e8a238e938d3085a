"""Builds targets for another platform within one Bazel command."""

load("//toolchains/zig:symbols.bzl", "SYMBOLS_FEATURE")
load(":platforms.bzl", "SUPPORTED_SYSTEMS")

_FEATURES = "//command_line_option:features"
_MODE = "//command_line_option:compilation_mode"
_PLATFORMS = "//command_line_option:platforms"

def _set_platform_impl(settings, attr):
    features = settings[_FEATURES]
    return {
        # The release needs this feature. Turning it on here makes the loader under test the same
        # build as the release.
        _FEATURES: features if SYMBOLS_FEATURE in features else features + [SYMBOLS_FEATURE],
        _MODE: "dbg" if getattr(attr, "debug", False) else settings[_MODE],
        _PLATFORMS: [str(attr.platform)],
    }

set_platform = transition(
    implementation = _set_platform_impl,
    inputs = [_FEATURES, _MODE],
    outputs = [_FEATURES, _MODE, _PLATFORMS],
)

def _built_for_impl(ctx):
    files = []
    for file in ctx.files.srcs:
        link = ctx.actions.declare_file(ctx.attr.folder + "/" + file.basename)
        ctx.actions.symlink(output = link, target_file = file)
        files.append(link)
    return [DefaultInfo(files = depset(files), runfiles = ctx.runfiles(files))]

_built_for = rule(
    implementation = _built_for_impl,
    attrs = {
        "debug": attr.bool(),
        "folder": attr.string(mandatory = True),
        "platform": attr.label(mandatory = True),
        "srcs": attr.label_list(allow_files = True, cfg = set_platform),
    },
)

def built_for(name, srcs, platform, debug = False, folder = None):
    """Gathers files that are built for another platform in one folder.

    Args:
      name: the target's name.
      srcs: the targets whose files are gathered.
      platform: what to build them for.
      debug: whether to build them with -c dbg.
      folder: the folder's name, if that is not `name`. Several targets may share a folder.
    """
    _built_for(
        name = name,
        srcs = srcs,
        debug = debug,
        folder = folder or name,
        platform = platform,
        target_compatible_with = SUPPORTED_SYSTEMS,
    )
