#!/usr/bin/env bash
# kit_test.sh ZIP: runs the x86-64 test kit under Wine, on a computer that has a real driver, a
# layer, another loader and settings of its own.
set -euo pipefail
source tests/check.sh
source tests/fixture/wine.sh
zip=$PWD/$1
sources=$PWD/tests/kit

# OCL_ICD_VENDORS is for the Linux loader, which the bridge calls.
export OCL_ICD_VENDORS=/etc/OpenCL/vendors/pocl.icd OCL_ICD_SETTINGS='' HOME=$TEST_TMPDIR
# Wine starts a program by its Linux path only below MAX_PATH, which TEST_TMPDIR nearly reaches.
start_wine "$(mktemp -d /tmp/kit.XXXXXX)"
trap stop_wine EXIT

drive=$WINEPREFIX/drive_c
user=$(wine cmd /c 'echo %USERNAME%' | tr -d '\r')
# Not Downloads, which Wine makes a link to a folder outside the drive.
parent="$drive/users/$user/Projects/набор 套件 (écrit)"
kit=$parent/$(basename "$zip" .zip)
mkdir -p "$parent" "$drive/drivers" "$drive/elsewhere"
unzip -q "$zip" -d "$parent"

vendors_key='HKLM\SOFTWARE\Khronos\OpenCL\Vendors'
# register KEY DLL
register() { wine reg add "$1" /v "$2" /t REG_DWORD /d 0 /f /reg:64 >/dev/null; }

# Wine's opencl.dll is the other loader. The driver, layer and settings below would each break a case that saw
# them.
cp -L "$sources/computer/switchyard_bridge.dll" "$kit/files/subject/layer.dll" "$drive/drivers"
register "$vendors_key" 'C:\drivers\switchyard_bridge.dll'
echo quiet >"$drive/drivers/layer.dll.script"
register 'HKLM\SOFTWARE\Khronos\OpenCL\Layers' 'C:\drivers\layer.dll'
cp "$kit/files/subject/driver.dll" "$drive/windows/system32/amdocl64.dll"
echo gpus=1 >"$drive/windows/system32/amdocl64.dll.script"
mkdir "$drive/users/$user/AppData/Roaming/OpenCL"
echo 'OCL_ICD_DRIVERS_DISABLE = *' >"$drive/users/$user/AppData/Roaming/OpenCL/switchyard.conf"
wine reg add 'HKCU\Environment' /v OCL_ICD_DEVICES /d '!*' /f >/dev/null

# run_kit STATUS ARGUMENT...: it must exit with STATUS. Sets `report` and `errors`.
run_kit() {
  local status=0 folder=$PWD
  (cd "$drive/elsewhere" && wine "$kit/run-tests.exe" "${@:2}" >"$folder/out" 2>"$folder/err") || status=$?
  report=$(<out) errors=$(<err)
  echo "$errors" "$report"
  expect_equal "$status" "$1"
}

# A folder's time shows even a file that has come and gone. Four keys are left out, which Wine
# itself writes as it starts its services, its devices and its desktop.
describe_computer() {
  local root
  find "$drive" -path "$kit" -prune -o -printf '%p %y %s %T@\n' | sort
  for root in HKLM HKU; do
    wine reg export "$root" exported.reg /y /reg:64 >/dev/null
    iconv -f UTF-16 -t UTF-8 exported.reg | tr -d '\r' |
      awk -v RS= '!/^[^]]*\\(CurrentVersion\\NetworkCards|Control\\(DeviceClasses|ServiceCurrent|Video))[]\\]/'
  done
}

it_passes_and_changes_nothing_outside_its_folder() {
  # Wine updates its display devices when the first program starts its desktop.
  wine rundll32 user32.dll,GetDesktopWindow </dev/null >/dev/null 2>&1
  describe_computer >before
  expect_in "$(<before)" switchyard_bridge.dll\"=dword OCL_ICD_DEVICES amdocl64.dll
  find "$kit" | sort >kit_before

  run_kit 0 --jobs 4
  cp "$kit/report.txt" "${TEST_UNDECLARED_OUTPUTS_DIR:-.}"
  expect_equal "$(<"$kit/report.txt")" "$report"
  expect_in "$report" 'System:     Wine ' 'Elevated:   yes' 'DLL:        version 3.1.' \
    "$(sha256sum <"$kit/files/subject/OpenCL.dll" | cut -d' ' -f1)" \
    '(Portable Computing Language' 'passed: all 4096 results are right' 'does not apply: there is no fork'
  [[ $report =~ ([0-9]+)\ passed,\ 0\ failed,\ ([0-9]+)\ skipped$ ]] || fail "the counts are missing"
  local passed=${BASH_REMATCH[1]} skipped=${BASH_REMATCH[2]}
  ((passed > 3 * skipped)) || fail "too many cases were skipped"
  # Beside the cases, one kernel ran.
  expect_in "$errors" "$((passed + skipped - 1)) of $((passed + skipped - 1)) cases"

  describe_computer >after
  diff before after
  rm "$kit/report.txt"
  find "$kit" | sort | diff kit_before -
}

