"""The repository of the pinned zig, which is either downloaded or taken from an installed package.

The layout is the same in both cases, so that actions can name its files by relative paths:

    bin/zig     the program
    bin/*       scripts with the names that a C++ toolchain expects
    lib/zig/    its headers, and the sources of each target's runtime
    lib/*.so.*  the libraries that a packaged zig needs
"""

load("//third_party:pinned_source.bzl", "PACKAGES_VARIABLE", "packaged_folder")

# The tools whose paths Bazel gives to other rules. zig has only some of them. The scripts for the
# others report that the tool is missing.
OTHER_TOOLS = ["cpp", "dwp", "gcov", "ld", "nm", "objcopy", "objdump", "strip"]

def _host_cpu(ctx):
    cpu = {"amd64": "x86_64"}.get(ctx.os.arch, ctx.os.arch)
    if ctx.os.name != "linux" or cpu not in ctx.attr.sha256_by_host:
        fail("The zig toolchains run on Linux, on: " + ", ".join(ctx.attr.sha256_by_host))
    return cpu

def _download(ctx, cpu):
    name = "zig-%s-linux-%s" % (cpu, ctx.attr.version)
    ctx.download_and_extract(
        "https://ziglang.org/download/%s/%s.tar.xz" % (ctx.attr.version, name),
        output = "download",
        sha256 = ctx.attr.sha256_by_host[cpu],
        stripPrefix = name,
    )
    ctx.symlink("download/zig", "bin/zig")
    ctx.symlink("download/lib", "lib/zig")

def _link_to_package(ctx, prefix):
    ctx.symlink(prefix.get_child("bin", "zig"), "bin/zig")
    for entry in prefix.get_child("lib").readdir():
        if entry.basename == "zig" or ".so." in entry.basename:
            ctx.symlink(entry, "lib/" + entry.basename)

def _zig_repository_impl(ctx):
    script = ctx.read(Label(":command.sh"))
    cpu = _host_cpu(ctx)
    prefix = packaged_folder(ctx, "zig")
    if prefix:
        _link_to_package(ctx, prefix)
    else:
        _download(ctx, cpu)
    for name in ["ar", "c++", "cc"] + OTHER_TOOLS:
        ctx.file("bin/" + name, script)
    ctx.file("BUILD.bazel", 'load("%s", "zig_toolchains")\nzig_toolchains(host = "linux_%s")\n' % (Label(":toolchains.bzl"), cpu))

zig_repository = repository_rule(
    implementation = _zig_repository_impl,
    attrs = {
        "sha256_by_host": attr.string_dict(mandatory = True),
        "version": attr.string(mandatory = True),
    },
    environ = [PACKAGES_VARIABLE],
)
