#!/usr/bin/env bash
# Each symbols archive belongs to its platform's binaries, and debuggers can use it.
source tests/check.sh
source tests/release/common.sh

# With this variable set, the debuggers might download what the archive lacks.
unset DEBUGINFOD_URLS

elf_files=(bin/cldoctor bin/cllayerinfo lib/libOpenCL.so.1 lib/libswitchyard_{check,trace}.so libexec/switchyard/cldoctor-probe)
pe_files=(OpenCL.dll cldoctor.exe cldoctor-probe.exe cllayerinfo.exe switchyard_{check,trace}.dll)

# unpack_symbols PLATFORM: into the folder `symbols`.
unpack_symbols() {
  if [[ $1 == windows* ]]; then unzip -q "$release"/*-"$1"-symbols.zip; else tar -xf "$release"/*-"$1"-symbols.tar.gz; fi
  mv switchyard-*-symbols symbols
}

debug_file_of() {
  local id
  id=$(readelf --notes "$1" | sed -n 's/.*Build ID: //p')
  expect_equal "${#id}" 40
  echo "symbols/lib/debug/.build-id/${id:0:2}/${id:2}.debug"
}

# Each section that is loaded, with its address and bytes.
loaded_bytes() {
  llvm-objcopy-19 --output-target=binary "$1" bytes
  sha256sum <bytes
  readelf --segments --wide "$1" | grep LOAD
}

# expect_debug_file_for BINARY
expect_debug_file_for() {
  local debug_file
  debug_file=$(debug_file_of "$1")
  expect_in "$(readelf --sections --wide "$debug_file")" .symtab .debug_info .debug_line .debug_aranges
  expect_equal "$(loaded_bytes "$debug_file")" "$(loaded_bytes "$1")"
  readelf --sections --wide "$1" >sections
  expect_no_match -E 'symtab|debug_' sections
}

each_elf_file_is_stripped_and_has_a_debug_file() {
  local file
  unpack "$1"
  unpack_symbols "$1"
  for file in "${elf_files[@]}"; do expect_debug_file_for "moved/$file"; done
  expect_equal "$(find symbols -name '*.debug' | wc -l)" "$(grep -rlaP '^\x7fELF' moved --exclude='*.a' | wc -l)"
}

# debian_packages_match ARCHITECTURE PLATFORM
debian_packages_match() {
  local file
  unpack_symbols "$2"
  for file in "$release"/debian/switchyard{,-tools}_*_"$1".deb; do dpkg-deb --extract "$file" root; done
  grep -rlaP '^\x7fELF' root >binaries
  expect_equal "$(wc -l <binaries)" ${#elf_files[@]}
  while read -r file; do expect_debug_file_for "$file"; done <binaries
}

# The first run of gdb is the command in the archive's README.
a_crash_in_a_driver_has_our_names_and_lines() {
  local command batch=(-nx -batch -ex run -ex backtrace)
  on_linux
  unpack_symbols linux_x86_64
  echo on_list=crash >>vendors/one.so.script
  gcc "$here/list.c" -I moved/include -L moved/lib -lOpenCL "-Wl,-rpath,$prefix/lib" -o symbols/PROGRAM
  export OCL_ICD_GUARD=off OCL_ICD_SETTINGS='' HOME=$PWD
  command=$(grep '^gdb ' symbols/README.md)
  (cd symbols && eval "gdb ${batch[*]} ${command#gdb }") >with 2>&1
  gdb "${batch[@]}" symbols/PROGRAM >without 2>&1
  cat with without

  expect_in "$(<with)" SIGILL
  grep -E '^#[0-9]+ .*switchyard::.* at loader/driver/[a-z_]+\.cc:[0-9]+$' with
  grep -E '^#[0-9]+ .*switchyard::.* at loader/runtime/runtime\.cc:[0-9]+$' with
  grep -E '^#[0-9]+ .* in main ' with
  expect_no_match -F libOpenCL.so with

  grep -E '^#[0-9]+ .* in \?\? \(\) from .*/libOpenCL\.so\.1$' without
  expect_no_match -E 'switchyard::| at loader/' without
}

