#!/usr/bin/env bash
# consumer_test.sh commit|full: other projects depend on Switchyard.
source tests/bazel/common.sh
version=$(sed -n 's/^VERSION = "\(.*\)"/\1/p' version.bzl)
export OCL_ICD_VENDORS=pocl.icd

copy_sources "$work/switchyard"
git -C "$work/switchyard" init --quiet
git -C "$work/switchyard" add --all
git -C "$work/switchyard" -c user.name=test -c user.email=test@example.invalid commit --quiet --message=snapshot
commit=$(git -C "$work/switchyard" rev-parse HEAD)

# declare_dependency bzlmod|workspace git|archive: prints the lines that docs/bazel.md gives.
declare_dependency() {
  local origin
  case $2 in
    git) origin="remote = 'file://$work/switchyard', commit = '$commit'" ;;
    archive) origin="urls = ['file://$archive'], strip_prefix = 'switchyard-$version-source'" ;;
  esac
  case $1:$2 in
    bzlmod:git) echo "git_override(module_name = 'switchyard', $origin)" ;;
    bzlmod:archive) echo "archive_override(module_name = 'switchyard', $origin)" ;;
    workspace:git)
      echo "load('@bazel_tools//tools/build_defs/repo:git.bzl', 'git_repository')"
      echo "git_repository(name = 'switchyard', $origin)"
      ;;
    workspace:archive)
      echo "load('@bazel_tools//tools/build_defs/repo:http.bzl', 'http_archive')"
      echo "http_archive(name = 'switchyard', $origin)"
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

# make_consumer bzlmod|workspace git|archive: sets $root_file.
make_consumer() {
  local mode=--noenable_workspace
  root_file=MODULE.bazel
  [[ $1 == bzlmod ]] || root_file=WORKSPACE mode=--config=workspace
  declare_dependency "$1" "$2" >$root_file
  cp "$checkout"/{examples/demo.c,tests/bazel/app.cc,tests/release/list.c} .
  cp "$checkout/tests/bazel/consumer.BUILD" BUILD.bazel
  use_packages
  echo "common $mode" >>.bazelrc
  # Even a file: URL counts as a download.
  [[ $2 == git ]] || echo "common --noexperimental_repository_disable_download" >>.bazelrc
}

every_library_runs() {
  local library
  bazel build //:all
  expect_in "$(bazel-bin/demo)" "Loader:   Switchyard" "Library:  $work/output/" "all 1024 sums are right"
  for library in opencl opencl_private opencl_static; do
    expect_equal "$(quietly "bazel-bin/list_$library")" "Switchyard: Portable Computing Language"
    expect_equal "$(quietly "bazel-bin/app_$library" | xargs)" "Loader: Switchyard Squares: 1 4 9 16"
  done
  expect_equal "$(LD_LIBRARY_PATH=$(echo bazel-bin/external/switchyard*/loader/api) bazel-bin/app_opencl_optional | xargs)" \
    "Loader: Switchyard Squares: 1 4 9 16"
}

cldoctor_runs() { expect_in "$(bazel run @switchyard//:cldoctor -- --quick)" "OpenCL has 1 usable device"; }

with_gcc_and_strict_warnings() {
  make_consumer "$1" "$2"
  echo "build --copt=-Wall --copt=-Wextra --copt=-Wconversion --copt=-Wshadow --copt=-Werror" >>.bazelrc
  # The cross toolchains are registered, but a build for the host must not use them.
  echo "register_toolchains('@switchyard//toolchains:all')" >>$root_file

  every_library_runs
  bazel test --test_env=OCL_ICD_VENDORS --nocache_test_results //:demo
  expect_equal "$(nm -D --defined-only bazel-bin/libplug_in.so | awk '$3 !~ /^_(end|edata|_bss_start)$/ { print $3 }')" List
  expect_equal "$(python3 -c 'import ctypes; ctypes.CDLL("bazel-bin/libplug_in.so").List()')" \
    "Switchyard: Portable Computing Language"
  expect_not_fetched 'switchyard_(zig|mingw|gcc|clang|pugixml|libarchive|zlib|sources|fmt|json)|googletest'
  # cldoctor takes a minute to build, so only one of the four consumers builds it.
  [[ $1:$2 != workspace:archive ]] || cldoctor_runs

  # Only query the Windows build, since its runtimes take minutes to build. example_test.sh really builds it.
  bazel aquery --platforms=@switchyard//platforms:windows_x86_64 --include_artifacts=false //:list_opencl >actions
  grep mingw_ld actions
}

with_clang_sanitizers_and_layering_check() {
  make_consumer bzlmod git
  cat >>.bazelrc <<'END'
common --repo_env=CC=clang-19
build --features=layering_check --host_features=layering_check
build --copt=-fsanitize=address,undefined --copt=-fno-sanitize-recover=all
build --linkopt=-fsanitize=address,undefined --linkopt=-fsanitize-link-c++-runtime
END
  # PoCL leaks.
  export ASAN_OPTIONS=detect_leaks=0
  every_library_runs
  cldoctor_runs
  expect_in "$(nm -D bazel-bin/external/switchyard*/loader/api/libOpenCL.so.1)" "U __asan_" "U __ubsan_"

  echo "cc_binary(name = 'undeclared', srcs = ['list.c'], deps = [':app'])" >>BUILD.bazel
  if bazel build //:undeclared 2>errors; then fail "layering_check is not in force"; fi
  grep 'does not depend on a module' errors
}

the_source_archive_is_the_checkout() {
  local file
  tar -xf "$archive" --strip-components=1
  git -C "$checkout" ls-files >../tracked
  while read -r file; do
    [[ -e $checkout/$file ]] || continue
    cmp "$checkout/$file" "$file" || fail "release/source_listing.bzl leaves out $file"
    [[ ! -x $checkout/$file || -x $file ]] || fail "$file is no longer executable"
  done <../tracked
  rm ../tracked
}

the_registry_entry_names_this_release() {
  expect_in "$(sed -n '/^module(/,/^)/p' "$checkout/MODULE.bazel")" "version = \"$version\""
  expect_equal "$(jq -r '.strip_prefix + ".tar.gz", (.url | sub(".*/"; ""))' "$checkout/.bcr/source.template.json" |
    sed "s/{VERSION}/$version/" | uniq)" "${archive##*/}"
}

if [[ $1 == commit ]]; then
  check with_gcc_and_strict_warnings bzlmod git
else
  archive=$(built //release:source 2>"$work/log") || { cat "$work/log" && exit 1; }
  check the_source_archive_is_the_checkout
  check the_registry_entry_names_this_release
  check with_gcc_and_strict_warnings bzlmod archive
  for origin in git archive; do check with_gcc_and_strict_warnings workspace $origin; done
  check with_clang_sanitizers_and_layering_check
fi
finish
