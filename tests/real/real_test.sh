#!/usr/bin/env bash
# Unchanged programs on real drivers: Debian's PoCL (ICD 1) and conda-forge's PoCL 7.1 (ICD 2).
source tests/check.sh
source tests/fixture/wine.sh
tests=$PWD/tests
library=$(realpath "$tests/linux/libOpenCL.so.1")
export LD_LIBRARY_PATH=$tests/linux HOME=$TEST_TMPDIR OPENCL_LAYER_PATH=$TEST_TMPDIR/none
export OCL_ICD_VENDORS=/etc/OpenCL/vendors/pocl.icd OCL_ICD_SETTINGS=

use_driver() { [[ $1 == icd1 ]] || OCL_ICD_VENDORS=$SWITCHYARD_PACKAGES/pocl7/etc/OpenCL/vendors/pocl.icd; }

demo_runs_a_kernel() {
  use_driver "$1"
  expect_in "$(quietly "$tests/real/linux/demo")" "Library:  $library" "$2" "all 1024 sums are right"
}

# PoCL links each kernel as it first runs, and takes ld from COMPILER_PATH before the system's.
demo_tells_a_kernel_that_did_not_link() {
  use_driver icd2
  ln -s /bin/false ld
  if POCL_CACHE_DIR=$PWD/cache COMPILER_PATH=$PWD "$tests/real/linux/demo" 2>errors; then fail "it ran"; fi
  expect_in "$(<errors)" "Running the kernel failed"
}

clinfo_works() {
  use_driver "$1"
  quietly clinfo >output
  grep -E 'ICD loader Name +Switchyard' output
  grep -E 'clCreateContextFromType\(NULL, CL_DEVICE_TYPE_CPU\) +Success' output
}

pyopencl_works() {
  use_driver "$1"
  expect_equal "$(quietly /usr/bin/python3 "$tests/real/scale.py")" "$library"
}

install_layers() {
  mkdir bin lib
  cp "$tests/linux/cldoctor" bin
  cp "$tests"/linux/libswitchyard_{check,trace}.so lib
}

the_trace_finds_three_faults() {
  use_driver "$1"
  install_layers
  bin/cldoctor trace -o trace.json -- /usr/bin/python3 "$tests/real/three_faults.py" >own_times 2>summary
  # The trace and the program read the same events, so their times must agree to the nanosecond.
  expect_equal "$(jq -r '.traceEvents[] | select(.args.command == "NDRangeKernel") |
    "\(.name) \(.dur * 1000 | round)"' trace.json)" "$(<own_times)"
  expect_equal "$(grep -A1 '^Kernel ' summary | awk 'END { print $1, $2, $3 }')" \
    "$(awk '/integrate/ { tenths = int(($2 + 50) / 100); printf "integrate 1 %d.%d", tenths / 10, tenths % 10 }' own_times)"
  grep -E "^  \| .*undeclared identifier 'undeclared'" summary
  grep -E '^buffer +3 +1052688$' summary
  # Each command lies between the start of its call and the end of the program's wait for it.
  expect_equal "$(jq '.traceEvents | INDEX(.[] | select(.flow_out); .bind_id) as $calls |
    map(select(.name == "clWaitForEvents"))[1] as $wait | .[] | select(.name == "integrate") |
    .ts >= $calls[.bind_id].ts and .ts + .dur <= $wait.ts + $wait.dur + 1000' trace.json)" true
}

tracing_shows_in_no_answer() {
  use_driver "$1"
  install_layers
  export PROBE_LIBRARY=$tests/linux/libOpenCL.so.1
  "$tests/linux/probe" observe=1000 >untraced
  expect_in "$(<untraced)" "profiling -7" "profiling 0"
  expect_equal "$(bin/cldoctor trace -- "$tests/linux/probe" observe=1000 2>summary)" "$(<untraced)"
  grep -E '^quick +12 ' summary
}

pyopencl_can_be_traced() {
  install_layers
  expect_equal "$(bin/cldoctor trace -o trace.json -- /usr/bin/python3 "$tests/real/scale.py")" "$library"
  /usr/bin/python3 -m json.tool trace.json >/dev/null
  expect_equal "$(jq -c '[.traceEvents[] | select(.name == "clCreateBuffer").args.size]' trace.json)" "[4000]"
  expect_equal "$(jq '[.traceEvents[] | select(.name == "clEnqueueNDRangeKernel")] | length' trace.json)" 1
}