# expect_source_line OUTPUT FUNCTION FILE: llvm-symbolizer's OUTPUT names that function, and a line of that file.
expect_source_line() {
  [[ $(tr \\ / <<<"$1") =~ $2.*$'\n'.*$3:[1-9][0-9]*: ]] || fail "expected $2 in $3, got [$1]"
}

llvm_symbolizer_finds_the_debug_file() {
  local address library=moved/lib/libOpenCL.so.1
  unpack "$1"
  unpack_symbols "$1"
  address=0x$(llvm-nm-19 --dynamic $library | awk '$3 ~ /^clGetPlatformIDs@/ { print $1 }')
  expect_source_line "$(llvm-symbolizer-19 --debug-file-directory=symbols/lib/debug --obj=$library "$address")" \
    clGetPlatformIDs loader/abi/entry_points.cc
  expect_in "$(llvm-symbolizer-19 --obj=$library "$address")" '??:0'
}

each_pe_file_names_its_pdb() {
  local file pdb record guid age
  unpack "$1"
  unpack_symbols "$1"
  for file in "${pe_files[@]}"; do
    pdb=${file%.*}.pdb
    record=$(llvm-readobj-19 --coff-debug-directory "moved/bin/$file")
    llvm-pdbutil-19 dump --summary --files "symbols/bin/$pdb" >summary
    guid=$(sed -n 's/^ *GUID: //p' summary)
    age=$(sed -n 's/^ *Age: //p' summary)
    expect_equal "${#guid}" 38
    expect_in "$record" "PDBGUID: $guid" "PDBAge: $age" "PDBFileName: $pdb"
    grep -E '(loader|tools)[\\/].*\.cc' summary >/dev/null
  done
  expect_equal "$(find symbols -name '*.pdb' | wc -l)" "$(find moved -name '*.exe' -o -name '*.dll' | wc -l)"
}

llvm_symbolizer_finds_the_pdb() {
  local address symbolize=(llvm-symbolizer-19 --relative-address --obj=moved/bin/OpenCL.dll)
  unpack "$1"
  unpack_symbols "$1"
  address=$(llvm-readobj-19 --coff-exports moved/bin/OpenCL.dll | awk '$2 == "clGetPlatformIDs" { getline; print $2 }')
  if "${symbolize[@]}" "$address" &>without; then fail "it needed no PDB: $(<without)"; fi
  expect_in "$(<without)" "'OpenCL.pdb': No such file"
  cp symbols/bin/*.pdb moved/bin
  expect_source_line "$("${symbolize[@]}" "$address")" clGetPlatformIDs loader/abi/entry_points.cc
}

# Sources are named from the top of the build, and the runtimes are built in a temporary folder.
symbols_name_no_folder_of_their_builder() {
  unpack_symbols "$1"
  expect_no_match -rlaE "$SWITCHYARD_PACKAGES|/execroot/|/sandbox/|/tmp/tmp\\." symbols
  expect_no_match -E '@[A-Z_]+@' symbols/README.md
}

static_libraries_have_no_debug_information() {
  local file
  unpack "$1"
  for file in moved/lib/libOpenCL{,_optional}.a; do
    quietly llvm-objdump-19 --section-headers "$file" >sections
    grep -q '\.text' sections
    expect_no_match -F .debug sections
  done
}

# check_platform PLATFORM
check_platform() {
  if [[ $1 == windows* ]]; then
    check each_pe_file_names_its_pdb "$1"
    check llvm_symbolizer_finds_the_pdb "$1"
  else
    check each_elf_file_is_stripped_and_has_a_debug_file "$1"
    check llvm_symbolizer_finds_the_debug_file "$1"
  fi
  check symbols_name_no_folder_of_their_builder "$1"
  check static_libraries_have_no_debug_information "$1"
}

check a_crash_in_a_driver_has_our_names_and_lines
for platform in linux_{x86_64,x86_64_musl,i686,aarch64,armv7,riscv64} windows_{x86_64,i686,aarch64}; do check_platform "$platform"; done
check debian_packages_match amd64 linux_x86_64
check debian_packages_match arm64 linux_aarch64
check debian_packages_match i386 linux_i686
finish
