#!/usr/bin/env bash
# The cross toolchains, the Wine runner and the public rules, as the module in project/ uses them.
source tests/bazel/common.sh

copy_sources "$work/switchyard"
project=$work/switchyard/tests/bazel/project
cp examples/demo.c "$project/pocl"
mkdir "$work/old_headers"
cp -R /usr/include/CL "$work/old_headers"
cat >>"$project/MODULE.bazel" <<END
local = use_repo_rule("@bazel_tools//tools/build_defs/repo:local.bzl", "new_local_repository")
local(name = "pocl", path = "$packages/pocl7", build_file_content = """filegroup(
    name = "driver", srcs = ["lib/libpocl.so.2"], data = glob(["lib/**/*.so*", "share/pocl/**"]),
    visibility = ["//visibility:public"])""")
local(name = "old_headers", path = "$work/old_headers", build_file_content = """cc_library(
    name = "headers", hdrs = glob(["CL/*.h"]), includes = ["."], visibility = ["//visibility:public"])""")
END
{
  grep -v rules_shell "$cache/packaged.bazelrc"
  echo "common --noenable_workspace"
  echo "build --incompatible_strict_action_env --output_filter=^// --remote_download_all --test_output=errors --nocache_test_results"
  for name in linux_x86_64 windows_{x86_64,i686,aarch64}; do echo "build:$name --platforms=@switchyard//platforms:$name"; done
} >"$project/.bazelrc"

# The checks share one server.
bazel() (cd "$project" && run_bazel "--output_base=$work/output" "$@")
trap 'bazel clean --expunge 2>/dev/null; rm -rf "$work"' EXIT
bin=$project/bazel-bin

# expect_failure TEXT BAZEL_ARGUMENT...
expect_failure() {
  if bazel "${@:2}" &>output; then fail "this passed: bazel ${*:2}"; fi
  expect_in "$(<output)" "$1"
}

exports() { llvm-readobj-19 --coff-exports "$bin/libraries/$1.dll" | awk '/Name:/ { print $2 }' | xargs; }

wine_processes() { { grep -lsz "^WINEPREFIX=$work/" /proc/[0-9]*/environ || true; } | wc -l; }

# tests_pass PLATFORM TARGET...
tests_pass() { bazel test "--config=$1" "${@:2}"; }