# checked COMMAND...: its output is the same as unchecked, with and without --bounds, and nothing is found.
checked() {
  local bounds
  "$@" >unchecked
  for bounds in "" --bounds; do
    bin/cldoctor check $bounds --json=findings.json -- "$@" >output
    diff unchecked output
    expect_equal "$(jq -c '[.findings[].message] + .gaps' findings.json)" "[]"
  done
}

the_check_finds_nothing_in_correct_programs() {
  use_driver "$1"
  install_layers
  # PoCL's figures for memory and the clock follow the machine's load.
  POCL_MEMORY_LIMIT=1 checked bash -c 'clinfo --raw | grep -v CLOCK_FREQUENCY'
  checked /usr/bin/python3 "$tests/real/$2"
}

the_check_finds_the_failed_build_of_a_pyopencl_program() {
  install_layers
  if bin/cldoctor check --json=findings.json -- /usr/bin/python3 "$tests/real/three_faults.py"; then fail "no error"; fi
  expect_equal "$(jq -r '.findings[].rule' findings.json)" build-failure
  expect_in "$(jq -r '.findings[].log, .gaps[]' findings.json)" "undeclared identifier" "without exit's clean-up"
}

install_cldoctor() {
  mkdir bin
  cp "$tests"/linux/{cldoctor,cldoctor-probe} bin
}

# ask STATUS FILTER [OPTION...]
ask() {
  local status=0
  bin/cldoctor --json --timeout=120 "${@:3}" >report.json || status=$?
  expect_equal $status "$1"
  expect_equal "$(jq -r .loader.path report.json)" "$library"
  jq -r "$2" report.json
}

cldoctor_runs_a_kernel_unless_the_linker_is_gone() {
  use_driver "$1"
  install_cldoctor
  expect_equal "$(ask 0 '.platforms[].devices[].kernel.result')" passed
  ln -s /bin/false ld
  export COMPILER_PATH=$PWD
  expect_in "$(ask 1 '.drivers[].verdict, (.problems[0] | .cause, .fix, .quote[])')" ok kernel_failed binutils link
}

cldoctor_gives_pocl_a_cache() {
  install_cldoctor
  touch file
  export XDG_CACHE_HOME=$PWD/file TMPDIR=$PWD
  eval "$(ask 1 '.problems[] | select(.cause == "cache_unwritable").run')"
  expect_in "$("$tests/real/linux/demo")" "Library:  $library" "all 1024 sums are right"
}

cldoctor_gives_rusticl_a_device() {
  install_cldoctor
  OCL_ICD_VENDORS=/etc/OpenCL/vendors/rusticl.icd
  export RUSTICL_ENABLE=
  eval "$(ask 1 '.problems[] | select(.cause == "device_not_enabled").run' --quick)"
  expect_in "$(clinfo --list)" "Device #0"
  expect_in "$(LD_TRACE_LOADED_OBJECTS=1 clinfo)" "=> $tests/linux/libOpenCL.so.1"
}

idle_mesa_drivers_are_no_problem() {
  install_cldoctor
  OCL_ICD_VENDORS+=:/etc/OpenCL/vendors/rusticl.icd:/etc/OpenCL/vendors/mesa.icd
  unset RUSTICL_ENABLE
  # Select only these three drivers, so that a GPU on the host cannot change the result.
  export OCL_ICD_DRIVERS_SELECT=pocl,rusticl,mesa
  expect_equal "$(ask 0 '.problems[].cause' --quick -- clinfo --list)" ""
  expect_equal "$(jq '.program.accounts[0].drivers | length' report.json)" 3
}

# Debian's PoCL is registered too, and the two do not work in one process.
a_conda_program_keeps_its_own_pocl() {
  install_cldoctor
  local prefix=$SWITCHYARD_PACKAGES/pocl7
  cat >app.c <<<'int clGetPlatformIDs(); int main() { int count; return clGetPlatformIDs(0, 0, &count); }'
  gcc -o app app.c "$prefix/lib/libOpenCL.so.1" -Wl,--disable-new-dtags,-rpath,"$prefix/lib"
  unset OCL_ICD_VENDORS
  eval "$(ask 0 '.problems[] | select(.cause == "program_has_own_loader").run' --quick -- ./app)"
  expect_in "$(ask 0 '.program.accounts[0].devices[]' --quick -- ./app)" cpu-
  ./app
}

cldoctor_finds_that_two_pocls_conflict() {
  install_cldoctor
  OCL_ICD_VENDORS=$OCL_ICD_VENDORS:$SWITCHYARD_PACKAGES/pocl7/etc/OpenCL/vendors/pocl.icd
  expect_in "$(ask 0 '.problems[] | select(.cause == "conflict").summary' --quick)" \
    " /etc/OpenCL/vendors/pocl.icd" "$SWITCHYARD_PACKAGES/pocl7/etc/OpenCL/vendors/pocl.icd"
}

