"""Build settings, without a dependency on skylib."""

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
