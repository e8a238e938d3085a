#!/usr/bin/env bash
# Windows programs under Wine, through our DLL and the bridge, on Debian's PoCL.
source tests/check.sh
source tests/fixture/wine.sh
built=$PWD/tests/bridge

export OCL_ICD_VENDORS=/etc/OpenCL/vendors/pocl.icd OCL_ICD_SETTINGS='' HOME=$TEST_TMPDIR
start_wine "$TEST_TMPDIR/wine"
trap stop_wine EXIT

# run windows32|windows64 PROGRAM [ARGUMENT]: OCL_ICD_VENDORS is for the host's loader alone.
run() {
  cp -f "$built/$1"/* .
  mkdir -p OpenCL/vendors
  echo ../../switchyard_bridge.dll >OpenCL/vendors/bridge.icd
  wine cmd /c "set OCL_ICD_VENDORS=&& ${*:2}" | tr -d '\r'
}

passes() { expect_equal "$(run "${2-windows64}" cases.exe "$1")" passed; }

an_opencl_hpp_program_works() {
  expect_equal "$(run windows64 hpp_program.exe | xargs)" "Squares: 1 4 9 16 Build log names the fault: yes"
}

two_host_devices_keep_their_order_and_handles() { POCL_DEVICES='basic pthread' passes two_devices; }

no_platform_without_a_host_driver() {
  mkdir none
  OCL_ICD_VENDORS=$PWD/none passes no_platform "$1"
}

no_platform_without_wines_dll() { WINEDLLOVERRIDES+=';opencl=n' passes no_platform; }

# A native loader in the place of Wine's DLL would find the bridge, and start it again.
no_platform_behind_another_windows_loader() {
  system_dll=$WINEPREFIX/drive_c/windows/system32/opencl.dll
  mv "$system_dll" saved
  trap 'mv -f saved "$system_dll"' EXIT
  cp "$built/windows64/OpenCL.dll" "$system_dll"
  passes no_platform
}

for case in versions extensions missing_functions with_properties \
  identity sub_devices parents_outlive_their_references bad_handles no_leak threads \
  kernel_arguments buffer_commands image_commands event_commands program_binaries \
  build_callback event_callbacks destructor_callbacks exit_while_polling \
  no_platform_off_wine; do
  check passes $case
done
check an_opencl_hpp_program_works
check two_host_devices_keep_their_order_and_handles
check no_platform_without_a_host_driver windows64
check no_platform_without_a_host_driver windows32
check no_platform_without_wines_dll
check no_platform_behind_another_windows_loader
finish
