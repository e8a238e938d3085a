#!/usr/bin/env bash
# The instructions between a program and its driver, in the release for x86-64. callgrind counts
# them exactly, so this is no timed test. docs/performance.md has the same figures.
source tests/check.sh
source tests/bench/callgrind.sh
parts=$PWD/tests/bench/parts

# takes COUNT FOLDER CALL ICD [LAYER]
takes() {
  install_parts "$parts"
  expect_equal "$(per_call "$2" "${5:+$PWD/$5}" "$3" "$4" "$parts/libOpenCL.so.1")" "$1"
}

check takes 5 icd1 arg 1
check takes 5 icd1 enqueue 1
check takes 10 icd2 arg 2
check takes 10 both arg 1
check takes 14 icd1 arg 1 libforwarder.so
# The layer does not hook this function.
check takes 5 icd1 enqueue 1 libforwarder.so

on_demand_it_takes() { start=on-demand takes "$@"; }

check on_demand_it_takes 5 icd1 arg 1
check on_demand_it_takes 10 icd2 arg 2
# The ICD 2 driver never starts.
check on_demand_it_takes 5 both arg 1
check on_demand_it_takes 14 icd1 arg 1 libforwarder.so
finish