it_fails_on_a_dll_that_loads_but_is_wrong() {
  python3 "$sources/break_loader.py" "$kit/files/subject/OpenCL.dll" "$drive/elsewhere/wrong one.dll"
  run_kit 1 --dll 'wrong one.dll' --only real-devices --only behaviour/Dispatch.EveryFunctionOnIcd2 \
    --only behaviour/Logging.ItSays --only behaviour/Logging.Levels
  expect_in "$report" 'from --dll' "$(sha256sum <"$drive/elsewhere/wrong one.dll" | cut -d' ' -f1)" \
    'result 0 is 1 and not 3' '  behaviour/Dispatch.EveryFunctionOnIcd2' clEnqueueReadBuffer \
    '  behaviour/Logging.ItSaysWhereItLooked' '1 passed, 3 failed, 0 skipped'
  # The log's messages hold paths, in plain and in escaped form.
  expect_in "$report" '<kit>'
  expect_no_match -i -e "\\b$user\\b" -e Projects -e набор -e 'crit)' "$kit/report.txt" "$kit/failures.txt"
}

it_fails_on_a_dll_that_does_not_load() {
  head -c 3000 "$kit/files/subject/OpenCL.dll" >"$drive/elsewhere/cut.dll"
  run_kit 1 --dll=cut.dll
  expect_in "$report" 'the DLL does not load: error' '0 passed, 1 failed, 0 skipped'
}

it_fails_where_wine_takes_its_own_dll() {
  WINEDLLOVERRIDES+=';opencl=b' run_kit 1
  expect_in "$report" 'Set WINEDLLOVERRIDES=opencl=n,b'
}

a_driver_that_crashes_is_a_failure_and_the_cases_still_run() {
  cp "$kit/files/subject/driver.dll" "$drive/drivers/bad.dll"
  printf '%s\n' $'title=bad\e[2J' gpus=1 kernel on_run=crash >"$drive/drivers/bad.dll.script"
  register "$vendors_key" 'C:\drivers\bad.dll'
  run_kit 1 --only real-devices --only behaviour/Logging.Levels
  expect_in "$report" 'bad\x1b[2J' 'the program crashed' '2 passed, 1 failed, 0 skipped'
}

with_no_device_the_kernel_is_skipped() {
  wine reg delete "$vendors_key" /f /reg:64
  run_kit 0 --only real-devices
  expect_in "$report" 'finds no OpenCL device' '0 passed, 0 failed, 1 skipped'
  [[ ! -e $kit/failures.txt ]] || fail "an earlier run's failures are still there"
}

it_refuses_what_it_cannot_do() {
  local options
  for options in --what --dll --jobs=0 '--jobs many' stray; do
    # shellcheck disable=SC2086
    run_kit 2 $options
    expect_in "$errors" 'usage: run-tests'
  done
  run_kit 1 --only NoSuchCase
  expect_in "$errors" 'no case has such a name'
  run_kit 1 --dll absent.dll
  expect_in "$errors" 'absent.dll is no file'
  cp -r "$kit" "$drive/a;b"
  kit="$drive/a;b" run_kit 1
  expect_in "$errors" 'Move the kit'
}

# The later checks change the computer.
check it_passes_and_changes_nothing_outside_its_folder
check it_fails_on_a_dll_that_loads_but_is_wrong
check it_fails_on_a_dll_that_does_not_load
check it_fails_where_wine_takes_its_own_dll
check a_driver_that_crashes_is_a_failure_and_the_cases_still_run
check with_no_device_the_kernel_is_skipped
check it_refuses_what_it_cannot_do
finish
