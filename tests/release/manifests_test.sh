#!/usr/bin/env bash
# Each Windows program of the release has its application manifest.
source tests/check.sh
source tests/fixture/wine.sh
source tests/release/common.sh

# What the manifest that Windows would read asks for. An element in the wrong namespace does not count.
requests_of() {
  llvm-readobj-19 --coff-resources "$1" >resources
  expect_in "$(<resources)" 'Total Number of Resources: 1' 'Type: MANIFEST (ID 24) [' 'Name: (ID 1) ['
  sed -En 's/^ +[0-9A-F]{4}: ([0-9A-F ]+)\|.*/\1/p' resources | python3 "$here/read_manifest.py"
}

each_program_has_its_manifest() {
  local common='asInvoker {8e0f7a12-bfb3-4fe8-b9a5-48fd50a15a9a} true'
  unpack "$1"
  expect_equal "$(cd moved/bin && LC_ALL=C && echo *.exe)" "cldoctor-probe.exe cldoctor.exe cllayerinfo.exe"
  expect_equal "$(requests_of moved/bin/cldoctor.exe)" "$common UTF-8"
  # These two programs load drivers, so they keep the default code page, which drivers get in most programs.
  expect_equal "$(requests_of moved/bin/cldoctor-probe.exe)" "$common none"
  expect_equal "$(requests_of moved/bin/cllayerinfo.exe)" "$common none"
}

# ansi_bytes_in PROGRAM: the argument é in the process's code page, as Wine logs it when the program
# starts. Wine's launcher logs the same before it. The exit status does not matter.
ansi_bytes_in() {
  WINEDEBUG=-all,trace+nls wine "$PWD/moved/bin/$1" --é </dev/null &>log || true
  sed -n 's/.*WideCharToMultiByte cp 0 L"--\\00e9\\0000" -> "--\(.*\)\\x00".*/\1/p' log | tail -n 1
}

# Of the manifest's requests, only the code page has an effect that Wine lets us see.
wine_gives_only_cldoctor_the_utf8_code_page() {
  unpack windows_x86_64
  start_wine "$PWD/wine"
  trap stop_wine EXIT
  expect_equal "$(ansi_bytes_in cldoctor.exe)" '\xc3\xa9'
  expect_equal "$(ansi_bytes_in cldoctor-probe.exe)" '\xe9'
  expect_equal "$(ansi_bytes_in cllayerinfo.exe)" '\xe9'
}

check wine_gives_only_cldoctor_the_utf8_code_page
for platform in windows_{x86_64,i686,aarch64}; do check each_program_has_its_manifest "$platform"; done
finish
