"""Files that describe a toolchain's own headers to clang."""

def _module_map_impl(ctx):
    output = ctx.actions.declare_file(ctx.label.name + ".modulemap")
    to_root = "../" * output.path.count("/")
    lines = ctx.actions.args().set_param_file_format("multiline")
    lines.add('module "crosstool" [system] {')
    lines.add_all(ctx.attr.headers[DefaultInfo].files, format_each = '  textual header "' + to_root + '%s"')
    lines.add("}")
    ctx.actions.write(output, lines)
    return [DefaultInfo(files = depset([output]))]

system_module_map = rule(
    implementation = _module_map_impl,
    doc = "Tells layering_check that any target may include these headers.",
    attrs = {"headers": attr.label(mandatory = True)},
)

# The folder exists only in clang's virtual file system.
ANY_CASE_FOLDER = "windows_headers_in_any_case"

def _overlay_impl(ctx):
    output = ctx.actions.declare_file(ctx.label.name + ".json")
    prefix = "%s/%s/" % (ctx.label.workspace_root, ctx.attr.folder)
    ctx.actions.write(output, json.encode({
        "case-sensitive": False,
        "roots": [{
            "contents": [
                {"external-contents": header.path, "name": header.path.removeprefix(prefix), "type": "file"}
                for header in ctx.files.headers
            ],
            "name": ANY_CASE_FOLDER,
            "type": "directory",
        }],
        "version": 0,
    }))
    return [DefaultInfo(files = depset([output]))]

any_case_overlay = rule(
    implementation = _overlay_impl,
    doc = "For -ivfsoverlay: makes ANY_CASE_FOLDER a view of `folder` in which Windows.h is windows.h.",
    attrs = {
        "folder": attr.string(mandatory = True),
        "headers": attr.label_list(allow_files = True),
    },
)

def any_case_flags(overlay):
    """Returns the flags that make clang look there last, given the file of an any_case_overlay."""
    return ["-ivfsoverlay", overlay.path, "-idirafter" + ANY_CASE_FOLDER]
