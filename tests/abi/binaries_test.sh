#!/usr/bin/env bash
# binaries_test.sh commit|full: what the finished libraries export, import and look like.
export LC_ALL=C
source tests/check.sh
source tests/abi/common.sh

needed_by() { readelf -d "$tests/$1/libOpenCL.so.1" | sed -n 's/.*NEEDED.*\[\(.*\)\]/\1/p'; }

elf_needs_only_libc() {
  local library=$tests/$1/libOpenCL.so.1 needed
  needed=$(needed_by "$1")
  expect_in "$needed" libc.so
  expect_equal "$(sed -E '/^(lib(c|dl|pthread)\.so|ld-linux)/d' <<<"$needed")" ""
  expect_equal "$(nm -D --undefined-only "$library" | sed -n '/ _Z/p; /__gxx/p')" ""
}

# Each further library slows every start-up. The dynamic linker, which has the stack protector's canary
# on some processors, is there anyway.
release_needs_no_libpthread() {
  expect_equal "$(needed_by "$1" | sed /^ld-linux/d | xargs)" "libc.so.6 libdl.so.2"
}

# The limit is a little above the real size, so that unexpected growth is noticed.
release_has_not_swollen() {
  strip -o stripped "$tests/linux/libOpenCL.so.1"
  (($(stat --format=%s stripped) <= 208 * 1024))
}

elf_is_hardened() {
  local library=$tests/$1/libOpenCL.so.1
  expect_in "$(readelf -dlW "$library")" BIND_NOW GNU_RELRO
  expect_equal "$(readelf -lW "$library" | awk '/GNU_STACK/ { print $7 }')" RW
  expect_equal "$(readelf -dlW "$library" | sed -n '/TEXTREL\|RPATH\|RUNPATH\| TLS /p')" ""
}

elf_runs_nothing_on_load() {
  expect_equal "$(readelf -d "$tests/$1/libOpenCL.so.1" | sed -n '/(INIT/p')" ""
}

# glibc_floor SUBJECT VERSION
glibc_floor() {
  local file
  for file in "$tests/$1"/{libOpenCL.so.1,libswitchyard_trace.so}; do
    expect_equal "$({ echo "GLIBC_$2" && readelf -V "$file" | grep -o 'GLIBC_[0-9.]*'; } | sort -V | tail -n 1)" "GLIBC_$2"
  done
}

# shellcheck disable=SC2016
dll_exports() {
  local dll=$tests/$1/OpenCL.dll
  expect_in "$(llvm-readobj-19 --file-headers "$dll")" "IMAGE_FILE_MACHINE_$2" IMAGE_FILE_DLL
  diff <(expected '$3 != "-" { print $1 }') <(llvm-readobj-19 --coff-exports "$dll" | awk '/Name: ./ { print $2 }' | sort)
}

# The 32-bit import libraries are made from this file. It can be checked with no 32-bit build.
# shellcheck disable=SC2016
the_stdcall_def_has_each_functions_stack_size() {
  diff <(expected '$3 != "-" { print $1 "@" $3 }') <(awk '/^  cl/ { print $1 }' "$tests/../loader/abi/OpenCL_stdcall.def" | sort)
}

dll_imports() {
  expect_equal "$(llvm-readobj-19 --coff-imports "$tests/$1/OpenCL.dll" | awk '/Name:/ { print tolower($2) }' | sort | xargs)" \
    "advapi32.dll kernel32.dll"
}

# shellcheck disable=SC2016
import_libraries() {
  local file symbol='$3 != "-" { print "__imp_" $1 }'
  [[ $2 != I386 ]] || symbol='$3 != "-" { print "__imp__" $1 "@" $3 }'
  for file in OpenCL.lib libOpenCL.dll.a; do
    diff <(expected "$symbol") <(llvm-nm-19 --just-symbol-name "$tests/$1/$file" | grep __imp_ | sort)
    # Microsoft's linker drops the parts of a function in dlltool's long format.
    expect_equal "$(llvm-readobj-19 "$tests/$1/$file" | grep -c '^Format: COFF-import-file')" 124
  done
}

a_private_loader_exports_nothing() {
  expect_equal "$(nm -D --defined-only --just-symbols "$tests"/abi/plug_in_linux_x86_64/*.so)" CountPlatforms
  # These four symbols belong to the C runtime and not to the loader. zig's linker exports them anyway.
  local runtime='^(_CRT_INIT|___chkstk|__mingw_module_is_dll|atexit)$'
  expect_equal "$(llvm-readobj-19 --coff-exports "$tests"/abi/plug_in_windows_x86_64/*.dll |
    awk -v runtime="$runtime" '/Name: ./ && $2 !~ runtime { print $2 }')" CountPlatforms
}

version_resource() {
  expect_in "$(x86_64-w64-mingw32-windres --input-format=coff "$tests/$1/OpenCL.dll")" \
    'FILEVERSION 3, 1, ' 'PRODUCTVERSION 3, 1, ' 'FILETYPE 0x2' 'BLOCK "040904E4"' '"FileVersion", "3.1.' \
    '"OriginalFilename", "OpenCL.dll"' '"InternalName", "OpenCL"' '"Translation", 0x409, 1252'
}

# check_elf SUBJECT
check_elf() {
  check elf_exports "$1"
  check elf_needs_only_libc "$1"
  check elf_is_hardened "$1"
}

# check_glibc_release SUBJECT OLDEST_GLIBC
check_glibc_release() {
  check_elf "$1"
  check glibc_floor "$1" "$2"
  check release_needs_no_libpthread "$1"
  check elf_runs_nothing_on_load "$1"
}

# check_dll FOLDER MACHINE
check_dll() {
  check dll_exports "$1" "$2"
  check dll_imports "$1"
  check import_libraries "$1" "$2"
}

if [[ $1 == commit ]]; then
  check_glibc_release linux 2.17
  check_elf musl
  check_dll windows64 AMD64
  check version_resource windows64
  check the_stdcall_def_has_each_functions_stack_size
  check a_private_loader_exports_nothing
  check release_has_not_swollen
else
  for subject in i686 aarch64 armv7; do check_glibc_release $subject 2.17; done
  check_glibc_release riscv64 2.27
  for subject in gcc clang hardened posix; do check_elf $subject; done
  check elf_imports_only_posix posix
  check_dll windows32 I386
  check_dll windows_arm64 ARM64
  check_dll mingw64 AMD64
  check_dll mingw32 I386
  check dll_exports clang_cl64 AMD64
  check dll_exports clang_cl32 I386
  for subject in windows32 mingw64 mingw32 clang_cl64 clang_cl32; do check version_resource $subject; done
fi
finish
