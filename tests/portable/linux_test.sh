#!/usr/bin/env bash
# linux_test.sh gcc|clang|posix: the portable source as a project of its own, on Linux.
source tests/portable/common.sh
library=$tree/libOpenCL.so.1

# With -z defs, the link fails if the loader needs the C++ runtime. Some compilers drop unused
# libraries by default, which would hide one on the command line.
builds_with() {
  build_tree "-DCMAKE_C_COMPILER=$1" "-DCMAKE_CXX_COMPILER=$2" -DCMAKE_SHARED_LINKER_FLAGS=-Wl,-z,defs,--no-as-needed "${@:3}"
}

# shellcheck disable=SC2016
exports_only_opencl() {
  diff <(expected_exports '{ print $1 "@@" $2 }') <(nm -D --defined-only "$library" | awk '$2 != "A" { print $3 }' | sort)
  expect_in "$(readelf -dlW "$library")" 'soname: [libOpenCL.so.1]' BIND_NOW GNU_RELRO
}

needs_only_libc() { expect_equal "$(needed_by "$library")" libc.so.6; }

# serves SOURCE FIND LINK
serves() {
  install_tree
  use_linux_mocks
  build_list "$@"
  expect_in "$(LD_LIBRARY_PATH=$prefix/lib build/list)" ": one two"
}

# serves_pkg_config LIBDIR INCLUDEDIR [OPTION]
serves_pkg_config() {
  local flags
  install_tree
  use_linux_mocks
  export PKG_CONFIG_LIBDIR=$prefix/$1/pkgconfig
  read -ra flags < <(pkg-config --cflags --libs "${@:3}" OpenCL)
  gcc "$here/list.c" "${flags[@]}"
  expect_equal "$(LD_LIBRARY_PATH=$prefix/$1 ./a.out)" "Switchyard: one two"
  expect_equal "$(realpath "$(pkg-config --variable=includedir OpenCL-Headers)")" "$(realpath "$prefix/$2")"
  test -s "$prefix/$2/CL/opencl.hpp"
}

# As Debian's and Nix's packages do: a deeper folder for libraries, and absolute names.
follows_gnu_install_dirs() {
  build_tree -DCMAKE_INSTALL_LIBDIR=lib/x86_64-linux-gnu -DCMAKE_INSTALL_INCLUDEDIR=include/khronos \
    -DCMAKE_INSTALL_DATADIR=lib/x86_64-linux-gnu
  serves_pkg_config lib/x86_64-linux-gnu include/khronos
  build_list list.cc OpenCL,CONFIG 'OpenCL::HeadersCpp;OpenCL::OpenCL'
  expect_in "$(build/list)" ": one two"

  build_tree "-DCMAKE_INSTALL_PREFIX=$PWD/absolute" "-DCMAKE_INSTALL_LIBDIR=$PWD/absolute/lib" \
    "-DCMAKE_INSTALL_INCLUDEDIR=$PWD/elsewhere" -DCMAKE_INSTALL_DATADIR=share
  cmake --install "$tree"
  prefix=$PWD/absolute build_list list.c OpenCLICDLoader OpenCL::OpenCL
  grep -F /elsewhere/CL/cl.h build/CMakeFiles/list.dir/list.c.o.d
}

installs_no_shared_library_if_told() {
  build_tree -DOPENCL_ICD_LOADER_BUILD_SHARED_LIBS=OFF -DCMAKE_INSTALL_LIBDIR=lib -DCMAKE_INSTALL_INCLUDEDIR=include
  serves_pkg_config lib include --static
  expect_equal "$(find moved -name '*.so*')" ""
  build_list list.c OpenCLICDLoader OpenCL::OpenCL
  expect_equal "$(build/list) $(needed_by build/list)" "Switchyard: one two libc.so.6"
}

# The tree was built with these three places.
places="$TEST_TMPDIR/the places"
reads_the_chosen_places() {
  install_tree
  build_list list.c OpenCLICDLoader OpenCL::OpenCL
  install_mocks "$places/vendors" "$tests/linux/libdriver.so"
  expect_equal "$(env -i build/list)" "Switchyard: one two"
  mkdir "$places/layers"
  cp "$tests/linux/liblayer.so" "$places/layers"
  echo ./liblayer.so >"$places/layers/layer.lay"
  printf '%s\n' name=layer talk >"$places/layers/liblayer.so.script"
  expect_in "$(env -i build/list)" "layer: new init"
  rm -r "$places/layers"
  echo 'OCL_ICD_DRIVERS_DISABLE = one.*' >"$places/settings"
  expect_equal "$(env -i build/list)" "Switchyard: two"
}

has_no_guard() {
  expect_in "$(readelf -h "$library" | tr -s ' ')" $'Entry point address: 0x0\n'
  nm -D --undefined-only "$library" | expect_no_match -wE 'dlinfo|secure_getenv|clone'
}

refuses_a_relative_place() {
  if cmake -S "$sources" -B build -DSWITCHYARD_VENDORS_DIR=vendors 2>errors; then fail "it was accepted"; fi
  expect_in "$(<errors)" "SWITCHYARD_VENDORS_DIR must be an absolute path"
}

case $1 in
  gcc) check builds_with gcc g++ -DCMAKE_BUILD_TYPE=Release ;;
  clang) check builds_with clang-19 clang++-19 ;;
  posix)
    check builds_with gcc g++ -DSWITCHYARD_PLAIN_POSIX=ON "-DSWITCHYARD_VENDORS_DIR=$places/vendors" \
      "-DSWITCHYARD_LAYERS_DIR=$places/layers" "-DSWITCHYARD_SETTINGS_FILE=$places/settings"
    ;;
esac
check exports_only_opencl
check needs_only_libc
for target in OpenCL Static Optional; do check serves list.c OpenCLICDLoader,3.0 "OpenCL::$target"; done

case $1 in
  gcc)
    check_behaviour linux native libOpenCL.so.1
    check serves list.c OpenCL,3.0 OpenCL::OpenCL
    check serves list.cc 'OpenCLHeaders;OpenCLHeadersCpp;OpenCLICDLoader' 'OpenCL::HeadersCpp;OpenCL::Static'
    check serves_pkg_config lib include
    check follows_gnu_install_dirs
    check installs_no_shared_library_if_told
    ;;
  clang)
    check_behaviour linux native libOpenCL.so.1
    source tests/bench/callgrind.sh
    check calls_as_fast_as_the_release icd1 arg 1
    check calls_as_fast_as_the_release icd1 enqueue 1
    check calls_as_fast_as_the_release icd2 arg 2
    ;;
  posix)
    # The excluded case expects the default search folders, and this tree was built with other folders.
    GTEST_FILTER=-DefaultPlaces.TheSystemsAreSearchedLast check_behaviour linux posix libOpenCL.so.1
    check has_no_guard
    check reads_the_chosen_places
    check refuses_a_relative_place
    ;;
esac
finish
