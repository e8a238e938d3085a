"""These rules define Bazel build settings, so that Switchyard need not depend on skylib."""

def _text_flag_impl(ctx):
    return [platform_common.TemplateVariableInfo({ctx.label.name.upper(): ctx.build_setting_value})]

text_flag = rule(
    implementation = _text_flag_impl,
    doc = "A string flag. Targets that list it in `toolchains` read it as $(NAME).",
    build_setting = config.string(flag = True),
)

switch_flag = rule(
    implementation = lambda _: [],
    doc = "A boolean flag for config_setting.",
    build_setting = config.bool(flag = True),
)

def _has_files_impl(ctx):
    return [config_common.FeatureFlagInfo(value = "true" if ctx.files.target else "false")]

has_files = rule(
    implementation = _has_files_impl,
    doc = "Tells a config_setting whether `target` has any file. A config_setting cannot itself test a label_flag that names a source file.",
    attrs = {"target": attr.label(allow_files = True, mandatory = True)},
)
