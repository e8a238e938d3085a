"""Groups of C++ actions, and a short way to give them flags."""

load("@rules_cc//cc:action_names.bzl", "ACTION_NAMES")
load("@rules_cc//cc:cc_toolchain_config_lib.bzl", "flag_group", "flag_set", "with_feature_set")

C_ACTIONS = [ACTION_NAMES.c_compile, ACTION_NAMES.assemble, ACTION_NAMES.preprocess_assemble]
CXX_ACTIONS = [ACTION_NAMES.cpp_compile, ACTION_NAMES.cpp_header_parsing, ACTION_NAMES.linkstamp_compile]
COMPILE_ACTIONS = C_ACTIONS + CXX_ACTIONS
PREPROCESSED_ACTIONS = [action for action in COMPILE_ACTIONS if action != ACTION_NAMES.assemble]
SHARED_LINK_ACTIONS = [ACTION_NAMES.cpp_link_dynamic_library, ACTION_NAMES.cpp_link_nodeps_dynamic_library]
LINK_ACTIONS = [ACTION_NAMES.cpp_link_executable] + SHARED_LINK_ACTIONS

def flags_for(actions, flags, unless = None, given = None, for_each = None):
    """Returns a list of flag sets, to be joined with others by +.

    Args:
      actions: those that get the flags.
      flags: the flags, which may name Bazel's build variables as %{NAME}.
      unless: a feature that turns them off.
      given: a build variable that must be set.
      for_each: a build variable that is a list. The flags are repeated for each of its items.
    """
    return [flag_set(
        actions = actions,
        flag_groups = [flag_group(flags = flags, expand_if_available = given or for_each, iterate_over = for_each)],
        with_features = [with_feature_set(not_features = [unless])] if unless else [],
    )] if flags else []
