"""A repository rule that wraps a gcc, clang or mingw that is installed on the machine that builds."""

def _include_directories(ctx, driver):
    report = ctx.execute([driver, "-E", "-v", "-xc++", "/dev/null"], environment = {"LC_ALL": "C"}).stderr
    listing = report.partition("#include <...> search starts here:")[2].partition("End of search list.")[0]
    folders = [line.strip() for line in listing.splitlines() if line.strip()]

    # Dependency files may name a folder with or without its symbolic links resolved. clang's
    # sanitizer lists are in a folder beside its headers.
    resolved = [ctx.path(folder).realpath for folder in folders]
    return folders + [str(folder) for folder in resolved] + [
        str(folder.dirname.get_child("share"))
        for folder in [ctx.path(folder) for folder in folders] + resolved
        if "clang" in str(folder)
    ]

def _system_compiler_impl(ctx):
    names = [ctx.attr.prefix + name for name in ctx.attr.drivers]
    drivers = [path for path in [ctx.which(name) for name in names] if path]
    if not drivers:
        fail("Install %s and put it on PATH." % " or ".join(names))
    driver = drivers[0]
    commands = {"c++": driver, "cc": driver} | {name: ctx.attr.prefix + name for name in ["ar", "gcc-ar", "strip"]}

    # The version is in each script so that upgrading the compiler rebuilds everything.
    version = ctx.execute([driver, "--version"]).stdout.splitlines()[0]
    for name, command in commands.items():
        ctx.file("bin/" + name, "#!/bin/sh\n# %s\nexec '%s' \"$@\"\n" % (version, command))
    ctx.file("BUILD.bazel", 'load("%s", "system_toolchains")\nsystem_toolchains(%r, %r)\n' % (
        Label(":flags.bzl"),
        ctx.attr.family,
        _include_directories(ctx, driver),
    ))

system_compiler = repository_rule(
    implementation = _system_compiler_impl,
    attrs = {
        "drivers": attr.string_list(mandatory = True, doc = "Names to look for, best first."),
        "family": attr.string(mandatory = True, values = ["clang", "gcc", "mingw-gcc"]),
        "prefix": attr.string(doc = "The target prefix of a cross compiler's tools."),
    },
    configure = True,
    local = True,
)
