#!/usr/bin/env bash
# A project whose toolchain is Bazel's own for Microsoft's compilers. Here clang-cl is the compiler,
# and the programs run under Wine.
source tests/bazel/common.sh
source tests/fixture/wine.sh
source tests/msvc/tools.sh

copy_sources "$work/switchyard"
project=$work/switchyard/tests/bazel/msvc_project
install_msvc_tools "$work/tools" x86_64 "$(built //tests/msvc:sdk_x86_64)" "$packages/zig"
mkdir "$project/toolchain"
sed "s|@TOOLS@|$work/tools/bin|" tests/bazel/msvc_toolchain.BUILD >"$project/toolchain/BUILD.bazel"
{
  grep -vE 'googletest|rules_shell' "$cache/packaged.bazelrc"
  # Our generator is private, and one check builds it.
  echo "common --noenable_workspace --nocheck_visibility"
  echo "build --incompatible_strict_action_env --platforms=//toolchain:windows --extra_toolchains=//toolchain:clang-cl"
  echo "build '--sandbox_add_mount_pair=$work/tools'"
} >"$project/.bazelrc"

# The checks share one server.
bazel() (cd "$project" && run_bazel "--output_base=$work/output" "$@")
trap 'bazel clean --expunge 2>/dev/null; stop_wine; rm -rf "$work"' EXIT
start_wine "$work/wine"
bin=$project/bazel-bin

every_library_runs() {
  local library
  bazel build //:opencl{,_optional,_private,_static}_test @switchyard//:opencl{,_optional,_static}
  ls "$bin"/external/switchyard*/{static_archive/OpenCL_static.lib,optional_archive/OpenCL_optional.lib}
  mkdir -p OpenCL/vendors
  cp "$(built //tests:windows64_mocks | grep /driver.dll)" OpenCL/vendors
  echo ./driver.dll >OpenCL/vendors/driver.icd
  echo name=one >OpenCL/vendors/driver.dll.script
  cp "$bin"/*_test.exe .
  for library in opencl_private opencl_static; do expect_equal "$(wine ${library}_test.exe)" "Switchyard: 1"; done
  cp "$bin/OpenCL.dll" .
  for library in opencl opencl_optional; do expect_equal "$(wine ${library}_test.exe)" "Switchyard: 1"; done
  ls "$work/output/external" >fetched
  expect_no_match switchyard_zig fetched
}

# On a Windows machine the project's own compiler builds these two programs, and Bazel runs them.
the_generator_gives_the_same_files() {
  local file files
  (cd "$checkout" && install_cxx_library "$work/tools" "$packages/zig")
  bazel build --linkopt=c++.lib --cxxopt=/Zc:threadSafeInit- @switchyard//loader/codegen:{generate,write_import_library}
  cp "$bin"/external/switchyard*/loader/codegen/{generate,write_import_library}.exe "$checkout/loader/abi/registry.txt" .
  mkdir out
  wine generate.exe registry.txt "$(sed -n 's/^DLL_REVISION = //p' "$checkout/version.bzl")" out
  mapfile -t files < <(built //loader/abi:generated)
  expect_in "${files[*]}" dispatch_table.h
  for file in "${files[@]}"; do cmp "$file" "out/${file##*/}"; done
  wine write_import_library.exe x86_64 out/OpenCL.def OpenCL.lib
  cmp OpenCL.lib "$(built //tests:windows64_product | grep /OpenCL.lib)"
}

# commands BAZEL_FLAG...: the command lines that build the libraries for Windows.
commands() {
  bazel aquery "$@" --features=-compiler_param_file --output=jsonproto \
    'mnemonic("Cpp.*|StaticArchive", deps(//:all + @switchyard//tools/trace:switchyard_trace + @switchyard//tools/check:switchyard_check))' |
    jq --raw-output '.actions[].arguments | select(.[0] | contains("/tools/bin/")) | .[1:][]'
}

# cl.exe would ignore most of these with a warning, and clang-cl takes some of them.
cl_gets_none_of_gccs_flags() {
  commands --extra_toolchains=//toolchain:msvc-cl "$@" >arguments
  grep -x /std:c++20 arguments
  grep '^/DEF:.*/OpenCL.def$' arguments
  expect_no_match -vE '^[^-]|^-([DU]|w$)' arguments
}

check every_library_runs
check the_generator_gives_the_same_files
check cl_gets_none_of_gccs_flags
check cl_gets_none_of_gccs_flags --compilation_mode=dbg
check cl_gets_none_of_gccs_flags --@switchyard//loader:warnings_are_errors
finish
