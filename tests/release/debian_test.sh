#!/usr/bin/env bash
# The Debian packages. Nothing here installs anything on this machine.
export LC_ALL=C
source tests/check.sh
source tests/release/common.sh
packages=$release/debian

lintian_finds_nothing() {
  HOME=$PWD lintian --allow-root --display-info --fail-on error,warning "$packages"/*_"$1".deb >findings 2>&1 || fail "$(<findings)"
  expect_no_match -E '^[EW]:|unused-override|mismatched-override' findings
}

# removed_by PACKAGE...: what apt would remove from a system whose packages depend on ocl-icd's in
# each way that Debian's do.
removed_by() {
  mkdir -p lists/partial
  cp "$here/with_ocl_icd.status" status
  apt-get --simulate --no-install-recommends "-oDir::State::status=$PWD/status" "-oDir::State::Lists=$PWD/lists" \
    "-oDir::Cache=$PWD" -oDir::Etc::SourceList=/dev/null -oDir::Etc::SourceParts=/dev/null \
    -oAPT::Architecture=amd64 -oAPT::Architectures=amd64,i386 install "$@" >plan
  awk '$1 == "Remv" { print $2 }' plan | sort | xargs
}

# The first command of the manual's page, on a system that has 32-bit programs.
only_ocl_icd_is_removed() {
  local command
  unpack_all
  command=$(awk '/^```/ { ++fences; next } fences == 1' unpacked/usr/share/doc/switchyard/docs/installing.md)
  ln -s "$packages"/*.deb .
  # shellcheck disable=SC2317
  dpkg() { echo i386; }
  expect_equal "$(eval "${command/sudo apt install/removed_by}")" \
    "ocl-icd-libopencl1 ocl-icd-libopencl1:i386 ocl-icd-opencl-dev"
}

what_several_architectures_share_is_the_same() {
  local architecture package
  for architecture in amd64 arm64 i386; do
    for package in switchyard switchyard-dev; do
      expect_equal "$(dpkg-deb --field "$packages/$package"_*_$architecture.deb Multi-Arch)" same
      dpkg-deb --extract "$packages/$package"_*_$architecture.deb $architecture
    done
  done
  diff --recursive amd64/usr/share i386/usr/share
  diff --recursive amd64/usr/share arm64/usr/share
  expect_equal "$(basename --multiple {amd64,arm64,i386}/usr/lib/* | xargs)" \
    "x86_64-linux-gnu aarch64-linux-gnu i386-linux-gnu"
}

unpack_all() {
  local package
  for package in "$packages"/*_amd64.deb; do dpkg-deb --extract "$package" unpacked; done
  lib=$PWD/unpacked/usr/lib/x86_64-linux-gnu
}

# dependencies_of SOURCE: what dpkg-shlibdeps asks for a program in C, apart from the C library.
dependencies_of() {
  gcc "$1" -L debian/switchyard/usr/lib/x86_64-linux-gnu -l:libOpenCL.so.1 -o program
  dpkg-shlibdeps -O -Sdebian/switchyard -xlibc6 program | sed 's/^shlibs:Depends=//'
}

a_program_depends_on_a_loader_that_has_its_functions() {
  mkdir debian
  dpkg-deb --raw-extract "$packages"/switchyard_*_amd64.deb debian/switchyard
  printf 'Source: program\n\nPackage: program\nArchitecture: any\n' >debian/control
  expect_equal "$(awk '/^ cl/ { print $1 }' debian/switchyard/DEBIAN/symbols | sort)" \
    "$(nm -D --defined-only debian/switchyard/usr/lib/*/libOpenCL.so.1 | awk '$3 ~ /^cl/ { print $3 }' | sed s/@@/@/ | sort)"

  expect_equal "$(dependencies_of "$here/list.c")" "ocl-icd-libopencl1 | libopencl1"
  echo 'int clCreateBufferWithProperties(void); int main(void) { return clCreateBufferWithProperties(); }' >opencl_3_0.c
  expect_in "$(dependencies_of opencl_3_0.c)" "ocl-icd-libopencl1 (>= 2.2.13) | libopencl-3.0-1"

  # ocl-icd lacks this function of OpenCL 3.1, so apt refuses the program unless it may install Switchyard.
  mkdir -p newest/DEBIAN
  printf 'Package: newest\nVersion: 1\nArchitecture: amd64\nMaintainer: none\nDescription: none\nDepends: %s\n' \
    "$(dependencies_of "$here/newest_call.c")" >newest/DEBIAN/control
  dpkg-deb --build newest newest.deb
  if (removed_by ./newest.deb >/dev/null; grep -q '^Inst newest' plan); then fail "apt installs it beside ocl-icd"; fi
  expect_in "$(<plan)" "libopencl-3.1-1"
  removed_by ./newest.deb "$packages"/switchyard{,-dev}_*_amd64.deb "$packages"/switchyard_*_i386.deb
  grep '^Inst newest' plan
}