# With PoCL 7.1 first, the two crash together.
the_guard_gets_clinfo_past_two_pocls() {
  mkdir run
  export XDG_RUNTIME_DIR=$PWD/run HOME=$PWD
  OCL_ICD_VENDORS=$SWITCHYARD_PACKAGES/pocl7/etc/OpenCL/vendors/pocl.icd:$OCL_ICD_VENDORS
  if clinfo >/dev/null; then fail "they do not crash"; fi
  clinfo >output 2>errors
  grep -E 'clCreateContextFromType\(NULL, CL_DEVICE_TYPE_CPU\) +Success' output
  expect_equal "$(wc -l <errors)" 1
  expect_in "$(<errors)" "pocl.icd, which crashes" "together with another" "Run cldoctor"
  rm -r run/switchyard
  OCL_ICD_GUARD=always OCL_ICD_GUARD_TIMEOUT=120 clinfo --list >output 2>errors
  expect_in "$(<output)" "Device #0"
  expect_in "$(<errors)" "pocl.icd, which crashes"
}

# pocl_is_back_after COMMAND: that shell command makes PoCL end any program.
pocl_is_back_after() {
  mkdir run
  export XDG_RUNTIME_DIR=$PWD/run HOME=$PWD
  if (eval "$1" && clinfo --list); then fail "PoCL does not end the program"; fi
  (eval "$1" && clinfo --list) || true
  quietly clinfo >output
  grep -E 'ICD loader Name +Switchyard' output
  grep -E 'clCreateContextFromType\(NULL, CL_DEVICE_TYPE_CPU\) +Success' output
}

# NumPy's OpenBLAS has threads, and a handler that stops them before a fork.
a_threaded_numpy_program_runs_after_an_interrupt() {
  mkdir run
  export XDG_RUNTIME_DIR=$PWD/run HOME=$PWD
  cp "$tests/linux/libdriver.so" libmoody.so
  printf '%s\n' on_list=interrupt only_with_variable=INTERRUPTED >libmoody.so.script
  OCL_ICD_VENDORS+=:$PWD/libmoody.so
  if INTERRUPTED=1 env --default-signal=INT clinfo --list; then fail "it was not interrupted"; fi
  OCL_ICD_LOG=info timeout -s KILL 300 /usr/bin/python3 "$tests/real/busy_numpy.py" >output 2>log
  expect_in "$(<log)" "the guard tests"
  expect_in "$(<output)" "Portable Computing Language"
}

fix_and_enable_last_beyond_the_shell() {
  install_cldoctor
  unset OCL_ICD_VENDORS OCL_ICD_SETTINGS
  HOME=$PWD
  cp "$tests/linux/libdriver.so" libacme.so
  echo on_list=crash >libacme.so.script
  mkdir -p .config/OpenCL/vendors
  echo "$PWD/libacme.so" >.config/OpenCL/vendors/acme.icd
  local from_a_menu=(env -i "HOME=$HOME" "LD_LIBRARY_PATH=$LD_LIBRARY_PATH" "$(command -v clinfo)" --list)
  if "${from_a_menu[@]}"; then fail "the driver does not crash"; fi
  expect_in "$(bin/cldoctor fix --timeout=120)" "acme.icd crashes" "enable acme.icd"
  expect_in "$("${from_a_menu[@]}")" "Portable Computing Language"
  bin/cldoctor enable acme
  if "${from_a_menu[@]}"; then fail "the driver is still disabled"; fi
}

# chosen_devices_are TERMS NAME...: PoCL calls them basic and pthread, or cpu-minimal and cpu.
chosen_devices_are() {
  local names
  export OCL_ICD_DEVICES=$1
  names=$(quietly clinfo --list | sed -n 's/.*Device #[0-9]*: \(basic\|pthread\|cpu-minimal\|cpu\)-.*/\1/p' | xargs)
  expect_equal "$names" "${*:2}"
  expect_equal "$(quietly /usr/bin/python3 "$tests/real/on_each_device.py" | xargs)" "listed ${*:2} by type ${*:2}"
  # This builds a kernel on each, too.
  quietly clinfo >output
  grep -E "clCreateContextFromType\(NULL, CL_DEVICE_TYPE_ALL\) +Success \($(($# - 1))\)" output
}

