#!/usr/bin/env bash
# examples/windows_app, from the release's source archive.
source tests/bazel/common.sh
archive=$(built //release:source 2>"$work/log") || { cat "$work/log" && exit 1; }

# enter_example FOLDER: unpacks the archive there, for a machine with no compiler.
enter_example() {
  mkdir -p "$1"
  tar -xf "$archive" --strip-components=1 --directory="$1"
  cd "$1/examples/windows_app"
  use_packages
  {
    echo "common --noenable_workspace --repo_env=CC=no-such-compiler"
    # Hide the host's compilers. ld stays visible, because PoCL runs it.
    type -aP gcc g++ cc as ar llvm-dlltool-19 | sed 's/^/build --sandbox_block_path=/'
    echo "build --test_output=errors --nocache_test_results"
  } >>.bazelrc
  # conda-forge's Bazel would look for its zipper on PATH, which is part of every cache key.
  ln -s "$packages/bazel/bin/zipper" .
  sed -i 's|@bazel_tools//tools/zip:zipper|zipper|' BUILD.bazel
}

the_example_builds_runs_and_passes_its_tests() {
  enter_example .
  bazel test --config=windows //... | tee summary
  expect_in "$(<summary)" "3 tests pass"
  expect_in "$(<bazel-testlogs/kernel_test/test.log)" "Worker: pthread"
  expect_not_fetched 'local_config_cc(\.|$)|pugixml'

  expect_equal "$(unzip -Z1 bazel-bin/app.zip | xargs)" "app.exe squares.dll OpenCL.dll"
  expect_equal "$(llvm-readobj-19 --coff-exports bazel-bin/squares.dll | grep Name: | xargs)" "Name: Square"
  expect_in "$(llvm-readobj-19 --coff-imports --coff-resources bazel-bin/app.exe)" squares.dll GROUP_ICON MANIFEST

  export XDG_CACHE_HOME=$PWD/cache
  expect_equal "$(bazel run --config=windows //:app | tr -d '\r' | xargs)" "Loader: Switchyard Worker: plain C++ Squares: 1 4 9 16"
  WINEPREFIX=$XDG_CACHE_HOME/switchyard/wine wineserver --wait
}

# build_on_date FOLDER DATE: leaves the checksums in FOLDER.sums. Compilers and linkers see that date.
# The toolchain's own parts may come from the cache: `./dev reproduce` builds those twice.
build_on_date() (
  local sums=$PWD/${1%%/*}.sums mode
  work=$PWD/$1
  enter_example "$work/source"
  for mode in fastbuild dbg; do
    bazel build --config=windows -c $mode --output_groups=+pdb_file,+interface_library //:app_zip //:app //:squares \
      "--action_env=LD_PRELOAD=$(echo /usr/lib/*/faketime/libfaketime.so.1)" "--action_env=FAKETIME=$2" \
      --action_env=NO_FAKE_STAT=1 "--action_env=FOLDER=$work" '--modify_execution_info=Resource.*=+no-cache'
    sha256sum bazel-bin/{app.exe,squares.dll,squares.if.lib,app.zip} >>"$sums"
  done
  sha256sum bazel-bin/{app,squares}.pdb >>"$sums"
)

two_folders_and_dates_give_the_same_bytes() {
  build_on_date first "2031-03-04 05:06:07"
  build_on_date second/deeper "2035-11-12 13:14:15"
  diff first.sums second.sums
}

check the_example_builds_runs_and_passes_its_tests
check two_folders_and_dates_give_the_same_bytes
finish
