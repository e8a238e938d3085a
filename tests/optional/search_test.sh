#!/usr/bin/env bash
# Each system's search, on Linux against mocks. Only the table is compiled as for that system, and
# redirect_dlopen.c puts the folder `root` in the place of its files.
source tests/check.sh
source tests/optional/common.sh
built=$TEST_TMPDIR/built

declare -A system_flags=([linux]="" [freebsd]="-U__linux__ -D__FreeBSD__=14" [unknown]=-U__linux__
  [macos]="-U__linux__ -D__APPLE__" [android64]=-D__ANDROID__ [android32]="-D__ANDROID__ -U__LP64__")

# Without -Bsymbolic, a mock's own names could bind to a wrapper.
build_mocks() {
  local shared=(gcc -shared -fPIC -pthread "-Wl,-Bsymbolic" "${includes[@]}")
  "${shared[@]}" "$here/mock_library.c" -o library.so
  gcc -c -fPIC -fvisibility=hidden "${includes[@]}" "$here/mock_library.c" -o hidden.o
  "${shared[@]}" "$here/mock_pixel.c" hidden.o -o pixel.so
  "${shared[@]}" hidden.o -o no_opencl.so
  "${shared[@]}" "$here/mock_vndk_support.c" -o vndk_support.so
}

# The objects export their functions, as they do when a project compiles them with its own flags.
build() (
  local system flags link=(gcc -pthread "-Wl,--wrap=dlopen")
  mkdir -p "$built/objects"
  cd "$built/objects"
  gcc -c -fPIC "${includes[@]}" "${posix_sources[@]}" "$here/redirect_dlopen.c"
  ar rcs ../objects.a ./*.o
  cd ..
  gcc -c "${includes[@]}" "$here/probe.c"
  for system in "${!system_flags[@]}"; do
    read -ra flags <<<"${system_flags[$system]}"
    gcc -c -fPIC "${includes[@]}" "${flags[@]}" "$table" -o "$system.o"
    "${link[@]}" -Wl,--export-dynamic-symbol=ProbeCallback probe.o "$system.o" objects/*.o -ldl -o "$system"
  done
  # Two builds of an app's own libOpenCL.so. The second build exports only the OpenCL functions.
  "${link[@]}" -shared android64.o objects/*.o -ldl -o wrapper.so
  echo '{ global: cl*; local: *; };' >only_opencl.map
  "${link[@]}" -shared -Wl,--version-script=only_opencl.map android64.o objects/*.o -ldl -o bare_wrapper.so
  build_mocks
)

# put MOCK NAME: where that name or path finds it.
put() { install -D "$built/$1.so" "root/${2#/}"; }

# probe SYSTEM COMMAND...: its lines, joined by semicolons.
probe() { timeout 60 "$built/$1" "${@:2}" | paste -sd';'; }

# tried SYSTEM: the candidates in the report, one on a line.
tried() { "$built/$1" report | sed 's/: .*//'; }

android_names() {
  printf '%s\n' libOpenCL{,-pixel,-car}.so libGLES_mali.so libmali.so libPVROCL.so \
    {/vendor,/system/vendor,/system}/"$1"/libOpenCL.so {/vendor,/system/vendor,/system}/"$1"/egl/libGLES_mali.so \
    {/vendor,/system/vendor}/"$1"/libPVROCL.so
}

# searches_in_order SYSTEM NAME...: with every library there, each is used once those before it are gone.
searches_in_order() {
  local name
  for name in "${@:2}"; do
    if [[ $name == libOpenCL-*.so ]]; then put pixel "$name"; else put library "$name"; fi
  done
  for name in "${@:2}"; do
    expect_equal "$(probe "$1" platform library)" "root/${name#/};1 root/${name#/}"
    expect_equal "$("$built/$1" report | tail -n 1)" "$name: opened"
    rm "root/${name#/}"
  done
  expect_equal "$(probe "$1" platform library)" "error -1001, 0 platforms;0 none"
  expect_equal "$(tried "$1" | grep -v namespace | xargs)" "${*:2}"
}

android_searches_in_order() {
  local names
  mapfile -t names < <(android_names "$2")
  searches_in_order "$1" "${names[@]}"
}

# dyld would look for any other name in the working folder.
macos_tries_only_absolute_paths() { tried macos | expect_no_match -v '^/'; }

android_asks_the_vendors_namespace_last() {
  local name
  expect_in "$(probe android64 report)" "libOpenCL.so in the vendor's namespace: root/libvndksupport.so: cannot open"
  put vndk_support libvndksupport.so
  expect_in "$(probe android64 report)" "libOpenCL.so in the vendor's namespace: cannot be loaded;"
  for name in car pixel; do
    put pixel "sphal/libOpenCL-$name.so"
    expect_equal "$(probe android64 platform)" "root/sphal/libOpenCL-$name.so"
  done
  put library sphal/libOpenCL.so
  expect_equal "$(probe android64 platform)" root/sphal/libOpenCL.so
  put library /system/vendor/lib64/libPVROCL.so
  expect_equal "$(probe android64 platform)" root/system/vendor/lib64/libPVROCL.so
}

# functions_are_offered_or_fail MOCK NAME
functions_are_offered_or_fail() {
  put "$@"
  expect_equal "$(probe android64 missing missing offered finish)" "-59 -59 null;-59 -59 null;1 0 0 42;-36"
}

every_function_fails_with_no_library() {
  expect_equal "$(probe linux missing offered finish platform)" "-59 -59 null;0 0 0 0;-59;error -1001, 0 platforms"
}

a_pixel_library_may_only_export_its_functions() {
  put library libOpenCL-pixel.so
  expect_equal "$(probe android64 platform)" root/libOpenCL-pixel.so
}

the_report_gives_each_reason() {
  put no_opencl libOpenCL.so
  echo text >root/libOpenCL-car.so
  put library libmali.so
  "$built/android64" report >lines
  expect_equal "$(wc -l <lines)" 5
  expect_equal "$(sed -n '1p; 5p' lines)" $'libOpenCL.so: has no clGetPlatformIDs\nlibmali.so: opened'
  expect_in "$(sed -n 2p lines)" "libOpenCL-pixel.so: " "No such file"
  expect_in "$(sed -n 3p lines)" "libOpenCL-car.so: " "file too short"
}

# The reason names a library that is missing. One of the two lengths has the cut inside a character.
a_long_reason_is_cut_between_characters() {
  local start
  mkdir root
  for start in x xx; do
    gcc -shared "$built/hidden.o" "-Wl,-soname,$start$(printf 'é%.0s' {1..400})" -o needed.so
    gcc -shared -Wl,--no-as-needed needed.so -o root/libOpenCL.so
    "$built/android64" report >lines
    iconv -f UTF-8 -t UTF-8 lines >/dev/null
    expect_in "$(head -n 1 lines)" "libOpenCL.so: ${start}éé"
    (($(head -n 1 lines | wc -c) < 512)) || fail "the reason was not cut"
    expect_equal "$(wc -l <lines)" 17
  done
}

no_error_is_left_for_the_program() {
  expect_equal "$(probe android64 errors)" "errno kept, dlerror clear"
  put library libmali.so
  expect_equal "$(probe android64 errors)" "errno kept, dlerror clear"
  expect_equal "$(probe android64 library errors)" "1 root/libmali.so;errno kept, dlerror clear"
}

# app LIBRARY: builds ./app, whose OpenCL functions are those of root/libOpenCL.so. The probe's other
# functions come from the objects, and are not called.
app() {
  put "$1" libOpenCL.so
  gcc -pthread "$built"/{probe,android64}.o root/libOpenCL.so "$built/objects.a" -ldl -o app
}

# an_apps_own_libopencl_is_passed_over WRAPPER
an_apps_own_libopencl_is_passed_over() {
  app "$1"
  expect_equal "$(./app platform)" "error -1001, 0 platforms"
  put library /vendor/lib64/libOpenCL.so
  expect_equal "$(./app platform)" root/vendor/lib64/libOpenCL.so
}

two_copies_do_not_open_each_other() {
  put wrapper libOpenCL.so
  put wrapper libGLES_mali.so
  expect_equal "$(probe android64 platform library)" "error -1001, 0 platforms;0 none"
  expect_in "$(probe android64 report)" "libOpenCL.so: only leads back to Switchyard's optional library;"
}

a_pixel_library_that_leads_back_is_passed_over() {
  app bare_wrapper
  put pixel libOpenCL-pixel.so
  put library libmali.so
  expect_equal "$(MOCK_PASSES_ON=1 ./app platform)" root/libmali.so
}

# dlsym goes on from the driver to the app's library, which has a wrapper for every function.
a_driver_may_depend_on_the_apps_library() {
  app bare_wrapper
  gcc -shared -fPIC -Wl,-Bsymbolic,--no-as-needed "${includes[@]}" "$here/mock_library.c" root/libOpenCL.so -o root/libmali.so
  expect_equal "$(timeout 60 ./app platform missing | paste -sd';')" "root/libmali.so;-59 -59 null"
}

a_call_from_a_constructor_reaches_the_library() {
  put library libOpenCL.so.1
  expect_equal "$(MOCK_CALLS_BACK=constructor probe linux platform)" "called back: -36;root/libOpenCL.so.1"
}

# The failure must not be remembered.
a_call_from_inside_the_protocol_fails_for_now() {
  put pixel libOpenCL-pixel.so
  expect_equal "$(MOCK_CALLS_BACK=$1 probe android64 finish library)" "called back: -59;-36;1 root/libOpenCL-pixel.so"
}

# Every thread must get a platform, and the same report.
threads_race_for_the_first_call() {
  local mock
  clang-19 -c -fsanitize=thread -D__ANDROID__ "${includes[@]}" "$table" -o table.o
  clang-19 -fsanitize=thread "${includes[@]}" -Wl,--wrap=dlopen table.o "${posix_sources[@]}" \
    "$here"/{probe,redirect_dlopen}.c -ldl -o racer
  for mock in library pixel; do
    put $mock libOpenCL-pixel.so
    for _ in {1..10}; do expect_equal "$(quietly ./racer race)" "16 of 16"; done
  done
}

set -e
build
for system in linux freebsd unknown; do check searches_in_order $system libOpenCL.so.1; done
check searches_in_order macos /System/Library/Frameworks/OpenCL.framework/OpenCL {/usr/local,/opt/homebrew}/lib/libOpenCL.1.dylib
check macos_tries_only_absolute_paths
check android_searches_in_order android64 lib64
check android_searches_in_order android32 lib
check android_asks_the_vendors_namespace_last
check functions_are_offered_or_fail library libOpenCL.so
check functions_are_offered_or_fail pixel libOpenCL-pixel.so
check every_function_fails_with_no_library
check a_pixel_library_may_only_export_its_functions
check the_report_gives_each_reason
check a_long_reason_is_cut_between_characters
check no_error_is_left_for_the_program
for wrapper in wrapper bare_wrapper; do check an_apps_own_libopencl_is_passed_over $wrapper; done
check two_copies_do_not_open_each_other
check a_pixel_library_that_leads_back_is_passed_over
check a_driver_may_depend_on_the_apps_library
check a_call_from_a_constructor_reaches_the_library
for place in enable thread clFinish; do check a_call_from_inside_the_protocol_fails_for_now $place; done
check threads_race_for_the_first_call
finish