devices_can_be_chosen_and_ordered() {
  use_driver "$1"
  export POCL_DEVICES='basic pthread'
  chosen_devices_are 0:1 "$3"
  chosen_devices_are "!0:1" "$2"
  chosen_devices_are "0:1, $2-*" "$3" "$2"
}

two_programs_get_different_devices_from_one_file() {
  install_cldoctor
  export POCL_DEVICES='basic pthread' HOME=$PWD
  unset OCL_ICD_SETTINGS
  bin/cldoctor set --program=clinfo 'OCL_ICD_DEVICES=pthread*'
  bin/cldoctor set --program='python*' 'OCL_ICD_DEVICES=basic*'
  expect_equal "$(clinfo --list | grep -oE 'basic|pthread')" pthread
  expect_equal "$(quietly /usr/bin/python3 "$tests/real/on_each_device.py" | xargs)" "listed basic by type basic"
}

# With Clover and Rusticl beside PoCL, so that some drivers go unused.
start_on_demand() {
  use_driver "$1"
  mkdir run
  OCL_ICD_VENDORS+=:/etc/OpenCL/vendors/mesa.icd:/etc/OpenCL/vendors/rusticl.icd
  export XDG_RUNTIME_DIR=$PWD/run OCL_ICD_START=on-demand
}

clinfo_prints_the_same_on_demand() {
  start_on_demand "$1"
  # PoCL's figures for memory and the clock follow the machine's load.
  export POCL_MEMORY_LIMIT=1
  OCL_ICD_START=eager clinfo --raw | grep -v CLOCK_FREQUENCY >expected
  clinfo --list >/dev/null
  OCL_ICD_LOG=info clinfo --raw 2>log | grep -v CLOCK_FREQUENCY >on_demand
  expect_in "$(<log)" "the platforms are those of" "on demand"
  diff expected on_demand
}

# After an eager start the child would wait for ever for PoCL's threads.
a_child_forked_after_listing_runs_a_kernel() {
  start_on_demand "$1"
  /usr/bin/python3 -c 'import pyopencl; pyopencl.get_platforms()'
  expect_equal "$(OCL_ICD_LOG=info timeout 300 /usr/bin/python3 "$tests/real/fork_after_listing.py" 2>log)" "$library"
  expect_in "$(grep 'loading ' log)" libpocl "on demand"
  expect_equal "$(grep -c 'loading ' log)" 1
}

a_windows_program_runs_a_kernel() {
  start_wine "$PWD/wine"
  trap stop_wine EXIT
  mkdir -p OpenCL/vendors
  cp "$tests"/real/windows/{demo.exe,switchyard_bridge.dll} "$tests/windows64/OpenCL.dll" .
  echo ../../switchyard_bridge.dll >OpenCL/vendors/bridge.icd
  # Only our DLL answers with this name.
  expect_in "$(wine demo.exe)" "Loader:   Switchyard" "Library:  Z:${PWD//\//\\}\\OpenCL.dll" \
    "Portable Computing Language" "all 1024 sums are right"
}

check demo_runs_a_kernel icd1 "PoCL 3.1"
check demo_runs_a_kernel icd2 "PoCL 7.1"
check demo_tells_a_kernel_that_did_not_link
for driver in icd1 icd2; do
  check clinfo_works $driver
  check pyopencl_works $driver
  check clinfo_prints_the_same_on_demand $driver
  check a_child_forked_after_listing_runs_a_kernel $driver
  check cldoctor_runs_a_kernel_unless_the_linker_is_gone $driver
done
check the_guard_gets_clinfo_past_two_pocls
check pocl_is_back_after "export POCL_CACHE_DIR="
check pocl_is_back_after "ulimit -d 40000"
check a_threaded_numpy_program_runs_after_an_interrupt
check fix_and_enable_last_beyond_the_shell
check devices_can_be_chosen_and_ordered icd1 basic pthread
check devices_can_be_chosen_and_ordered icd2 cpu-minimal cpu
check two_programs_get_different_devices_from_one_file
check cldoctor_gives_pocl_a_cache
check cldoctor_gives_rusticl_a_device
check idle_mesa_drivers_are_no_problem
check a_conda_program_keeps_its_own_pocl
check cldoctor_finds_that_two_pocls_conflict
check pyopencl_can_be_traced
for driver in icd1 icd2; do
  check the_trace_finds_three_faults $driver
  check tracing_shows_in_no_answer $driver
done
check the_check_finds_nothing_in_correct_programs icd1 many_features.py
check the_check_finds_nothing_in_correct_programs icd2 scale.py
check the_check_finds_the_failed_build_of_a_pyopencl_program
check a_windows_program_runs_a_kernel
finish
