#!/usr/bin/env bash
# The portable source as a project of its own, built by MinGW for x86-64. The programs run under Wine.
source tests/portable/common.sh
source tests/fixture/wine.sh

windows=(-DCMAKE_SYSTEM_NAME=Windows -DCMAKE_C_COMPILER=x86_64-w64-mingw32-gcc -DCMAKE_CXX_COMPILER=x86_64-w64-mingw32-g++)

# A distribution would pass these two flags. Each needs a C runtime, which the DLL does not have.
builds() { build_tree "${windows[@]}" '-DCMAKE_CXX_FLAGS=-fstack-protector-strong -D_FORTIFY_SOURCE=2'; }

# shellcheck disable=SC2016
exports_only_opencl() {
  diff <(expected_exports '$3 != "-" { print $1 }') \
    <(llvm-readobj-19 --coff-exports "$tree/OpenCL.dll" | awk '/Name: ./ { print $2 }' | sort)
}

needs_no_c_runtime() {
  expect_equal "$(llvm-readobj-19 --coff-imports "$tree/OpenCL.dll" | awk '/Name:/ { print tolower($2) }' | sort | xargs)" \
    "advapi32.dll kernel32.dll"
}

has_its_version() {
  cp "$tree/OpenCL.dll" .
  expect_in "$(x86_64-w64-mingw32-windres --input-format=coff OpenCL.dll)" 'FILEVERSION 3, 1, ' '"OriginalFilename", "OpenCL.dll"'
}

# serves TARGET
serves() {
  install_tree
  install_mocks moved/bin/OpenCL/vendors "$tests/windows64/driver.dll"
  build_list list.c OpenCL,CONFIG "OpenCL::$1" "${windows[@]}"
  cp build/list.exe moved/bin
  expect_equal "$(wine moved/bin/list.exe)" "Switchyard: one two"
}

check builds
check exports_only_opencl
check needs_no_c_runtime
check has_its_version
start_wine "$TEST_TMPDIR/wine"
trap stop_wine EXIT
for target in OpenCL Static Optional; do check serves $target; done
check_behaviour windows64 wine64 OpenCL.dll wine
finish
