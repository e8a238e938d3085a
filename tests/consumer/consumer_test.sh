#!/usr/bin/env bash
# Another project depends on Switchyard. It runs its own Bazel, so tests/run_all.sh starts it.
source third_party/packaged/install.sh
source release/copy_sources.sh
source tests/check.sh
source tests/fixture/wine.sh
checkout=$PWD
mock=$checkout/bazel-bin/tests/windows64/driver.dll
work=$(mktemp -d)

copy_sources "$work/switchyard"
tar -czf "$work/switchyard.tar.gz" -C "$work" switchyard
git -C "$work/switchyard" init --quiet
git -C "$work/switchyard" add --all
git -C "$work/switchyard" -c user.name=test -c user.email=test@example.invalid commit --quiet --message=snapshot
commit=$(git -C "$work/switchyard" rev-parse HEAD)

# declare_dependency bzlmod|workspace git|archive: prints the lines that docs/bazel.md gives.
declare_dependency() {
  local git="remote = 'file://$work/switchyard', commit = '$commit'"
  local archive="urls = ['file://$work/switchyard.tar.gz'], strip_prefix = 'switchyard'"
  case $1:$2 in
    bzlmod:git) echo "git_override(module_name = 'switchyard', $git)" ;;
    bzlmod:archive) echo "archive_override(module_name = 'switchyard', $archive)" ;;
    workspace:git)
      echo "load('@bazel_tools//tools/build_defs/repo:git.bzl', 'git_repository')"
      echo "git_repository(name = 'switchyard', $git)"
      ;;
    workspace:archive)
      echo "load('@bazel_tools//tools/build_defs/repo:http.bzl', 'http_archive')"
      echo "http_archive(name = 'switchyard', $archive)"
      ;;
  esac
  if [[ $1 == bzlmod ]]; then
    echo "bazel_dep(name = 'switchyard')"
    echo "bazel_dep(name = 'rules_cc', version = '0.1.1')"
  else
    echo "load('@switchyard//third_party:workspace.bzl', 'switchyard_dependencies')"
    echo "switchyard_dependencies()"
  fi
}

bazel() { run_bazel "--output_base=$work/output" "$@"; }

consumer() {
  local file=MODULE.bazel mode=--noenable_workspace
  [[ $1 == bzlmod ]] || file=WORKSPACE mode=--config=workspace
  declare_dependency "$1" "$2" >$file
  cp "$checkout"/{examples/demo.c,tests/release/list.c} .
  cp "$checkout/tests/consumer/consumer.BUILD" BUILD.bazel
  # The packaged dependencies, less googletest, which a consumer must not need.
  grep -v googletest "$cache/packaged.bazelrc" >.bazelrc
  echo "common $mode" >>.bazelrc
  # Even a file: URL counts as a download.
  [[ $2 == git ]] || echo "common --noexperimental_repository_disable_download" >>.bazelrc
  trap 'bazel clean --expunge' EXIT

  export OCL_ICD_VENDORS=pocl.icd
  expect_in "$(bazel run //:demo)" "Loader:   Switchyard" "Library:  $work/output/" "all 1024 sums are right"
  bazel test --test_env=OCL_ICD_VENDORS --nocache_test_results //:demo
  expect_equal "$(bazel run //:list_opencl_static)" "Switchyard: Portable Computing Language"
  bazel build //:list_opencl_optional @switchyard//:cldoctor
  # So far it has asked for none of our toolchains or test dependencies.
  expect_in "$(ls "$work/output/external")" switchyard_opencl_headers
  if find "$work/output/external" -maxdepth 1 | grep -E 'switchyard_(zig|mingw|gcc|clang)|googletest'; then fail "these were fetched"; fi

  echo "register_toolchains('@switchyard//toolchains:all')" >>$file
  bazel build --platforms=@switchyard//platforms:windows_x86_64 //:list_opencl
  mkdir -p windows/OpenCL/vendors
  cp bazel-bin/{list_opencl.exe,OpenCL.dll} "$mock" windows
  echo ../../driver.dll >windows/OpenCL/vendors/mock.icd
  expect_equal "$(wine windows/list_opencl.exe)" "Switchyard: mock"
}

start_wine "$work/wine"
trap 'stop_wine; rm -rf "$work"' EXIT
for system in bzlmod workspace; do
  for origin in git archive; do check consumer $system $origin; done
done
finish
