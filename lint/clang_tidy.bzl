"""Runs clang-tidy as build actions, so that only what changed is checked again."""

load("@rules_cc//cc:defs.bzl", "CcInfo")

# A source whose path contains one of these strings is built only for Windows.
_WINDOWS_ONLY_PATHS = ["windows", "/bridge/", "/kit/"]

def _compiler_flags(ctx, context, source, for_windows):
    flags = ctx.actions.args()
    flags.add("-std=c++20" if source.extension == "cc" else "-std=c11")
    flags.add("-w")
    if for_windows:
        # clang's cpuid.h clashes with Debian 12's mingw headers, and nothing here uses it.
        flags.add_all(["--target=x86_64-w64-mingw32", "--sysroot=/usr", "-D__CPUID_H"])
    if ctx.rule.attr.testonly:
        # The analyzer would spend all its time inside googletest's macros, so it follows no calls.
        flags.add_all(["-Xclang", "-analyzer-config", "-Xclang", "ipa=none"])
    flags.add_all([flag for flag in ctx.rule.attr.copts if flag.startswith("-D")])
    flags.add_all(context.defines, format_each = "-D%s")
    flags.add_all(context.local_defines, format_each = "-D%s")
    flags.add_all(context.quote_includes, before_each = "-iquote")
    flags.add_all(depset(transitive = [context.includes, context.system_includes]), before_each = "-isystem")
    return flags

def _clang_tidy_impl(target, ctx):
    if not ctx.rule.kind.startswith("cc_") or ctx.label.workspace_name or CcInfo not in target:
        return []
    files = getattr(ctx.rule.files, "srcs", [])
    context = target[CcInfo].compilation_context
    for_windows = ctx.target_platform_has_constraint(ctx.attr._windows[platform_common.ConstraintValueInfo])
    stamps = []
    for source in files:
        if not source.is_source or source.extension not in ["c", "cc"]:
            continue

        # The lint pass for Linux has already checked every other source.
        if for_windows and not any([part in source.short_path for part in _WINDOWS_ONLY_PATHS]):
            continue
        stamp = ctx.actions.declare_file("%s.tidy/%s.ok" % (ctx.label.name, source.short_path))
        ctx.actions.run_shell(
            arguments = [ctx.attr.clang_tidy, stamp.path, source.path, "--", _compiler_flags(ctx, context, source, for_windows)],
            command = 'tidy=$1 stamp=$2; shift 2; report=$("$tidy" --quiet "$@" 2>&1) && touch "$stamp" || { echo "$report" | grep -A2 error:; false; }',
            inputs = depset(files + [ctx.file._config], transitive = [context.headers]),
            mnemonic = "ClangTidy",
            outputs = [stamp],
            progress_message = "Linting " + source.short_path,
            use_default_shell_env = True,
        )
        stamps.append(stamp)
    return [OutputGroupInfo(clang_tidy = depset(stamps))]

clang_tidy = aspect(
    implementation = _clang_tidy_impl,
    attrs = {
        "clang_tidy": attr.string(default = "clang-tidy", doc = "The program. Set it with --aspects_parameters."),
        "_config": attr.label(default = "//:.clang-tidy", allow_single_file = True),
        "_windows": attr.label(default = "@platforms//os:windows"),
    },
)
