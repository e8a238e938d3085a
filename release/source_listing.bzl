"""Every file of this module, for the source archive. A glob would stop at each package."""

# The top-level files and folders to list. Others, such as .git and Bazel's links, are not part of the project.
_TOP = """
    .bazelignore .bazelrc .bazelversion .bcr .ci .clang-format .clang-tidy .github .gitignore
    BUILD.bazel CHANGELOG.md LICENSE MODULE.bazel README.md WORKSPACE WORKSPACE.bzlmod defs.bzl dev
    docs examples lint loader platforms release testing tests third_party toolchains tools version.bzl
"""

# Starlark has no recursion, so the walk goes one level at a time.
_MAX_DEPTH = 16

def _is_build_output(name):
    """What Bazel leaves in an example that was built as a module of its own."""
    return name.startswith("bazel-") or name == "MODULE.bazel.lock"

def _source_listing_impl(ctx):
    root = ctx.path(Label("//:MODULE.bazel")).dirname
    level = [name for name in _TOP.replace("\n", " ").split(" ") if name]
    files = []
    for _ in range(_MAX_DEPTH):
        below = []
        for name in level:
            path = root.get_child(name)
            if path.is_dir:
                below += [name + "/" + entry.basename for entry in path.readdir() if not _is_build_output(entry.basename)]
            else:
                files.append(name)
        level = below
    if level:
        fail("%s lies over %d folders deep" % (level[0], _MAX_DEPTH))

    # The suffix .source keeps the project's BUILD files from making packages in this repository.
    for name in files:
        ctx.symlink(root.get_child(name), "files/%s.source" % name)
    ctx.file("BUILD.bazel", 'exports_files(glob(["files/**"]))\n')
    ctx.file("files.bzl", "SOURCE_FILES = %r\n" % {"@switchyard_sources//:files/%s.source" % name: name for name in sorted(files)})

source_listing = repository_rule(
    implementation = _source_listing_impl,
    doc = "Its files.bzl has SOURCE_FILES: a label for each file, with the file's path.",
    local = True,
)
