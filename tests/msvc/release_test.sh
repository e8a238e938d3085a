#!/usr/bin/env bash
# The release's libraries for Windows, in links of Microsoft's style. The programs run under Wine.
source tests/check.sh
source tests/fixture/wine.sh
source tests/msvc/tools.sh
source tests/release/common.sh
export LC_ALL=C

# set_up CPU SUBJECT: unpacks the release with two mock drivers, and puts the tools on PATH.
set_up() {
  unpack "windows_$1"
  install_mocks moved/bin/OpenCL/vendors "$tests/$2/driver.dll"
  install_msvc_tools "$PWD/tools" "$1" "$tests/msvc/sdk_$1.tar" "$SWITCHYARD_PACKAGES/zig"
  PATH=$PWD/tools/bin:$PATH
}

# build OUTPUT SOURCE LINKER_ARGUMENT...
build() {
  clang-cl /c /O2 /MD /imsvc moved/include /Fosource.obj -- "$2"
  lld-link /OPT:REF /LIBPATH:moved/lib "/OUT:$1" source.obj "${@:3}"
}

every_library_runs() {
  local library
  set_up "$@"
  for library in OpenCL.lib OpenCL_optional.lib OpenCL_static.lib; do
    # The static library must need no DLL.
    [[ $library != OpenCL_static.lib ]] || rm moved/bin/OpenCL.dll
    build moved/bin/list.exe "$here/list.c" $library advapi32.lib
    expect_equal "$(wine moved/bin/list.exe)" "Switchyard: one two"
  done
  build moved/bin/own.dll "$here/own_dllmain_windows.c" /DLL OpenCL_static.lib advapi32.lib
  build moved/bin/host.exe "$tests/msvc/host_windows.c" OpenCL_static.lib advapi32.lib
  expect_equal "$(wine moved/bin/host.exe own.dll)" "2 2"
}

the_static_loader_outlives_static_objects() {
  set_up "$@"
  cp "$tests/$2/layer.dll" .
  printf '%s\n' name=layer talk >layer.dll.script
  # Under Wine the program is elevated, so it would ignore the variable.
  echo "OPENCL_LAYERS = Z:${PWD//\//\\}\\layer.dll" >moved/bin/OpenCL/switchyard.conf
  build moved/bin/lifetime.exe "$tests/msvc/lifetime_windows.cc" OpenCL_static.lib advapi32.lib
  expect_equal "$(wine moved/bin/lifetime.exe | tr -d '\r' | grep -v 'loaded$' | paste -sd,)" \
    "layer: new init,constructor: 2,destructor: 2,layer: deinit"
}

# Both the plug-in and its host have the optional library. Neither may take the plug-in for a loader.
a_plug_in_called_opencl_finds_the_loader() {
  local exports
  set_up x86_64 windows64
  mkdir plug_ins
  build moved/bin/host.exe "$tests/msvc/host_windows.c" OpenCL_optional.lib
  for exports in CountPlatforms clGetPlatformIDs; do
    build plug_ins/OpenCL.dll "$tests/msvc/plug_in_windows.c" /DLL "/EXPORT:$exports" OpenCL_optional.lib
    expect_equal "$(wine moved/bin/host.exe 'plug_ins\OpenCL.dll')" "2 2"
  done

  # Now the loader is the system's, and the plug-in is even beside the program.
  local system=$WINEPREFIX/drive_c/windows/system32
  mv "$system/opencl.dll" wines_own.dll
  mv moved/bin/{OpenCL,OpenCL.dll} "$system"
  mv plug_ins/OpenCL.dll moved/bin
  wine moved/bin/host.exe OpenCL.dll >counts
  rm -r "$system"/{OpenCL,OpenCL.dll}
  mv wines_own.dll "$system/opencl.dll"
  expect_equal "$(<counts)" "2 2"
}