they_serve_clinfo() {
  unpack_all
  export LD_LIBRARY_PATH=$lib OCL_ICD_VENDORS=pocl.icd HOME=$PWD
  unpacked/usr/bin/cldoctor trace -o trace.json -- clinfo >output
  grep -E 'ICD loader Name +Switchyard' output
  grep 'Portable Computing Language' output
  grep -q clGetDeviceInfo trace.json
  expect_in "$(unpacked/usr/bin/cldoctor check -- clinfo --list 2>&1)" "0 errors"
  # The unpacked library is not on the search path, so cldoctor must find that library by itself.
  expect_equal "$(LD_LIBRARY_PATH='' unpacked/usr/bin/cldoctor --quick --json | jq -r '.problems[-1].value')" "$lib"
}

a_program_builds_against_them() {
  unpack_all
  # Add the files of the header packages, which switchyard-dev depends on.
  mkdir -p unpacked/usr/{include,share/cmake}
  cp -R /usr/include/CL unpacked/usr/include
  cp -R /usr/share/cmake/OpenCLHeaders{,Cpp} unpacked/usr/share/cmake
  install_mocks vendors "$tests/linux/libdriver.so"
  export OCL_ICD_VENDORS=$PWD/vendors
  cmake -S "$here" -B . "-DCMAKE_PREFIX_PATH=$PWD/unpacked/usr" -DSOURCE=list.cc -DFIND=OpenCL,CONFIG \
    '-DLINK=OpenCL::HeadersCpp;OpenCL::Static'
  make
  expect_equal "$(./list)" "C++: one two"
  read -ra flags < <(PKG_CONFIG_LIBDIR=$lib/pkgconfig pkg-config --cflags --libs OpenCL)
  gcc "$here/list.c" "${flags[@]}"
  expect_equal "$(LD_LIBRARY_PATH=$lib ./a.out)" "Switchyard: one two"
  expect_equal "$(realpath "$lib/libOpenCL.so")" "$(realpath "$lib")/libOpenCL.so.1.0.0"
}

# In a mount namespace, our library is mounted over the system's loader.
the_installed_loader_has_no_prefix() {
  ((EUID == 0)) || skip "needs root: to mount a file"
  unpack_all
  OCL_ICD_LOG=debug HOME=$PWD OCL_ICD_DRIVERS_SELECT=none unshare --mount --propagation=private bash -ec "
    mount --no-mtab --bind $lib/libOpenCL.so.1.0.0 /usr/lib/x86_64-linux-gnu/libOpenCL.so.1.0.0
    clinfo --list" 2>log
  expect_in "$(<log)" "searched /etc/OpenCL/vendors"
  expect_no_match -F lib/etc log
}

for architecture in amd64 arm64 i386; do check lintian_finds_nothing $architecture; done
check only_ocl_icd_is_removed
check a_program_depends_on_a_loader_that_has_its_functions
check what_several_architectures_share_is_the_same
check they_serve_clinfo
check a_program_builds_against_them
check the_installed_loader_has_no_prefix
finish
