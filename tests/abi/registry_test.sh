#!/usr/bin/env bash
# The project's registry against the Khronos cl.xml at $KHRONOS_REGISTRY.
source tests/protect_host.sh
protect_host -- "$0" "$@"
source tests/check.sh
generate=$PWD/loader/codegen/generate
generate_with_cl_xml=$PWD/loader/codegen/generate_with_cl_xml
registry=$PWD/loader/abi/registry.txt

need_cl_xml() { [[ -f ${KHRONOS_REGISTRY-} ]] || skip "needs cl.xml: set KHRONOS_REGISTRY"; }

both_registries_give_the_same_bytes() {
  need_cl_xml
  mkdir project khronos
  "$generate" "$registry" 1 project
  # Rename every parameter that cl.xml also has. If the output is still the same, the generator must have
  # taken the names from cl.xml.
  sed -E '/ unregistered$/,/^$/ b; /^  [^(]*[a-z]$/ s/$/_renamed/' "$registry" >renamed.txt
  grep --quiet _renamed renamed.txt
  "$generate_with_cl_xml" renamed.txt 1 khronos "$KHRONOS_REGISTRY"
  diff --recursive project khronos
  test -s project/entry_points.cc
}

a_core_command_with_no_slot_is_named() {
  need_cl_xml
  sed '/^slot 149 /,$d' "$registry" >short.txt
  if "$generate_with_cl_xml" short.txt 1 . "$KHRONOS_REGISTRY" 2>error; then fail "it was accepted"; fi
  expect_in "$(<error)" "lacks these core commands: clGetKernelSuggestedLocalWorkSize"
}

an_extension_that_takes_a_platform_needs_a_wrapper() {
  need_cl_xml
  sed '/^slotless .*VA_API/,/^$/d' "$registry" >short.txt
  if "$generate_with_cl_xml" short.txt 1 . "$KHRONOS_REGISTRY" 2>error; then fail "it was accepted"; fi
  expect_in "$(<error)" "clGetDeviceIDsFromVA_APIMediaAdapterINTEL takes a platform, but has no slotless entry"
}

check an_extension_that_takes_a_platform_needs_a_wrapper
check both_registries_give_the_same_bytes
check a_core_command_with_no_slot_is_named
finish