# unwind_tables LIBRARY: prints the unwind tables of a program that is linked with LIBRARY.
unwind_tables() {
  build list.exe "$here/list.c" "$1" advapi32.lib /DEBUG:SYMTAB
  llvm-readobj-19 --unwind list.exe
}

# 32-bit x86 has no such tables.
the_libraries_keep_their_unwind_tables() {
  set_up "$@"
  expect_in "$(unwind_tables OpenCL_optional.lib)" ": clGetPlatformIDs ("
  expect_in "$(unwind_tables OpenCL_static.lib)" ": clGetPlatformIDs ("
  # This shows that the check can fail.
  unwind_tables libOpenCL_optional.a >mingw_tables
  expect_no_match -F ": clGetPlatformIDs (" mingw_tables
}

# The stand-in for the C runtime has more than Microsoft's, so a link proves too little. Each name
# here is one that Microsoft documents, or that its own compiler puts in objects.
the_libraries_need_only_what_microsoft_has() {
  local c_runtime='^_?(atexit|mem(chr|cmp|cpy|move|set)|strlen|wcslen|_+(ImageBase|chkstk|fltused|security_cookie|aulldiv|aullrem))$'
  local libraries=(moved/lib/OpenCL_{static,optional}.lib)
  set_up "$@"
  llvm-nm-19 --just-symbol-name --defined-only "${libraries[@]}" tools/lib/{advapi32,kernel32}.lib | sort -u >defined
  llvm-nm-19 --just-symbol-name --undefined-only "${libraries[@]}" | sed '/:$/d; /^$/d' | sort -u >undefined
  grep -E "$c_runtime" undefined
  comm -13 defined undefined | expect_no_match -vE "$c_runtime|__security_check_cookie"
  # Either directive would tie the library to /MD or /MT, or to one version of the standard library.
  llvm-readobj-19 --coff-directives "${libraries[@]}" | expect_no_match -iE 'DEFAULTLIB|FAILIFMISMATCH'
}

# cmake_picks TARGET FILE
cmake_picks() {
  set_up x86_64 windows64
  cmake -S "$here" -B build -DSOURCE=list.c -DFIND=OpenCL,CONFIG "-DLINK=OpenCL::$1" "-DCMAKE_PREFIX_PATH=$prefix" \
    -DCMAKE_SYSTEM_NAME=Windows -DCMAKE_BUILD_TYPE=Release -DCMAKE_TRY_COMPILE_CONFIGURATION=Release \
    -DCMAKE_{C,CXX}_COMPILER=clang-cl -DCMAKE_LINKER="$PWD/tools/bin/lld-link" -DCMAKE_RC_COMPILER=llvm-rc-19 \
    -DCMAKE_EXE_LINKER_FLAGS=/MANIFEST:NO -DCMAKE_{C,CXX}_STANDARD_LIBRARIES=kernel32.lib
  make -C build VERBOSE=1 >make.log
  expect_in "$(<make.log)" "$prefix/lib/$2"
  cp build/list.exe moved/bin
  expect_equal "$(wine moved/bin/list.exe)" "Switchyard: one two"
}

check the_libraries_need_only_what_microsoft_has x86_64 windows64
check the_libraries_need_only_what_microsoft_has i686 windows32
check the_libraries_need_only_what_microsoft_has aarch64 windows_arm64
check the_libraries_keep_their_unwind_tables x86_64 windows64
check the_libraries_keep_their_unwind_tables aarch64 windows_arm64

start_wine "$TEST_TMPDIR/wine"
trap stop_wine EXIT
check every_library_runs x86_64 windows64
check every_library_runs i686 windows32
check the_static_loader_outlives_static_objects x86_64 windows64
check a_plug_in_called_opencl_finds_the_loader
check cmake_picks OpenCL OpenCL.lib
check cmake_picks Optional OpenCL_optional.lib
check cmake_picks Static OpenCL_static.lib
stop_wine

use_wine_for_arm64
start_wine "$TEST_TMPDIR/wine"
check every_library_runs aarch64 windows_arm64
finish
