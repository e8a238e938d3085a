#!/usr/bin/env bash
# A build depends on its declared inputs, and not on the machine or the folder that it runs in.
source tests/bazel/common.sh
readonly shared_cache=$cache/actions

build_dll() {
  packaged_bazel "--output_base=$work/output" build --platforms=//platforms:windows_x86_64 //:opencl \
    "--disk_cache=$shared_cache" "--execution_log_json_file=$work/log"
}

# runners LOG: how the actions in an execution log were run.
runners() { jq --raw-output .runner "$1" | sort -u | paste -sd,; }

# build_in_clone FOLDER: moves there, and leaves the execution log in $work/log.
build_in_clone() {
  (cd "$checkout" && copy_sources "$1")
  cd "$1"
  use_own_bazel
  build_dll
}

a_second_clone_with_other_tools_runs_no_action() {
  local here=$PWD
  (
    build_in_clone "$here/first"
    cp bazel-bin/loader/api/OpenCL.dll "$here"
  )

  # The tools are installed anew. They are in /tmp, which the sandbox hides unless told otherwise.
  cd "$checkout"
  export XDG_CACHE_HOME=$here/tools
  source third_party/packaged/install.sh
  need_build_tools
  build_in_clone "$here/second/deeper"
  expect_equal "$(runners "$work/log")" "disk cache hit"
  expect_in "$(jq --raw-output .mnemonic "$work/log")" ZigRuntime CppCompile CppLink ImportLibrary
  expect_equal "$(realpath "$work"/output/external/*switchyard_zig/lib/zig)" "$here/tools/switchyard/packages/zig/lib/zig"
  cmp bazel-bin/loader/api/OpenCL.dll "$here/OpenCL.dll"

  echo "// $work" >>loader/api/start.cc
  build_dll
  expect_in "$(runners "$work/log")" -sandbox
}

every_action_of_the_release_suits_a_remote_builder() {
  (cd "$checkout" && packaged_bazel aquery --output=jsonproto --include_artifacts=false 'deps(//:release)') >graph
  # Skip the actions with no arguments, which Bazel performs itself, such as writing a file.
  jq '.actions[] | select(.arguments)' graph >actions
  expect_in "$(jq --raw-output .mnemonic actions | sort -u)" ZigRuntime CppLink StaticArchive Package
  expect_equal "$(jq --raw-output '.executionInfo[]?.key | select(test("^(no-|local|requires-network)"))' actions)" ""
  expect_equal "$(jq --raw-output '.arguments[0] | select(startswith("/"))' actions | sort -u)" /bin/bash
  expect_no_match -F -e "$cache" -e "$checkout" actions
}

# list_compatible_targets SYSTEM: writes `compatible`. gcc stands in for that system's compiler.
list_compatible_targets() {
  (cd "$checkout" && packaged_bazel cquery "--platforms=//tests/bazel:$1" 'config(//..., target)' --output=starlark \
    '--starlark:expr="" if "IncompatiblePlatformProvider" in providers(target) else target.label') >compatible
}

android_has_the_libraries_and_skips_the_tools() {
  local name
  list_compatible_targets android
  for name in headers opencl opencl_optional opencl_static; do grep -E "//:$name\$" compatible; done
  expect_no_match -E '//(:(cldoctor|release)|tools/cl.*|tools/.*:libswitchyard_.*.so)$' compatible
}

an_unsupported_system_has_only_the_headers_and_the_optional_library() {
  local name
  list_compatible_targets openbsd
  for name in headers opencl_optional; do grep -E "//:$name\$" compatible; done
  # The optional library needs the compiler header, and Windows' manifests are empty elsewhere.
  grep -vE '//(loader/base:compiler|tools/support:.*_manifest)$' compatible >others
  expect_no_match -E '//(:(opencl(_[lps].*)?|switchyard|cldoctor|release)|loader/(api|base|os):.*|tools/.*|examples.*:(app|demo))$' others
}

check a_second_clone_with_other_tools_runs_no_action
check every_action_of_the_release_suits_a_remote_builder
check android_has_the_libraries_and_skips_the_tools
check an_unsupported_system_has_only_the_headers_and_the_optional_library
finish
