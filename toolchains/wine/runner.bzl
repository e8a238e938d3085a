"""Runs Windows programs and tests under Wine."""

# The shell reads only the first line. With --run_under=wine, cmd.exe reads the rest. There must be
# no #! line: Wine starts such a script without waiting for it, and so would pass every test.
_LAUNCHER = """\
:; root=${{TEST_SRCDIR:-$0.runfiles}}/{workspace}; exec "$root/{script}" "$root/{program}" "$@"
@echo This test starts Wine by itself, so it does not need --run_under.
@"%~dp0{program_name}" %*
@exit %errorlevel%
"""

def _test_providers(ctx, binary_info, processed_environment, script):
    program = binary_info.executable
    launcher = ctx.actions.declare_file(program.basename.removesuffix(".exe") + ".cmd", sibling = program)
    ctx.actions.write(launcher, is_executable = True, content = _LAUNCHER.format(
        program = program.short_path,
        program_name = program.basename,
        script = script.short_path,
        workspace = ctx.workspace_name,
    ))

    # With --run_under=wine the script does not run. The sandbox gives each test its own /tmp.
    for_run_under = {"WINEDLLOVERRIDES": "opencl=n,b", "WINEPREFIX": "/tmp/switchyard-wine%d" % hash(launcher.path)}
    return [
        DefaultInfo(
            executable = launcher,
            files = binary_info.files,
            runfiles = binary_info.runfiles.merge(ctx.runfiles([program, script])),
        ),
        RunEnvironmentInfo(
            environment = for_run_under | processed_environment,
            inherited_environment = ctx.attr.env_inherit,
        ),
    ]

def _wine_test_runner_impl(ctx):
    runner = struct(args = {"script": ctx.file._script}, func = _test_providers)
    return [platform_common.ToolchainInfo(cc_test_info = struct(get_runner = runner, linkopts = [], linkstatic = False))]

_SCRIPT = {"_script": attr.label(default = ":wine.sh", allow_single_file = True)}

wine_test_runner = rule(
    implementation = _wine_test_runner_impl,
    doc = "The toolchain that tells cc_test how to start a test.",
    attrs = _SCRIPT,
)

def _wine_script_impl(ctx):
    link = ctx.actions.declare_file(ctx.label.name)
    ctx.actions.symlink(output = link, target_file = ctx.file._script, is_executable = True)
    return [DefaultInfo(executable = link)]

wine_script = rule(
    implementation = _wine_script_impl,
    doc = "The script, for --run_under. For Windows, sh_binary would make an .exe of it.",
    attrs = _SCRIPT,
    executable = True,
)
