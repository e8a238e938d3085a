#!/usr/bin/env bash
# The release as users get it: unpacked, moved, and used with their own tools.
source tests/check.sh
source tests/fixture/wine.sh
source tests/release/common.sh
peer=$SWITCHYARD_PACKAGES/pocl7/lib

checksums_cover_every_artifact() {
  ln -s "$release"/{SHA256SUMS,switchyard*,debian/*.deb,portable/*.tar.gz} .
  sha256sum --check SHA256SUMS
  expect_equal "$(wc -l <SHA256SUMS)" 30
  expect_equal "$(jq -r '.spdxVersion, .packages[0].name' ./*.spdx.json | xargs)" "SPDX-2.3 switchyard"
}

layout() {
  local file files=(README.md include/{CL/{cl.h,opencl.hpp},switchyard/optional.h} lib/libOpenCL{,_optional}.a
    lib/pkgconfig/OpenCL{,-Headers}.pc share/cmake/OpenCLICDLoader/OpenCLICDLoaderConfig.cmake share/licenses/switchyard/LICENSE
    share/doc/switchyard/{CHANGELOG.md,docs/{README.md,timeline.png}})
  unpack "$1"
  if [[ $1 == windows* ]]; then
    files+=(bin/{OpenCL.dll,cldoctor.exe,cldoctor-probe.exe,cllayerinfo.exe,switchyard_{check,trace}.dll} lib/{libOpenCL.dll.a,OpenCL{,_optional,_static}.lib})
  else
    files+=(bin/{cldoctor,cllayerinfo} lib/{libOpenCL.so,libswitchyard_{check,trace}.so} libexec/switchyard/cldoctor-probe
      share/man/{man1/cldoctor.1,man1/cllayerinfo.1,man7/libOpenCL.7})
    expect_equal "$(realpath moved/lib/libOpenCL.so)" "$(realpath moved)/lib/libOpenCL.so.1.0.0"
  fi
  for file in "${files[@]}"; do test -s "moved/$file" || fail "no $file"; done
  expect_no_match -rlE --exclude-dir=docs "$SWITCHYARD_PACKAGES|/execroot/|bazel-out|switchyard_zig" moved
  expect_no_match -rIE '@[A-Z_]+@' moved/{README.md,lib/pkgconfig,share/cmake,share/doc,share/licenses}
}

the_manuals_links_lead_to_its_pages() {
  unpack linux_x86_64
  python3 "$here/check_links.py" moved/share/doc/switchyard
}

the_completions_are_those_that_cldoctor_prints() {
  unpack linux_x86_64
  moved/bin/cldoctor completion bash | cmp - moved/share/bash-completion/completions/cldoctor
  moved/bin/cldoctor completion fish | cmp - moved/share/fish/vendor_completions.d/cldoctor.fish
  moved/bin/cldoctor completion zsh | cmp - moved/share/zsh/site-functions/_cldoctor
}

binaries_are_hardened() {
  local file
  unpack "$1"
  for file in moved/{bin/*,libexec/switchyard/*,lib/libOpenCL.so.1,lib/libswitchyard_*.so}; do
    expect_in "$(readelf -hdlW "$file")" 'DYN (' BIND_NOW GNU_RELRO
    # The canary must be the C library's. On x86 that is in the thread's own block.
    if [[ $1 == *86* ]]; then llvm-objdump-19 --disassemble "$file"; else readelf -W --dyn-syms "$file"; fi >code
    grep -Eq '%fs:0x28|%gs:0x14|UND __stack_chk_guard' code || fail "$file has no stack protector"
    expect_equal "$(readelf -lW "$file" | awk '/GNU_STACK/ { print $7 }')" RW
  done
}

# tools_run PLATFORM EMULATOR...
tools_run() {
  unpack "$1"
  expect_in "$("${@:2}" moved/bin/cldoctor --version)" "cldoctor (Switchyard)"
  "${@:2}" moved/bin/cldoctor trace -o trace.json -- true
  expect_equal "$(jq -c . trace.json)" '{"traceEvents":[]}'
}

# readme_command NUMBER: the command in that block of code.
readme_command() { awk -v wanted="$1" '/^```[a-z]/ && ++count == wanted { getline; print }' moved/README.md; }

# In a mount namespace, where what it writes to /etc and /opt goes to this folder. ldconfig also
# changes links in the system's library folders, which protect_host has made read-only.
the_readme_installs_and_undoes() {
  ((EUID == 0)) || skip "needs root: to mount folders"
  if system_is_writable; then fail "ldconfig would change the host"; fi
  on_linux
  gcc "$here/list.c" -I moved/include -L moved/lib -lOpenCL -o list
  mkdir etc opt
  cp -R /etc/ld.so.* etc
  # shellcheck disable=SC2016
  install=$(readme_command 1) undo=$(readme_command 2) PATH=$PATH:/usr/sbin unshare --mount --propagation=private bash -ec '
    for folder in etc opt; do mount --no-mtab --bind $folder /$folder; done
    mount --no-mtab -t tmpfs none /var/cache
    sudo() { "$@"; }
    cd moved
    eval "$install" && eval "$install" && ../list >../installed
    eval "$undo" && ldd ../list >../undone'
  expect_equal "$(<installed)" "Switchyard: one two"
  expect_no_match -i switchyard undone
  expect_equal "$(find opt etc -name '*switchyard*')" ""
}

# The readers here are the system's, and so independent of the library that wrote the files.
archives_hold_no_trace_of_their_builder() {
  local file
  export TZ=UTC
  dpkg-deb --fsys-tarfile "$release"/debian/switchyard-tools_*_amd64.deb >data.tar
  for file in "$release"/*.tar.gz data.tar; do
    expect_equal "$(tar -tvf "$file" --numeric-owner | awk '{ print $2, $4, $5 }' | sort -u)" "0/0 2010-01-01 00:00"
  done
  expect_equal "$(tar -tvf data.tar | awk '{ print $1 }' | LC_ALL=C sort -u | xargs)" "-rw-r--r-- -rwxr-xr-x drwxr-xr-x lrwxrwxrwx"
  expect_equal "$(od -An -tu4 -j4 -N4 "$release"/*-source.tar.gz | xargs)" 0
  for file in "$release"/*.zip; do
    unzip -tq "$file"
    expect_equal "$(zipinfo -T "$file" | awk '/switchyard-.*\// && NF == 8 { print $7 }' | sort -u)" 20100101.000000
  done
  expect_in "$(tar -xOf data.tar ./usr/share/man/man1/cldoctor.1.gz | gunzip)" ".TH CLDOCTOR"
}

static_library() {
  on_linux
  gcc "$here/list.c" -I moved/include moved/lib/libOpenCL.a -ldl
  expect_equal "$(./a.out)" "Switchyard: one two"
  gcc -shared -fPIC -Wl,-z,defs,-z,text "$here/list.c" -I moved/include moved/lib/libOpenCL.a -ldl
}

two_loaders_in_one_process() {
  on_linux
  gcc "$here/two_loaders.c" -I moved/include moved/lib/libOpenCL.a -ldl
  expect_equal "$(./a.out "$prefix/lib/libOpenCL.so.1")" "one one two two two "
}

optional_library() {
  on_linux
  gcc "$here/list.c" -I moved/include moved/lib/libOpenCL_optional.a -ldl -o list
  gcc "$here/newest_call.c" moved/lib/libOpenCL_optional.a -ldl -o newest
  expect_equal "$(LD_LIBRARY_PATH=$prefix/lib ./list)" "Switchyard: one two"
  expect_equal "$(LD_LIBRARY_PATH=$prefix/lib ./newest)" -36
  # ocl-icd has no OpenCL 3.1.
  expect_equal "$(LD_LIBRARY_PATH=$peer ./newest)" -59
  # This host has a loader. A file that cannot be loaded ends the search before it.
  mkdir none && touch none/libOpenCL.so.1
  expect_equal "$(LD_LIBRARY_PATH=$PWD/none ./list)" "no loader: error -1001"

  gcc -I moved/include -xc - -xnone moved/lib/libOpenCL_optional.a -ldl -o which <<'END'
#include <stdio.h>
#include <switchyard/optional.h>
int main(void) { puts(switchyard_optional_available() ? switchyard_optional_library() : switchyard_optional_report()); }
END
  expect_equal "$(LD_LIBRARY_PATH=$prefix/lib ./which)" "$prefix/lib/libOpenCL.so.1"
  expect_equal "$(LD_LIBRARY_PATH=$PWD/none ./which)" "libOpenCL.so.1: $PWD/none/libOpenCL.so.1: file too short"
}

a_prefix_carries_its_driver() {
  unpack linux_x86_64
  install_mocks moved/etc/OpenCL/vendors "$tests/linux/libdriver.so"
  # shellcheck disable=SC2016
  gcc "$here/list.c" -I moved/include -L moved/lib -lOpenCL '-Wl,-rpath,$ORIGIN/../lib' -o moved/bin/list
  mv moved "moved again"
  expect_in "$(env -i "moved again/bin/list")" Switchyard: " one two"
  expect_in "$(env -i "moved again/bin/cldoctor" --quick)" "moved again/etc/OpenCL/vendors/one.icd"
}

# with_mingw CPU SUBJECT
with_mingw() {
  local library gcc=("$1-w64-mingw32-gcc" -I moved/include)
  unpack "windows_$1"
  install_mocks moved/bin/OpenCL/vendors "$tests/$2/driver.dll"
  for library in libOpenCL.dll.a OpenCL.lib libOpenCL.a libOpenCL_optional.a; do
    "${gcc[@]}" "$here/list.c" "moved/lib/$library" -o moved/bin/list.exe
    expect_equal "$(wine moved/bin/list.exe)" "Switchyard: one two"
  done
  cp moved/bin/list.exe alone.exe
  expect_equal "$(WINEDLLOVERRIDES=opencl=d wine alone.exe)" "no loader: error -1001"

  "${gcc[@]}" -shared "$here/own_dllmain_windows.c" moved/lib/libOpenCL.a -o moved/bin/own.dll
  "${gcc[@]}" -o moved/bin/own.exe moved/bin/own.dll -xc - <<<'int CountPlatforms(void); int main(void) { return CountPlatforms() != 2; }'
  wine moved/bin/own.exe

  mkdir program
  readme_command 1 | sed s/PROGRAM_FOLDER/..\\\\program/ >moved/install.bat
  readme_command 2 | sed s/PROGRAM_FOLDER/..\\\\program/ >moved/undo.bat
  (cd moved && wine cmd /c install.bat)
  cmp moved/bin/OpenCL.dll program/OpenCL.dll
  (cd moved && wine cmd /c undo.bat)
  expect_equal "$(ls program)" ""
}

check the_manuals_links_lead_to_its_pages
check the_completions_are_those_that_cldoctor_prints
check the_readme_installs_and_undoes
check static_library
check two_loaders_in_one_process
check optional_library
check a_prefix_carries_its_driver
check checksums_cover_every_artifact
check archives_hold_no_trace_of_their_builder
linux_platforms=(linux_{x86_64,x86_64_musl,i686,aarch64,armv7,riscv64})
for platform in "${linux_platforms[@]}" windows_{x86_64,i686,aarch64}; do check layout "$platform"; done
for platform in "${linux_platforms[@]}"; do check binaries_are_hardened "$platform"; done
check tools_run linux_i686
check tools_run linux_aarch64 qemu-aarch64 -L /usr/aarch64-linux-gnu
check tools_run linux_armv7 qemu-arm -L /usr/arm-linux-gnueabihf
check tools_run linux_riscv64 qemu-riscv64 -L /usr/riscv64-linux-gnu
start_wine "$TEST_TMPDIR/wine"
trap stop_wine EXIT
check with_mingw x86_64 windows64
check with_mingw i686 windows32
finish
