#!/usr/bin/env bash
# unknown_names_test.sh DESCRIPTION HEADER...: the compiler's messages name the target and the attribute.
source tests/check.sh

root=$PWD description=$1 headers=${2%/CL/*}

each_unknown_name_is_blamed_on_its_attribute() {
  local status=0 target='fake_opencl_driver //tests/fake_driver:misspelt:'
  g++ -std=c++20 -fsyntax-only -fno-diagnostics-show-caret "-I$root" "-I$root/$headers" "$root/$description" 2>messages || status=$?
  expect_equal "$status" 1
  expect_in "$(<messages)" \
    "$target failures[0].function is clCreateBufer, which is no OpenCL function" \
    "$target failures[1].error is CL_OUT_OF_LUCK, which is no OpenCL error" \
    "$target failures[2].error is CL_SUCCESS, which is no OpenCL error" \
    "$target devices[0].extra_queries has CL_DEVICE_COLOUR, which is not in the OpenCL headers"
  expect_equal "$(grep -c 'error: ' messages)" 4
}

check each_unknown_name_is_blamed_on_its_attribute
finish
