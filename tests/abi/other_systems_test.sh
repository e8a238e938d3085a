#!/usr/bin/env bash
# The libraries for macOS and FreeBSD, and programs that are linked with them. None of them runs here.
export LC_ALL=C
source tests/check.sh
source tests/abi/common.sh

# Prints symbol names without Mach-O's leading underscore, and without any $VARIANT suffix.
mach_o_names() { llvm-nm-19 --just-symbol-name "$@" | sed 's/^_//; s/\$.*//' | sort -u; }

mach_o_needs() { llvm-objdump-19 --macho --dylibs-used "$1" | awk 'NR > 1 { print $1 }' | sort | xargs; }

elf_needs() { readelf -d "$1" | sed -n 's/.*NEEDED.*\[\(.*\)\]/\1/p' | sort | xargs; }

# the_loader_for_macos PLATFORM PROCESSOR
# shellcheck disable=SC2016
the_loader_for_macos() {
  local library=$tests/abi/$1/libOpenCL.1.dylib
  expect_in "$(llvm-objdump-19 --macho --private-headers "$library")" " $2 " ' DYLIB ' TWOLEVEL 'minos 11.0' \
    'name @rpath/libOpenCL.1.dylib ' 'compatibility version 1.0.0'
  diff <(expected '{ print $1 }') <(llvm-objdump-19 --macho --exports-trie "$library" | awk '/^0x/ { print substr($2, 2) }' |
    sed '/^_mh_dylib_header$/d; /^__dso_handle$/d' | sort)
  expect_equal "$(mach_o_needs "$library")" "/usr/lib/libSystem.B.dylib @rpath/libOpenCL.1.dylib"
  mach_o_names --undefined-only "$library" | imports_only_posix
  expect_in "$(strings "$library")" /etc/OpenCL/vendors
}

the_loader_for_freebsd() {
  local library=$tests/abi/$1/libOpenCL.so.1
  elf_exports "abi/$1"
  expect_in "$(readelf -h "$library")" 'UNIX - FreeBSD' X86-64
  expect_equal "$(elf_needs "$library")" libc.so.7
  elf_imports_only_posix "abi/$1"
  expect_in "$(strings "$library")" /usr/local/etc/OpenCL/vendors
}

# the_archives_define_every_function PLATFORM PREFIX_OF_NAMES
# shellcheck disable=SC2016
the_archives_define_every_function() {
  local archive
  for archive in libOpenCL.a libOpenCL_optional.a; do
    diff <(expected '{ print $1 }') <(llvm-nm-19 --just-symbol-name --defined-only --extern-only "$tests/abi/$1/$archive" |
      sed -n "s/^${2-}\(cl[A-Z]\)/\1/p" | sort)
  done
}

programs_for_macos_need_the_right_library() {
  local library
  cd "$tests/abi/$1"
  expect_equal "$(mach_o_needs list_opencl)" "/usr/lib/libSystem.B.dylib @rpath/libOpenCL.1.dylib"
  expect_in "$(llvm-objdump-19 --macho --rpaths list_opencl)" @loader_path/
  for library in opencl_static opencl_optional; do expect_equal "$(mach_o_needs list_$library)" /usr/lib/libSystem.B.dylib; done
  expect_in "$(strings list_opencl_optional)" /System/Library/Frameworks/OpenCL.framework/
  expect_in "$(mach_o_names --undefined-only list_with_bindings)" clGetPlatformIDs
}

programs_for_freebsd_need_the_right_library() {
  local library
  cd "$tests/abi/$1"
  expect_equal "$(elf_needs list_opencl)" "libOpenCL.so.1 libc.so.7"
  expect_in "$(readelf -l list_opencl)" /libexec/ld-elf.so.1
  for library in opencl_static opencl_optional; do expect_no_match -e OpenCL -e 'c++' <(elf_needs list_$library); done
  expect_in "$(strings list_opencl_optional)" libOpenCL.so.1
  expect_in "$(elf_needs list_with_bindings)" libOpenCL.so.1
}

check the_loader_for_macos macos_aarch64 ARM64
check the_loader_for_macos macos_x86_64 X86_64
for platform in macos_{aarch64,x86_64}; do
  check the_archives_define_every_function "$platform" _
  check programs_for_macos_need_the_right_library "$platform"
done
check the_loader_for_freebsd freebsd_x86_64
check the_archives_define_every_function freebsd_x86_64
check programs_for_freebsd_need_the_right_library freebsd_x86_64
finish
