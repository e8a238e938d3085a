"""The pinned zig, behind the tool names that a C++ toolchain expects."""

load("//third_party:pinned_source.bzl", "PACKAGES_VARIABLE", "packaged_folder")

_CACHE_VARIABLE = "SWITCHYARD_ZIG_CACHE"

# Bazel caches objects itself, so compiling gets a cache that is thrown away.
_WITH_SCRATCH_CACHE = """\
#!/bin/sh
# zig {version}
cache=$(mktemp -d) || exit
trap 'rm -rf "$cache"' EXIT
ZIG_LIB_DIR='{lib}' ZIG_GLOBAL_CACHE_DIR=$cache ZIG_LOCAL_CACHE_DIR=$cache '{zig}' {command} "$@"
"""

# Linking builds the target's C and C++ runtimes on first use, which takes minutes.
# zig does not search the -L folders for -l:FILE, which is how Bazel links a versioned library.
_LINK = """\
#!/bin/sh
# zig {version}
folders=
for argument; do
  shift
  case $argument in
    -L*) folders="$folders ${{argument#-L}}" ;;
    -l:*) for folder in $folders; do
        [ -e "$folder/${{argument#-l:}}" ] && argument=$folder/${{argument#-l:}} && break
      done ;;
  esac
  set -- "$@" "$argument"
done
ZIG_LIB_DIR='{lib}' ZIG_GLOBAL_CACHE_DIR='{cache}' ZIG_LOCAL_CACHE_DIR='{cache}' exec '{zig}' {command} "$@"
"""

def _download(ctx):
    cpu = {"amd64": "x86_64"}.get(ctx.os.arch, ctx.os.arch)
    if ctx.os.name != "linux" or cpu not in ctx.attr.sha256_by_host:
        fail("The zig toolchains run on Linux, on: " + ", ".join(ctx.attr.sha256_by_host))
    name = "zig-%s-linux-%s" % (cpu, ctx.attr.version)
    ctx.download_and_extract(
        "https://ziglang.org/download/%s/%s.tar.xz" % (ctx.attr.version, name),
        output = "zig",
        sha256 = ctx.attr.sha256_by_host[cpu],
        stripPrefix = name,
    )
    return ctx.path("zig/zig").realpath, ctx.path("zig/lib").realpath

def _zig_repository_impl(ctx):
    prefix = packaged_folder(ctx, "zig")
    zig, lib = ("%s/bin/zig" % prefix, "%s/lib/zig" % prefix) if prefix else _download(ctx)
    cache = ctx.os.environ.get(_CACHE_VARIABLE) or ctx.path(".").dirname.dirname.get_child("zig-cache")
    values = {"cache": cache, "lib": lib, "version": ctx.attr.version, "zig": zig}
    for command in ["ar", "cc", "c++", "dlltool"]:
        ctx.file("bin/" + command, _WITH_SCRATCH_CACHE.format(command = command, **values))
    ctx.file("bin/link", _LINK.format(command = "cc", **values))
    ctx.file("BUILD.bazel", 'load("%s", "zig_toolchains")\nzig_toolchains(%r)\n' % (Label(":flags.bzl"), [str(lib)]))

zig_repository = repository_rule(
    implementation = _zig_repository_impl,
    attrs = {
        "sha256_by_host": attr.string_dict(mandatory = True),
        "version": attr.string(mandatory = True),
    },
    environ = [PACKAGES_VARIABLE, _CACHE_VARIABLE],
)
