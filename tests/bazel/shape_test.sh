#!/usr/bin/env bash
# shape_test.sh commit|full: the build keeps the shape that the project has chosen.
source tests/bazel/common.sh
source tests/fixture/wine.sh

# generated_attribute NAME: that attribute of the genrule, with its select resolved for Windows.
generated_attribute() (
  cd "$checkout"
  packaged_bazel cquery --platforms=//platforms:windows_x86_64 --output=jsonproto 'config(//loader/abi:generated, target)' |
    jq --raw-output --arg name "$1" '.results[0].target.rule.attribute[] | select(.name == $name).stringValue'
)

a_genrule_makes_the_dispatch_table() {
  cd "$checkout"
  expect_equal "$(packaged_bazel query 'kind("^genrule rule$", deps(//loader/abi:dispatch_table.h, 1))')" //loader/abi:generated
}

# The command is one declared program with its arguments, so it needs no tool of the host's.
the_genrule_runs_only_the_generator() {
  local command
  command=$(generated_attribute cmd)
  # shellcheck disable=SC2016
  expect_in "^$command" '^$(execpath //loader/codegen:generate) $(execpath registry.txt) '
  # shellcheck disable=SC2016
  expect_no_match '[;|&<>`]\|\$\$' <<<"$command"
  expect_equal "$(generated_attribute cmd_bat)" "$command"
  cd "$checkout"
  expect_equal "$(packaged_bazel aquery --output=jsonproto //loader/abi:generated |
    jq --raw-output '.actions[] | .mnemonic, .executionInfo[]?.key')" Genrule
}

# Any source file serves, since the command is not run.
a_cl_xml_selects_the_generator_that_reads_it() {
  cd "$checkout"
  expect_in "$(packaged_bazel aquery --//loader/abi:khronos_registry=//:LICENSE //loader/abi:generated)" \
    "codegen/generate_with_cl_xml loader/abi/registry.txt " "/loader/abi ./LICENSE"
}

# Bazel does not run under Wine, so this fills in the paths as Bazel does on Windows.
# shellcheck disable=SC2016
the_command_for_windows_hosts_gives_the_same_files() {
  local command file files
  mkdir tool abi out
  cp "$(built //tests/bazel:windows_generator)" tool/generate.exe
  cp "$checkout/loader/abi/registry.txt" abi
  command=$(generated_attribute cmd_bat)
  command=${command/'$(execpath //loader/codegen:generate)'/'tool\generate.exe'}
  command=${command/'$(execpath registry.txt)'/'abi\registry.txt'}
  echo "${command/'$(RULEDIR)'/out}" >genrule.bat
  start_wine "$PWD/wine"
  trap stop_wine EXIT
  wine cmd /c genrule.bat
  mapfile -t files < <(built //loader/abi:generated)
  expect_in "${files[*]}" dispatch_table.h
  for file in "${files[@]}"; do cmp "$file" "out/${file##*/}"; done
}

# actions_of EXPRESSION MNEMONIC: the target of each such action beneath the expression's targets.
actions_of() (
  cd "$checkout"
  packaged_bazel aquery --noinclude_artifacts --noinclude_commandline "mnemonic($2, deps($1))" | sed -n 's/^  Target: //p'
)

# If a setting leaks into a second configuration, Bazel builds the runtimes and tools again, which takes
# minutes.
the_release_builds_each_runtime_and_tool_once() {
  actions_of //:release ZigRuntime >runtimes
  expect_equal "$(wc -l <runtimes) $(sort -u runtimes | wc -l)" "9 9"
  actions_of //:release CppArchive | grep -E 'absl|codegen' >libraries
  expect_equal "$(sort libraries | uniq --repeated)" ""
}

the_default_platform_shares_the_linux_subjects_build() {
  expect_equal "$(actions_of '//:opencl + //tests:linux' CppLink | grep -c '//loader/api:libOpenCL.so.1$')" 1
}

# compiled_with_symbols EXPRESSION [FLAG...]: the top folder or repository of each target that gets -g.
compiled_with_symbols() (
  cd "$checkout"
  packaged_bazel aquery "${@:2}" --noinclude_artifacts "mnemonic(CppCompile, deps($1))" |
    awk '/^  Target: / { split($2, part, "[/:]"); top = part[1] part[3] } $1 == "-g" { print top }' | sort -u | xargs
)

# For any other code, debug information would only cost time.
only_shipped_code_has_debug_information() {
  expect_equal "$(compiled_with_symbols '//tests/trace:trace_linux + //tests/trace:trace_windows64')" "loader tools"
  # A consumer's build has no such feature.
  expect_equal "$(compiled_with_symbols //:cldoctor --features=-switchyard_symbols)" ""
}

every_test_outside_the_sandbox_protects_the_host() {
  local script outside='attr(tags, "[\[ ](no-sandbox|local)[],]", tests(//...)) + attr(local, 1, tests(//...))'
  cd "$checkout"
  expect_in "$(packaged_bazel query "$outside")" //tests/release:archives_test //tests/tools:system_linux
  expect_equal "$(packaged_bazel query "($outside) - attr(data, //tests:protect_host.sh, //...)")" ""
  for script in tests/bazel/*_test.sh; do grep -x 'source tests/bazel/common.sh' "$script"; done
}

# clang-cl accepts GNU extensions even in Microsoft's mode, so no build here would notice code that cl.exe
# refuses.
only_one_header_has_a_compilers_extensions() {
  local extensions='__(atomic|builtin|sync)_|__attribute__ *\(\(|gnu::|clang::|#pragma GCC|__asm|__(x86_64|i386|aarch64)__'
  cd "$checkout"
  expect_equal "$(grep -rlE --include='*.'{cc,h} --exclude='*_linux.cc' --exclude-dir={linux,posix} "^[^/]*($extensions)" loader testing tools)" \
    loader/base/compiler.h
}

# Other code asks what a system can do. The generator and the ABI follow the Khronos headers' own conditions.
only_the_os_layers_ask_which_system_it_is() {
  cd "$checkout"
  expect_equal "$(grep -rlE --include='*.'{cc,h} --exclude-dir={codegen,optional,os} '_WIN32|__(linux|APPLE|ANDROID|FreeBSD)__' loader tools | sort | xargs)" \
    "loader/base/compiler.h tools/cldoctor/system/conventions.h"
}

every_script_here_is_in_a_tier() {
  local script
  for script in "$checkout"/tests/bazel/*_test.sh; do grep -F "${script##*/}" "$checkout/tests/run_all.sh"; done
}

if [[ $1 == commit ]]; then
  check a_genrule_makes_the_dispatch_table
  check the_default_platform_shares_the_linux_subjects_build
  check only_shipped_code_has_debug_information
  check the_genrule_runs_only_the_generator
  check a_cl_xml_selects_the_generator_that_reads_it
  check every_test_outside_the_sandbox_protects_the_host
  check every_script_here_is_in_a_tier
  check only_one_header_has_a_compilers_extensions
  check only_the_os_layers_ask_which_system_it_is
else
  check the_release_builds_each_runtime_and_tool_once
  check the_command_for_windows_hosts_gives_the_same_files
fi
finish