arm64_programs_link() { bazel build --config=windows_aarch64 //windows:all //libraries:{dll_alone,dynamic_deps,with_import_library}_test; }

dlls_export_what_they_ask_for() {
  bazel build "--config=$1" //libraries:{by_def,export_all,export_none,marked,unmarked}.dll
  expect_equal "$(exports by_def)" "One Three"
  expect_equal "$(exports marked)" "One"
  expect_equal "$(exports unmarked)" "One Three Two"
  expect_equal "$(exports export_all)" "One Three Two"
  expect_equal "$(exports export_none)" ""
}

checking_features_find_faults() {
  expect_failure "does not depend on a module exporting" build "--config=$1" //features:layering_check
  expect_failure "unknown type name 'Undeclared'" build "--config=$1" --process_headers_in_dependencies //features:parse_headers
  bazel build "--config=$1" --process_headers_in_dependencies //features:inner
  expect_failure "-Werror,-Wunused-parameter" build "--config=$1" //features:treat_warnings_as_errors
  expect_failure "signed integer overflow" test "--config=$1" //features:ubsan
  expect_failure "assertions are on" test "--config=$1" //features:assertions_on
}

# unsupported_features_are_named PLATFORM FEATURE...
unsupported_features_are_named() {
  local feature
  for feature in asan tsan msan coverage fdo_instrument thin_lto supports_dynamic_linker "${@:2}"; do
    expect_failure "do not support the feature $feature: " build "--config=$1" "--features=$feature" //features:empty
  done
}

windows_features_give_their_files() {
  bazel build --config=windows_x86_64 --features={generate_linkmap,generate_pdb_file} --output_groups=+linkmap,+pdb_file //features:empty
  expect_in "$(<"$bin/features/empty.exe.map")" mainCRTStartup
  expect_in "$(llvm-pdbutil-19 dump --files "$bin/features/empty.pdb")" empty.c
  bazel build --config=windows_x86_64 --strip=never //features:empty
  expect_in "$(llvm-nm-19 "$bin/features/empty.exe")" " T main"
  expect_failure "--fission-is-not-supported" build --config=windows_x86_64 -c dbg --fission=yes //features:empty
  expect_failure "--version-script=x is not supported for Windows" build --config=windows_x86_64 --linkopt=-Wl,--version-script=x //features:empty
  expect_failure "cannot find the library -lnone" build --config=windows_x86_64 --linkopt=-lnone //features:empty
}

linux_features_give_their_files() {
  bazel build --config=linux_x86_64 --features=generate_linkmap --output_groups=+linkmap --strip=never --linkopt=-Wl,-z,lazy //features:empty
  expect_in "$(<"$bin/features/empty.map")" _start
  expect_in "$(nm "$bin/features/empty")" " main"
  expect_no_match NOW <(readelf --dynamic "$bin/features/empty")
  bazel build --config=linux_x86_64 -c dbg --fission=yes //features:empty
  grep --quiet argc "$bin/features/_objs/empty/empty.dwo"
  expect_failure "have no dwp program" build --config=linux_x86_64 -c dbg --fission=yes //features:empty.dwp
  bazel build --config=linux_x86_64 --features=set_soname //libraries:shared_words
  expect_in "$(readelf --dynamic "$bin/libraries/libshared_words.so")" SONAME
  bazel build --config=linux_x86_64 --force_pic --features=supports_pic //features:empty
  expect_in "$(readelf --file-header "$bin/features/empty")" Position-Independent
}

an_own_platform_gets_zig_and_the_host_does_not() {
  bazel build --platforms=//:own_aarch64 //opencl:static_test
  expect_in "$(qemu-aarch64 -L /usr/aarch64-linux-gnu "$bin/opencl/static_test")" Switchyard
  bazel build //features:empty
  expect_no_match clang <(readelf --string-dump=.comment "$bin/features/empty")
}

wine_reports_failures() {
  expect_failure "This test fails." test --config=windows_x86_64 //wine:fails
  expect_failure FAILED test --config=windows_x86_64 //wine:crashes
  expect_failure FAILED test --config=windows_x86_64 //wine:exits_by_linux
  expect_failure "no-such-wine was not found" test --config=windows_x86_64 --test_env=WINE=no-such-wine //wine:has_its_files
  expect_failure "is for Windows on ARM64" test --config=windows_aarch64 //wine:has_its_files
}

# These tests run outside the sandbox. The sandbox would itself end every process and hide the user's prefix,
# so the check could not fail there.
wine_leaves_nothing_behind() {
  local unsandboxed=(test --config=windows_x86_64 --strategy=TestRunner=local "--test_env=WINEPREFIX=$PWD/users_prefix")
  mkdir users_prefix
  bazel "${unsandboxed[@]}" //wine:{leaves_a_child,starts_clean,starts_clean_too}
  expect_equal "$(wine_processes)" 0
  expect_failure TIMEOUT "${unsandboxed[@]}" --test_timeout=30 //wine:hangs
  expect_equal "$(wine_processes)" 0
  expect_equal "$(ls -A users_prefix)" ""
}

run_under_wine_uses_our_dll() {
  expect_in "$(bazel test --config=windows_x86_64 --run_under=wine --test_output=all //wine:our_loader_test)" "Loader: Switchyard" PASSED
  expect_failure "This test fails." test --config=windows_x86_64 --run_under=wine //wine:fails
}

bazel_run_uses_our_dll_and_a_random_canary() {
  local run=(run --config=windows_x86_64 --run_under=@switchyard//:wine)
  export XDG_CACHE_HOME=$PWD/cache
  trap 'WINEPREFIX=$XDG_CACHE_HOME/switchyard/wine wineserver --wait' EXIT
  expect_in "$(bazel "${run[@]}" //wine:our_loader)" "Loader: Switchyard"
  [[ $(bazel "${run[@]}" //windows:canary) != "$(bazel "${run[@]}" //windows:canary)" ]] || fail "the canary is fixed"
  bazel "${run[@]}" //wine:has_its_files
}

# The sandbox shows the folder `machine` as /etc/OpenCL.
opencl_tests_see_nothing_of_the_machine() {
  local on_machine=--sandbox_add_mount_pair=$PWD/machine:/etc/OpenCL
  mkdir -p machine/vendors machine/layers
  bazel test "$on_machine" //opencl:all //opencl:on_the_machine

  gcc -shared -xc -o machine/crash.so - <<<'__attribute__((constructor)) void Crash(void) { __builtin_trap(); }'
  echo /etc/OpenCL/crash.so | tee machine/vendors/crash.icd >machine/layers/crash.lay
  printf '%s\n' 'OCL_ICD_DRIVERS_DISABLE = *' 'OCL_ICD_DEVICES = accelerator' >machine/switchyard.conf
  bazel test --test_env=OCL_ICD_{DRIVERS_SELECT=none,FILENAMES=/etc/OpenCL/crash.so} "$on_machine" \
    //opencl:{default,no_driver,order,settings,settings_file,layer}_test
  expect_failure FAILED test "$on_machine" //opencl:on_the_machine
}

a_real_kernel_runs_on_a_driver_brought_as_data() {
  mkdir empty
  expect_in "$(bazel test "--sandbox_add_mount_pair=$PWD/empty:/etc/OpenCL" --test_output=all //pocl:kernel_test)" \
    "PoCL 7.1" "all 1024 sums are right"
}

mistakes_are_named() {
  expect_failure "OCL_ICD_DEVICE, which is not one of the loader's settings" test //opencl:bad_setting
  expect_failure "attribute drivers: @@//opencl:only_cpu.conf must give one shared library" build //opencl:bad_driver
  expect_failure "devices[0].global_memory is no attribute" build //opencl:bad_description
}

# Debian's headers, of February 2023, lack much that the loader's own code uses.
older_headers_are_for_the_consumer_alone() {
  local flag=--@switchyard//:opencl_headers=@old_headers//:headers
  # After a hit in the disk cache, Bazel would keep the list of included headers only in memory.
  bazel test "$flag" --noexperimental_inmemory_dotd_files //opencl:{default,static}_test
  expect_in "$(<"$bin/opencl/_objs/static_test/our_loader.pic.d")" old_headers/CL/cl.h
}

check tests_pass windows_x86_64 //{features,libraries,opencl,windows,wine}:all
check tests_pass windows_i686 //{libraries,windows}:all
check tests_pass linux_x86_64 //features:all //libraries:dynamic_deps_test
check arm64_programs_link
for platform in windows_{x86_64,i686,aarch64}; do check dlls_export_what_they_ask_for "$platform"; done
for platform in {linux,windows}_x86_64; do check checking_features_find_faults "$platform"; done
check unsupported_features_are_named linux_x86_64 fully_static_link
check unsupported_features_are_named windows_x86_64 static_link_msvcrt
check windows_features_give_their_files
check linux_features_give_their_files
check an_own_platform_gets_zig_and_the_host_does_not
check wine_reports_failures
check wine_leaves_nothing_behind
check run_under_wine_uses_our_dll
check bazel_run_uses_our_dll_and_a_random_canary
check opencl_tests_see_nothing_of_the_machine
check a_real_kernel_runs_on_a_driver_brought_as_data
check mistakes_are_named
check older_headers_are_for_the_consumer_alone
finish
