#!/usr/bin/env bash
# Every package loads on Bazel 9, which has no C++ or shell rules of its own.
#
# No package has a rules_cc for Bazel 9, so this test defines rules that do nothing. The test finds a rule
# that is used without being loaded, but cannot find an error in the analysis phase. docs/bazel.md says what
# was built by hand.
source tests/bazel/common.sh

bazel() {
  JAVA_HOME=$packages/bazel9/lib/jvm "$packages/bazel9/bin/bazel-real" --batch \
    "--output_user_root=$packages/bazel9/share/bazel" "--output_base=$work/output" "$@"
}

# empty_rules FILE RULE...
empty_rules() {
  local file=$1 rule
  shift
  for rule; do printf 'def %s(name, **_):\n    native.filegroup(name = name)\n' "$rule"; done >"$file"
}

every_package_loads() {
  local name here=$PWD
  cp -R "$packages"/{rules_cc,rules_shell} .
  empty_rules rules_cc/cc/defs.bzl cc_binary cc_import cc_library cc_test cc_toolchain
  printf '%s\n' 'CcInfo = provider()' 'CcToolchainConfigInfo = provider()' 'cc_common = None' >>rules_cc/cc/defs.bzl
  empty_rules rules_cc/cc/cc_shared_library.bzl cc_shared_library
  echo 'find_cc_toolchain = None' >rules_cc/cc/find_cc_toolchain.bzl
  for name in sh_binary sh_test; do empty_rules "rules_shell/shell/$name.bzl" $name; done

  (cd "$checkout" && copy_sources "$here/switchyard")
  {
    grep -E '^common .*(override_module|repo_env|lockfile_mode)' "$cache/packaged.bazelrc" | grep -vE '=rules_(cc|proto|shell)='
    for name in rules_cc rules_shell; do echo "common '--override_module=$name=$here/$name'"; done
    echo "common --repository_disable_download"
  } >switchyard/user.bazelrc
  cd switchyard
  expect_in "$(bazel query //...)" //:opencl //release:debian //tests/real:real_test

  echo 'sh_test(name = "not_loaded")' >>docs/BUILD.bazel
  if bazel query //docs:all 2>../errors; then fail "a rule that was not loaded went unnoticed"; fi
  grep sh_test ../errors
}

check every_package_loads
finish
