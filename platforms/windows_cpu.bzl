"""Tells a rule that builds for Windows which processor it builds for."""

_CPUS = ["aarch64", "x86_32", "x86_64"]

WINDOWS_CPU_ATTRIBUTES = {"_" + cpu: attr.label(default = "@platforms//cpu:" + cpu) for cpu in _CPUS}

def windows_cpu(ctx):
    """Finds the target's processor.

    Args:
      ctx: the context of a rule with WINDOWS_CPU_ATTRIBUTES.

    Returns:
      Its name in @platforms//cpu.
    """
    for cpu in _CPUS:
        if ctx.target_platform_has_constraint(getattr(ctx.attr, "_" + cpu)[platform_common.ConstraintValueInfo]):
            return cpu
    fail("For Windows, the platform's processor must be one of: " + ", ".join(_CPUS))
