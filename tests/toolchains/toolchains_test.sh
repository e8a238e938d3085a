#!/usr/bin/env bash
# What the toolchains give a consumer's own programs, built with -c dbg.
source tests/check.sh
source tests/fixture/wine.sh
built=$PWD/tests/toolchains
expected="an exception 3 and a destructor"

# run PLATFORM PROGRAM ARGUMENT...
run() {
  case $1 in
    linux_aarch64) qemu-aarch64 -L /usr/aarch64-linux-gnu "$built/$1/$2" ;;
    linux_armv7) qemu-arm -L /usr/arm-linux-gnueabihf "$built/$1/$2" ;;
    linux_riscv64) qemu-riscv64 -L /usr/riscv64-linux-gnu "$built/$1/$2" ;;
    windows_*) wine "$built/$1/$2.exe" "${@:3}" ;;
    *) "$built/$1/$2" ;;
  esac
}

cxx_runs() { expect_equal "$(run "$1" runtime_user)" "$expected"; }

strip_leaves_a_program_that_runs() {
  expect_in "$(readelf -SW "$built/$1/runtime_user")" .symtab .debug_info
  quietly readelf -SW "$built/$1/runtime_user.stripped" >sections
  expect_in "$(<sections)" .text .dynsym
  expect_no_match -E 'symtab|debug_' sections
  expect_equal "$(run "$1" runtime_user.stripped)" "$expected"
}

debug_information_is_in_the_pdb() {
  grep --quiet runtime_user.cc "$built/$1/runtime_user.pdb"
  llvm-readobj-19 --file-headers --sections "$built/$1/runtime_user.stripped" >headers
  expect_in "$(<headers)" "SymbolCount: 0" .text
  expect_no_match -F .debug_ headers
}

undefined_behaviour_is_caught() {
  if run "$1" overflow 2>errors; then fail "it ran"; fi
  expect_in "$(<errors)" "signed integer overflow"
}

windows_link_flags_work() { expect_equal "$(run "$1" unicode a.txt)" ".txt 1"; }

a_debug_loader_runs_and_names_no_sandbox() {
  expect_in "$(LD_LIBRARY_PATH=$built/linux_x86_64 clinfo)" Switchyard
  grep --quiet loader/api/start.cc "$built/linux_x86_64/libOpenCL.so.1"
  expect_no_match -l /execroot/ "$built"/linux_x86_64/{libOpenCL.so.1,cllayerinfo,runtime_user}
}

start_wine "$TEST_TMPDIR/wine"
trap stop_wine EXIT
linux_platforms=(linux_{x86_64,x86_64_musl,i686,aarch64,armv7,riscv64})
for platform in "${linux_platforms[@]}" windows_{x86_64,i686}; do check cxx_runs "$platform"; done
for platform in "${linux_platforms[@]}" host_gcc; do check strip_leaves_a_program_that_runs "$platform"; done
for platform in windows_{x86_64,i686,aarch64}; do check debug_information_is_in_the_pdb "$platform"; done
for platform in windows_{x86_64,i686}; do check windows_link_flags_work "$platform"; done
for platform in {linux,windows}_x86_64; do check undefined_behaviour_is_caught "$platform"; done
check a_debug_loader_runs_and_names_no_sandbox
finish
